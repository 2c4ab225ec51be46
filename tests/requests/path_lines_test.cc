#include "requests/path_lines.h"

#include <array>
#include <cmath>
#include <numbers>

#include "support/scenes.h"

namespace gridreach {
namespace {

std::vector<Polyline> LinesThrough(const std::vector<Point>& waypoints, const Frame& frame) {
  const auto rows = static_cast<int32_t>(std::lround(180 / frame.resolution));
  return LinesOf(waypoints, /*has_steps=*/false, frame,
                 Globe::Of(Rect::OfSize(2 * rows, rows), {.frame = frame}));
}

double DegreesBetween(Position a, Position b) {
  const double radians = std::numbers::pi / 180;
  const auto in_space = [&](Position p) {
    return std::array{std::cos(p.y * radians) * std::cos(p.x * radians),
                      std::cos(p.y * radians) * std::sin(p.x * radians), std::sin(p.y * radians)};
  };
  const auto u = in_space(a);
  const auto v = in_space(b);
  return 2 * std::asin(std::hypot(u[0] - v[0], u[1] - v[1], u[2] - v[2]) / 2) / radians;
}

// A line that strayed from the great circle, or ran back across the sheet, would be longer.
SOAK_TEST(PathLines, FollowTheGreatCircleAndBreakOnlyAtTheAntimeridian) {
  Dice dice(Seed());
  int cut = 0;
  for (int round = 0; round < 300; ++round) {
    const Frame frame = {
        0.1, {dice.Between(-2, 0) * 90 - 0.05 * dice.Between(0, 1), -90}, 0, Surface::kGlobe};
    const Point from = dice.In({0, 0, 3599, 1799});
    Point to = dice.In({0, 0, 3599, 1799});
    if (dice.OneIn(10)) to.x = (from.x + 1800) % 3600;  // Over a pole.
    const double direct = DegreesBetween(frame.CentreOf(from), frame.CentreOf(to));
    if (direct > 179) continue;
    SCOPED_TRACE(testing::PrintToString(Query{from, to}));
    const std::vector<Polyline> lines = LinesThrough({from, to}, frame);
    ASSERT_LE(lines.size(), 2);
    ASSERT_LT(DegreesBetween(lines.front().front(), frame.CentreOf(from)), 1e-6);
    ASSERT_LT(DegreesBetween(lines.back().back(), frame.CentreOf(to)), 1e-6);
    if (lines.size() == 2) {
      ++cut;
      ASSERT_EQ(std::abs(lines[0].back().x), 180);
      ASSERT_EQ(lines[1][0], (Position{-lines[0].back().x, lines[0].back().y}));
    }
    double drawn = 0;
    for (const Polyline& line : lines) {
      for (size_t i = 1; i < line.size(); ++i) {
        ASSERT_LE(std::abs(line[i].x), 180);
        const Position middle = {(line[i - 1].x + line[i].x) / 2, (line[i - 1].y + line[i].y) / 2};
        drawn += DegreesBetween(line[i - 1], middle) + DegreesBetween(middle, line[i]);
      }
    }
    ASSERT_NEAR(drawn, direct, 0.02);
  }
  EXPECT_GT(cut, 20);
}

TEST(PathLines, AreNotCutWhereTheyOnlyTouchTheAntimeridian) {
  const Frame frame = {1, {-0.5, -90}, 0, Surface::kGlobe};  // Column 180 is on it.
  const std::vector<Polyline> lines =
      LinesThrough({{179, 90}, {180, 90}, {180, 91}, {179, 91}}, frame);
  EXPECT_THAT(lines, ElementsAre(Polyline{{179, 0.5}, {180, 0.5}, {180, 1.5}, {179, 1.5}}));
}

}  // namespace
}  // namespace gridreach

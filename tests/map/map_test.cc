#include "compress/compress.h"
#include "map/disc_growth.h"
#include "map/obstacles.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

TEST(Map, ClipsOrdersAndMergesRepeats) {
  Map map(Rect::OfSize(4, 3));
  map.Block({.x1 = 9, .y1 = 1, .x2 = 2, .y2 = 0});
  map.Block({0, 2});
  map.Block(Rect::OfCell({0, 2}));
  map.Block({-1, 0});
  EXPECT_EQ(PictureOf(map), "..##/..##/#...");
  EXPECT_EQ(map.obstacle_count(), 2);
}

TEST(Map, FromMaskKeepsEveryCell) {
  ForManyScenes({}, [](const Scene& scene, Dice&) {
    const Oracle oracle(scene.map);
    const Rect bounds = scene.map.bounds();
    std::vector<uint8_t> mask;
    for (const Point cell : CellsOf(bounds)) mask.push_back(oracle.IsUsable(cell) ? 0 : 7);
    ASSERT_EQ(PictureOf(Ok(Map::FromMask(mask, bounds.width(), bounds.height()))),
              PictureOf(scene.map));
  });
  EXPECT_THAT(ErrorOf(Map::FromMask({}, 2, 2)), HasSubstr("0 bytes for 4 cells"));
}

TEST(Map, RefusesBadCosts) {
  Map map = MapOf("..");
  EXPECT_THAT(ErrorOf(map.SetCosts({1})), HasSubstr("1 costs for 2 cells"));
  EXPECT_THAT(ErrorOf(map.SetCosts({1, 0})), HasSubstr("above 0"));
  EXPECT_THAT(ErrorOf(map.SetCosts({1, NAN})), HasSubstr("above 0"));
  EXPECT_EQ(map.legend().costs, nullptr);
}

TEST(Mover, ASquareOfAnySizeIsOneRectangleAnObstacle) {
  Map map(Rect::OfSize(1'000'000'000, 1'000'000'000));
  map.Block({500'000'000, 500'000'000});
  const Point across = {0, 500'000'000};
  EXPECT_EQ(Ok(Index::Build(map, {.agent = 500'000'000})).Reach({0, 0}, across),
            Outcome::kReachable);
  EXPECT_EQ(Ok(Index::Build(map, {.agent = 500'000'001})).region_count(), 0);
  EXPECT_EQ(Ok(Index::Build(map, {.agent = INT32_MAX})).region_count(), 0);
  EXPECT_THAT(ErrorOf(Index::Build(map, {.radius = 2e8})), HasSubstr("square `agent`"));
}

TEST(Mover, ARadiusToleratesRounding) {
  Map map(Rect::OfSize(40, 40));
  map.Block({20, 20});
  const Index index = Ok(Index::Build(map, {.radius = 0.3 / 0.05}));
  EXPECT_EQ(index.Reach({10, 10}, {26, 20}), Outcome::kGoalBlocked);
  EXPECT_EQ(index.Reach({10, 10}, {26, 21}), Outcome::kReachable);
}

TEST(Frame, FloorsAndTurns) {
  const Frame plain;
  EXPECT_EQ(Ok(plain.CellAt({3.9, 0.6})), (Point{3, 0}));
  EXPECT_EQ(Ok(plain.CellAt({-0.1, 4.0})), (Point{-1, 4}));
  EXPECT_THAT(ErrorOf(plain.CellAt({1e12, 0})), HasSubstr("coordinate limit"));

  const Frame turned = {.resolution = 0.05, .origin = {1, 2}, .yaw = M_PI / 2};
  EXPECT_EQ(turned.CentreOf({10, 0}), (Position{0.975, 2.525}));
  for (const Point cell : CellsOf({-9, -9, 9, 9})) {
    EXPECT_EQ(Ok(turned.CellAt(turned.CentreOf(cell))), cell);
  }
}

std::vector<Rect> EachGrownAlone(const Map& map, double radius, const Rect& window) {
  std::vector<Rect> alone;
  for (const Rect& r : map.ToRects()) {
    for (int32_t dy = 0; dy <= radius; ++dy) {
      const auto dx = static_cast<int32_t>(std::sqrt(radius * radius - dy * dy));
      const Rect wider = {r.x1 - dx, r.y1 - dy, r.x2 + dx, r.y2 + dy};
      if (wider.Overlaps(window)) alone.push_back(wider.Intersection(window));
    }
  }
  return alone;
}

// Smooth and ragged shores, specks and blocks, under discs that span many bands of rows.
SOAK_TEST(Growth, MergesToWhatEachObstacleGivesAlone) {
  Dice dice(Seed());
  for (int round = 0; round < 60; ++round) {
    Map map({-200, -150, 300, 250});
    const auto anywhere = [&] {
      const Point cell = dice.In(map.bounds());
      return Position{1.0 * cell.x, 1.0 * cell.y};
    };
    for (int i = dice.Between(0, 2); i > 0; --i) {
      Ok(BlockShape(map, Disc{anywhere(), 1.0 * dice.Between(0, 90)}));
      Ok(BlockShape(map, Polygon{{{anywhere(), anywhere(), anywhere()}}}));
    }
    for (int i = dice.Between(0, 200) >> dice.Between(0, 6); i > 0; --i) {
      const Point p = dice.In(map.bounds());
      map.Block(Rect{p.x, p.y, p.x + dice.Between(0, 9), p.y + (dice.Between(0, 40) >> i % 6)});
    }
    const double radius = (dice.Between(4, 600) >> dice.Between(0, 2)) / 4.0 + 1;
    const Rect window = {dice.Between(-400, 0), dice.Between(-400, 0), 500, dice.Between(0, 500)};

    std::vector<Rect> grown;
    Ok(GrowByDisc(ObstaclesOf(map), radius, window, grown));
    ASSERT_EQ(Ok(Complement(window, grown)),
              Ok(Complement(window, EachGrownAlone(map, radius, window))))
        << radius;
  }
}

TEST(Growth, GivesOneOutlineOnAnyNumberOfThreads) {
  Dice dice(1);
  Map map(Rect::OfSize(3000, 3000));
  for (int i = 0; i < 80'000; ++i) {
    const Point p = dice.In({0, 0, 2990, 2990});
    map.Block(Rect{p.x, p.y, p.x + dice.Between(0, 2), p.y + dice.Between(0, 3)});
  }
  constexpr double kRadius = 3.5;
  std::vector<Rect> on_one;
  std::vector<Rect> on_three;
  Ok(GrowByDisc(ObstaclesOf(map), kRadius, map.bounds(), on_one, 1));
  Ok(GrowByDisc(ObstaclesOf(map), kRadius, map.bounds(), on_three, 3));
  EXPECT_TRUE(on_one == on_three);
  EXPECT_TRUE(Ok(Complement(map.bounds(), on_three)) ==
              Ok(Complement(map.bounds(), EachGrownAlone(map, kRadius, map.bounds()))));
}

TEST(Growth, IsRightOnRowsOfVeryManyRuns) {
  Dice dice(1);
  Map map(Rect::OfSize(400'000, 200));
  for (int32_t x = 0; x < 400'000; x += 100) map.Block(dice.In({x, 90, x + 40, 110}));
  constexpr double kRadius = 40;
  std::vector<Rect> grown;
  Ok(GrowByDisc(ObstaclesOf(map), kRadius, map.bounds(), grown));
  EXPECT_TRUE(Ok(Complement(map.bounds(), grown)) ==
              Ok(Complement(map.bounds(), EachGrownAlone(map, kRadius, map.bounds()))));
}

SOAK_TEST(Obstacles, ComeOutInOrderHoweverManyWereInOrder) {
  Dice dice(Seed());
  for (int round = 0; round < 50; ++round) {
    std::vector<Rect> rects;
    for (int i = dice.Between(0, 200); i > 0; --i) {
      const Point p = dice.In({-4, -4, 4, 4});
      rects.push_back({p.x, p.y, p.x + dice.Between(0, 1), p.y + dice.Between(0, 1)});
    }
    SortRects(std::span(rects).subspan(rects.size() >> dice.Between(0, 6)));
    const Obstacles obstacles = Ok(Obstacles::OfRects(rects, 1));
    SortRects(rects);
    rects.erase(std::unique(rects.begin(), rects.end()), rects.end());
    ASSERT_EQ(obstacles.AsRects(), rects);
  }
}

TEST(Growth, LeavesACoastSmallerThanItWas) {
  const Map coast = Ok(Generate("coast", {4000, 4000}));
  std::vector<Rect> grown;
  Ok(GrowByDisc(coast.ToRects(), 50, coast.bounds(), grown));
  EXPECT_LT(std::ssize(grown), coast.obstacle_count());
}

}  // namespace
}  // namespace gridreach

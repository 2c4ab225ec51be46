#include "map/shapes.h"

#include <cmath>

#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

constexpr Rect kBounds = {-3, -2, 20, 17};

// Off every border and centre of a cell, and sometimes level with `last`.
Position Anywhere(Dice& dice, Position last = {}) {
  const Position p = {dice.Between(-600, 2400) / 100.0 + 0.0013,
                      dice.Between(-500, 2100) / 100.0 + 0.0027};
  return last == Position{} || dice.OneIn(2) ? p
         : dice.OneIn(2)                     ? Position{last.x, p.y}
                                             : Position{p.x, last.y};
}

bool IsInside(const Polygon& polygon, Position p) {
  bool inside = false;
  for (const std::vector<Position>& ring : polygon.rings) {
    for (size_t i = 0; i < ring.size(); ++i) {
      const Position a = ring[i];
      const Position b = ring[(i + 1) % ring.size()];
      if ((a.y < p.y) != (b.y < p.y) && p.x < a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y))
        inside = !inside;
    }
  }
  return inside;
}

// From a segment to a cell's square. It is convex along the segment, so thirds find its least.
double DistanceToCell(Position a, Position b, Point cell) {
  const auto at = [&](double t) {
    return std::hypot(std::max(std::abs(a.x + t * (b.x - a.x) - cell.x) - 0.5, 0.0),
                      std::max(std::abs(a.y + t * (b.y - a.y) - cell.y) - 0.5, 0.0));
  };
  double low = 0;
  double high = 1;
  for (int i = 0; i < 60; ++i) {
    const double third = (high - low) / 3;
    at(low + third) < at(high - third) ? high -= third : low += third;
  }
  return at(low);
}

// `gap` is how far a cell is outside the shape. Near 0 it is too close to call.
void ExpectCells(const Shape& shape, Cover cover, const std::function<double(Point)>& gap) {
  Map map(kBounds);
  Ok(BlockShape(map, shape, cover));
  const Oracle oracle(map);
  for (const Point cell : CellsOf(kBounds)) {
    const double own = gap(cell);
    ASSERT_TRUE((own > 0 && own < 1e-6) || oracle.IsUsable(cell) == (own > 0))
        << cell << " " << PictureOf(map);
  }
}

SOAK_TEST(Shapes, BlockTheCellsOfTheirDefinitions) {
  Dice dice(Seed());
  for (int round = 0; round < 20 && !HasFailure(); ++round) {
    Polygon polygon = {std::vector<std::vector<Position>>(dice.Between(1, 2))};
    for (std::vector<Position>& ring : polygon.rings) {
      ring = {Anywhere(dice)};
      for (int i = dice.Between(2, 5); i > 0; --i) ring.push_back(Anywhere(dice, ring.back()));
    }
    const auto centre = [](Point cell) { return Position{1.0 * cell.x, 1.0 * cell.y}; };
    const auto to_sides = [](const std::vector<Position>& points, size_t count, Point cell) {
      double least = INFINITY;
      for (size_t i = 0; i < count; ++i)
        least = std::min(least, DistanceToCell(points[i], points[(i + 1) % points.size()], cell));
      return least;
    };
    ExpectCells(polygon, Cover::kCentre,
                [&](Point cell) { return IsInside(polygon, centre(cell)) ? 0 : 1; });
    ExpectCells(polygon, Cover::kTouched, [&](Point cell) {
      double least = IsInside(polygon, centre(cell)) ? 0 : 1;
      for (const auto& ring : polygon.rings)
        least = std::min(least, to_sides(ring, ring.size(), cell));
      return least;
    });
    const Line line = {polygon.rings[0], dice.OneIn(3) ? 0 : dice.Between(1, 60) / 10.0};
    ExpectCells(line, Cover::kCentre, [&](Point cell) {
      return to_sides(line.points, line.points.size() - 1, cell) - line.width / 2;
    });
    const Disc disc = {Anywhere(dice), dice.Between(0, 90) / 10.0};
    ExpectCells(disc, Cover::kTouched, [&](Point cell) {
      return DistanceToCell(disc.centre, disc.centre, cell) - disc.radius;
    });
    ExpectCells(disc, Cover::kCentre, [&](Point cell) {
      return std::hypot(cell.x - disc.centre.x, cell.y - disc.centre.y) - disc.radius;
    });
  }
}

// The x at which a side crosses this height, if it does.
std::optional<double> CrossingAt(Position a, Position b, double y) {
  if ((a.y < y) == (b.y < y)) return std::nullopt;
  return a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
}

// Whether any of many level lines through the cell leaves the polygons. It can miss a sliver.
bool ShowsAGap(const std::vector<Polygon>& polygons, Point cell, int lines) {
  for (int line = 0; line <= lines; ++line) {
    const double y = cell.y - 0.5 + std::clamp(1.0 * line / lines, 1e-7, 1 - 1e-7);
    std::vector<double> cuts = {cell.x - 0.5, cell.x + 0.5};
    for (const Polygon& polygon : polygons) {
      for (size_t i = 0; i < 3; ++i) {
        const auto x = CrossingAt(polygon.rings[0][i], polygon.rings[0][(i + 1) % 3], y);
        if (x && std::abs(*x - cell.x) < 0.5) cuts.push_back(*x);
      }
    }
    std::ranges::sort(cuts);
    for (size_t i = 1; i < cuts.size(); ++i) {
      const Position between = {(cuts[i - 1] + cuts[i]) / 2, y};
      const auto holds = [&](const Polygon& polygon) { return IsInside(polygon, between); };
      if (cuts[i] - cuts[i - 1] > 1e-9 && std::ranges::none_of(polygons, holds)) return true;
    }
  }
  return false;
}

SOAK_TEST(Shapes, TheOutsideIsEachCellThatTheyDoNotCoverTogether) {
  Dice dice(Seed());
  for (int round = 0; round < 20; ++round) {
    std::vector<Polygon> triangles;
    std::vector<Position> ring = {Anywhere(dice), Anywhere(dice), Anywhere(dice)};
    for (int i = dice.Between(1, 12); i > 0; --i) {
      triangles.push_back({{ring}});
      ring[dice.Between(0, 2)] = Anywhere(dice, ring[0]);  // The next shares a side.
    }
    Map map(kBounds);
    map.BlockAll(Ok(RasterizeOutside(triangles, {kBounds})));
    const Oracle oracle(map);
    for (const Point cell : CellsOf(kBounds)) {
      const bool blocked = !oracle.IsUsable(cell);
      ASSERT_EQ(blocked,
                ShowsAGap(triangles, cell, 10) || (blocked && ShowsAGap(triangles, cell, 100'000)))
          << cell << " " << PictureOf(map);
    }
  }
}

TEST(Shapes, AHoleIsOutsideUnlessAnotherPolygonFillsIt) {
  const auto square = [](double low, double high) {
    return std::vector<Position>{{low, low}, {high, low}, {high, high}, {low, high}};
  };
  std::vector<Polygon> polygons = {{{square(-0.5, 1e9), square(1.1, 1.2)}}};
  const ShapeGrid grid = {Rect::OfSize(1'000'000'000, 1'000'000'000)};
  EXPECT_THAT(Ok(RasterizeOutside(polygons, grid)), ElementsAre(Rect::OfCell({1, 1})));
  polygons.push_back({{square(1.1, 1.2)}});
  EXPECT_TRUE(Ok(RasterizeOutside(polygons, grid)).empty());
}

TEST(Shapes, NothingSqueezesThroughAThinOneOnTheCornersOfCells) {
  const Position a = {-0.5, -0.5};
  const Position b = {8.5, 8.5};
  for (const Shape& shape :
       {Shape(Line{{a, b}}), Shape(Polygon{{{a, b, a}}}), Shape(Polygon{{{a, b, {8.5, 8.501}}}})}) {
    Map map(Rect::OfSize(9, 9));
    Ok(BlockShape(map, shape));
    EXPECT_EQ(Ok(Index::Build(map, {Diagonal::kSqueeze})).Reach({8, 0}, {0, 8}),
              Outcome::kUnreachable);
  }
}

TEST(Shapes, CostTheirRowsAndStopAtTheLimit) {
  Map map(Rect::Open());
  Ok(BlockShape(map, Polygon{{{{0, 0}, {1e9, 0}, {1e9, 1e9}, {0, 1e9}}}}));
  EXPECT_THAT(map.ToRects(), ElementsAre(Rect{0, 0, 1'000'000'000, 1'000'000'000}));
  EXPECT_THAT(ErrorOf(BlockShape(map, Disc{{0, 0}, 1e9})), HasSubstr("limit"));
  EXPECT_THAT(ErrorOf(BlockShape(map, Disc{{NAN, 0}, 1})), HasSubstr("finite"));
  EXPECT_EQ(map.obstacle_count(), 1);
}

}  // namespace
}  // namespace gridreach

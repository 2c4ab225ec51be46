#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

SOAK_TEST(Nearest, AgreesWithTryingEveryCell) {
  ForManyScenes({.side = 30, .movers = true}, [](const Scene& scene, Dice& dice) {
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    const Rect bounds = index.bounds();
    for (int i = 0; i < 30; ++i) {
      const Point from = dice.Near(bounds);
      const Point to = dice.OneIn(8) ? dice.In({-99, -99, 99, 99}) : dice.Near(bounds);
      const auto distance = [&](Point p) {
        return (p.x - to.x) * (p.x - to.x) + (p.y - to.y) * (p.y - to.y);
      };
      std::optional<Point> best;
      for (const Point cell : CellsOf(bounds)) {
        if (oracle.Reach(from, cell) != Outcome::kReachable) continue;
        if (!best || distance(cell) < distance(*best)) best = cell;
      }
      ASSERT_EQ(Ok(index.Nearest(from, to)), best) << Query{from, to};
    }
  });
}

TEST(Nearest, IsExactWhereDoublesAreNot) {
  constexpr int32_t kMax = kMaxCoordinate;
  // Only the last column is free. Its squared distances differ by 1 in 2^62.
  Map map(Rect::Open());
  map.Block({.x1 = -kMax, .y1 = -kMax, .x2 = kMax - 1, .y2 = kMax});
  const Index index = Ok(Index::Build(map));
  EXPECT_EQ(Ok(index.Nearest({kMax, 0}, {-kMax, 7})), (Point{kMax, 7}));
  EXPECT_EQ(Ok(index.Nearest({kMax, 0}, {INT32_MIN, INT32_MAX})), (Point{kMax, kMax}));
}

}  // namespace
}  // namespace gridreach

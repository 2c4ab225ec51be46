#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// The unusable cells that touch the region of `inside` in `oracle`.
std::vector<Point> Touching(const Scene& scene, const Oracle& oracle, Point inside) {
  std::vector<Point> cells = CellsOf(scene.map.bounds());
  std::erase_if(cells, [&](Point p) {
    const auto touches = [&](Point other) {
      return oracle.RegionOf(other) == oracle.RegionOf(inside) &&
             (other.x == p.x || other.y == p.y || scene.model.diagonal == Diagonal::kSqueeze);
    };
    return oracle.IsUsable(p) ||
           std::ranges::none_of(CellsOf({p.x - 1, p.y - 1, p.x + 1, p.y + 1}), touches);
  });
  return cells;
}

Oracle Among(const Scene& scene, const std::vector<Point>& blocked) {
  Map map(scene.map.bounds());
  map.BlockAll(blocked);
  return Oracle(map, {scene.model.diagonal});
}

SOAK_TEST(Wall, IsAsDefinedAndSeparatesAndIsMinimal) {
  int walls = 0;
  ForManyScenes({.side = 18, .movers = true}, [&](const Scene& scene, Dice& dice) {
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    for (int i = 0; i < 8; ++i) {
      const Point from = dice.In(index.bounds());
      const Point to = dice.In(index.bounds());
      const std::optional<Wall> wall = Ok(index.FindWall(from, to));
      ASSERT_EQ(wall.has_value(), oracle.Reach(from, to) == Outcome::kUnreachable);
      if (!wall) continue;
      ++walls;
      std::vector<Point> cells;
      for (const Rect& rect : wall->rects) std::ranges::copy(CellsOf(rect), back_inserter(cells));
      ASSERT_EQ(wall->cells, cells.size());
      ASSERT_THAT(cells, testing::UnorderedElementsAreArray(
                             Touching(scene, Among(scene, Touching(scene, oracle, from)), to)));
      ASSERT_EQ(Among(scene, cells).Reach(from, to), Outcome::kUnreachable);
      for (int64_t gap = 0; gap < std::ssize(cells); ++gap) {
        std::vector<Point> rest = cells;
        rest.erase(rest.begin() + gap);
        ASSERT_EQ(Among(scene, rest).Reach(from, to), Outcome::kReachable) << cells[gap];
      }
    }
  });
  EXPECT_GT(walls, 20);
}

TEST(Wall, NamesTheEnclosedSideOnAGiantMap) {
  Map map(Rect::OfSize(1'000'000'000, 1'000'000'000));
  for (const Point cell : CellsOf({4, 4, 6, 6})) {
    if (cell != Point{5, 5}) map.Block(cell);
  }
  const Index index = Ok(Index::Build(map));
  const Wall in = Ok(index.FindWall({0, 0}, {5, 5})).value();
  EXPECT_FALSE(in.encloses_start);
  EXPECT_EQ(in.enclosed.cells, 1);
  EXPECT_EQ(in.cells, 4);
  EXPECT_EQ(in.bounds, (Rect{4, 4, 6, 6}));
  EXPECT_TRUE(Ok(index.FindWall({5, 5}, {0, 0})).value().encloses_start);
}

TEST(Wall, NamesTheSideThatItSurroundsWhenBothAreShutIn) {
  const Index index = IndexOf("########../#...##.#../########../........../..........");
  const Wall wall = Ok(index.FindWall({1, 1}, {6, 1})).value();
  EXPECT_LE(wall.bounds.x2, 4);
  EXPECT_TRUE(wall.encloses_start);
  EXPECT_EQ(wall.enclosed.cells, 3);
}

}  // namespace
}  // namespace gridreach

#include "support/oracle.h"
#include "support/scenes.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

SOAK_TEST(Floors, EachIsAsItWouldBeAlone) {
  ForManyScenes({.side = 14, .movers = true, .count = 150}, [](const Scene& scene, Dice& dice) {
    std::vector<Map> floors = {scene.map, Transposed(scene.map), Map({-3, 4, 2, 9})};
    std::swap(floors[0], floors[dice.Between(0, 2)]);
    for (Map& floor : floors) {
      if (dice.OneIn(4))
        Ok(floor.SetCosts(std::vector<double>(floor.bounds().area(), PickCost(dice))));
      if (dice.OneIn(4))
        Ok(floor.legend().AddZones(floor.bounds(),
                                   {{{dice.Obstacle(floor.bounds()), PickCost(dice)}}}));
      if (dice.OneIn(4)) Ok(floor.AddLinks(PickLinks(floor, floor.bounds(), 3, dice)));
    }
    const Index index =
        Ok(DecodeIndex(EncodeIndex(Ok(Index::Build(Ok(Map::Stack(floors)), scene.model)))));
    const Legend& legend = index.legend();
    for (int32_t floor = 0; floor < 3; ++floor) {
      const Index alone = Ok(Index::Build(floors[floor], scene.model));
      const auto on_grid = [&](Point cell) { return Ok(legend.ToGrid({cell, floor})); };
      for (int i = 0; i < 4; ++i) {
        const Query own = {dice.Near(alone.bounds()), dice.Near(alone.bounds())};
        const Query ends = {on_grid(own.from), on_grid(own.to)};
        ASSERT_EQ(legend.FromGrid(ends.to), (FloorCell{own.to, floor}));
        const Path path = Ok(PathFinder(index, {.nearest = true}).Find(ends.from, ends.to));
        const Path expected = Ok(PathFinder(alone, {.nearest = true}).Find(own.from, own.to));
        ASSERT_EQ(path.outcome(), expected.outcome());
        ASSERT_TRUE(Agree(path.length(), expected.length()));
        ASSERT_EQ(path.nearest().value_or(ends.to), on_grid(expected.nearest().value_or(own.to)));
        const Query snapped = Ok(Snapper(alone, 5).Snap(own));
        ASSERT_EQ(Ok(Snapper(index, 5).Snap(ends)),
                  (Query{on_grid(snapped.from), on_grid(snapped.to)}));
      }
    }
  });
}

TEST(Floors, KeepTheirOwnFrames) {
  std::vector<Map> floors(2, Map(Rect::OfSize(4, 4)));
  floors[0].legend().frame = Frame{0.5, {0, 0}};
  floors[1].legend().frame = Frame{0.5, {10, 20}};
  const Index index = Ok(DecodeIndex(EncodeIndex(Ok(Index::Build(Ok(Map::Stack(floors)))))));
  const Units units = Ok(Units::Of(index.legend()));
  const Point cell = Ok(units.ParseCell("10.6,21.1,1"));
  EXPECT_EQ(index.legend().FromGrid(cell), (FloorCell{{1, 2}, 1}));
  EXPECT_EQ(units.PositionOf(cell), (Position{10.75, 21.25}));
  EXPECT_EQ(Ok(units.CellOf({{10.6, 21.1, 1}})), cell);
  EXPECT_FALSE(index.bounds().Contains(Ok(units.ParseCell("10.6,21.1,0"))));
  EXPECT_EQ(Ok(units.ParseRect("-99,-99,99,99,1")), index.legend().floors->back().on_grid());
  EXPECT_THAT(ErrorOf(units.ParseCell("1,1")), HasSubstr("X,Y,FLOOR"));
  EXPECT_EQ(ErrorOf(units.ParseCell("1,1,2")), "there is no floor 2; they are 0 to 1");
  EXPECT_THAT(ErrorOf(units.ParseCell("1,1,0.5")), StartsWith("the floor"));
}

TEST(Floors, ThatDoNotGoTogetherAreRefused) {
  const Map plain(Rect::OfSize(4, 4));
  const auto framed = [&](const Frame& frame) {
    Map map = plain;
    map.legend().frame = frame;
    return map;
  };
  const auto error = [](const Map& a, const Map& b) { return ErrorOf(Map::Stack({{a, b}})); };
  EXPECT_EQ(error(plain, framed({})), "floor 1 has a frame, and floor 0 has none");
  EXPECT_THAT(error(framed({1}), framed({2})), HasSubstr("are 2 a side"));
  EXPECT_THAT(error(framed({.surface = Surface::kGlobe}), framed({})), HasSubstr("globe"));
  EXPECT_THAT(error(Map(Rect::Open()), plain), HasSubstr("too tall"));
  EXPECT_THAT(error(Ok(Map::Stack({{plain, plain}})), plain), HasSubstr("floors of its own"));
}

}  // namespace
}  // namespace gridreach

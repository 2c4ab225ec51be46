// Snapping at sizes that no oracle could try, and on the globe. tests/crossed has the rest.

#include <cmath>

#include "support/scenes.h"
#include "support/snap_oracle.h"

namespace gridreach {
namespace {

TEST(Snapping, PassesANearerPondForTheRegionOfTheOtherEnd) {
  const Index index = IndexOf("...###.#");
  EXPECT_EQ(Ok(Snapper(index, 3).Snap({{0, 0}, {5, 0}})), (Query{{0, 0}, {2, 0}}));
  EXPECT_EQ(Ok(Snapper(index, 2.9).Snap({{0, 0}, {5, 0}})), (Query{{0, 0}, {5, 0}}));
  EXPECT_EQ(Ok(Snapper(index, 3).Snap({{7, 0}, {5, 0}})), (Query{{6, 0}, {6, 0}}));
  EXPECT_THAT(ErrorOf(Snapper(index, NAN).Snap({})), HasSubstr("0 or more"));
}

TEST(Snapping, CostsNothingForTheAreaThatItCovers) {
  constexpr int32_t kFar = 500'000'000;
  Map map(Rect::Open());
  map.Block(Rect{-kFar, -kFar, kFar, kFar});
  const Index index = Ok(Index::Build(map));
  EXPECT_EQ(Ok(Snapper(index, INFINITY).Snap({{7, 0}, {kFar + 9, 0}})).from, (Point{kFar + 1, 0}));

  // The cells within the limit are a diamond, and the point faces the middle of one side.
  const Index open = Ok(Index::Build(Map(Rect::Open())));
  const Field field = Ok(Field::Build(open, {{{0, 0}}}, {.limit = 2e6, .snap = 1e7}));
  Point point = {5'000'000, 5'000'000};
  Ok(field.Snap({&point, 1}));
  EXPECT_EQ(point, (Point{1'000'000, 1'000'000}));
}

TEST(Snapping, GivesTheSameInABatchOnThreadsAsAlone) {
  const Index index = Ok(Index::Build(Ok(Generate("caves", {.width = 200, .height = 200}))));
  Dice dice(Seed());
  std::vector<Point> ports(40);
  for (Point& port : ports) port = dice.Near(index.bounds());
  std::vector<Query> given;
  for (const Point from : ports) {
    for (const Point to : ports) given.push_back({from, to});
  }
  std::vector<Query> moved = given;
  Ok(Snapper(index, 12, 3).SnapAll(moved));
  EXPECT_NE(moved, given);
  for (size_t i = 0; i < given.size(); ++i) {
    ASSERT_EQ(moved[i], Ok(Snapper(index, 12).Snap(given[i])));
  }
}

// The first column and the rows at the poles stay blocked, so regions are those of a plane.
SOAK_TEST(Snapping, MeasuresGreatCirclesAcrossTheSeamAndThePoles) {
  Dice dice(Seed());
  for (int round = 0; round < 60; ++round) {
    const int32_t height = dice.Between(3, 14);
    Map map(Rect::OfSize(dice.OneIn(3) ? dice.Between(3, 2 * height) : 2 * height, height));
    map.legend().frame = {180.0 / height, {-180, -90}, 0, Surface::kGlobe};
    map.Block(Rect{0, 0, 0, height - 1});
    for (const int32_t y : {0, height - 1}) map.Block(Rect{0, y, map.bounds().x2, y});
    for (int i = dice.Between(0, 60); i > 0; --i) map.Block(dice.Obstacle(map.bounds()));
    const Oracle oracle(map);
    const double distance = dice.OneIn(5) ? INFINITY : dice.Between(1, 60) / 7.3;
    Snapper snapper(Ok(Index::Build(map)), distance);
    for (int i = 0; i < 20; ++i) {
      const Query ends = {dice.In(map.bounds()), dice.In(map.bounds())};
      ASSERT_TRUE(SnapOracle(map, oracle, distance).IsBestPair(ends, Ok(snapper.Snap(ends))));
    }
  }
}

}  // namespace
}  // namespace gridreach

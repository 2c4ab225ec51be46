// Snapping at sizes that no oracle could try. tests/crossed has the rest.

#include <cmath>

#include "support/scenes.h"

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

}  // namespace
}  // namespace gridreach

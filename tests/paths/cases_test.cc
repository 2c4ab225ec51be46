// Kinds of fault that other pathfinders have had.

#include <numbers>

#include "support/oracle.h"

namespace gridreach {
namespace {

constexpr double kRoot2 = std::numbers::sqrt2;
constexpr int32_t kBillion = 1'000'000'000;

// Checks that every method that is exact for the model gives `expected`: a length or an outcome.
void Expect(const Map& map, const Model& model, Query query,
            std::variant<double, Outcome> expected) {
  const Index index = Ok(Index::Build(map, model));
  for (const Method method : {Method::kAuto, Method::kSparse, Method::kBfs, Method::kDijkstra}) {
    if (!ChooseMethod(index, method).ok()) continue;
    SCOPED_TRACE(testing::Message() << query << " " << Name(model.diagonal) << " " << Name(method));
    const Path path = Ok(PathFinder(index, {method}).Find(query.from, query.to));
    EXPECT_EQ(index.Reach(query.from, query.to), path.outcome());
    if (const double* length = std::get_if<double>(&expected)) {
      EXPECT_DOUBLE_EQ(path.length(), *length);
    } else {
      EXPECT_EQ(path.outcome(), std::get<Outcome>(expected));
    }
  }
}

std::vector<Point> WaypointsOf(const Index& index, Point from, Point to) {
  return Ok(PathFinder(index).Find(from, to)).waypoints();
}

TEST(Case, StartEqualsGoal) {
  Expect(MapOf(".../.../..."), {}, {{1, 1}, {1, 1}}, 0.0);
  EXPECT_THAT(WaypointsOf(IndexOf(".../.../..."), {1, 1}, {1, 1}), ElementsAre(Point{1, 1}));
  Expect(MapOf("#."), {}, {{0, 0}, {0, 0}}, Outcome::kStartBlocked);
}

TEST(Case, GoalInOrBehindARing) {
  const Map map = MapOf("...../.###./.#.#./.###./.....");
  Expect(map, {}, {{0, 0}, {1, 1}}, Outcome::kGoalBlocked);
  Expect(map, {}, {{0, 0}, {2, 2}}, Outcome::kUnreachable);
}

TEST(Case, SqueezingBetweenDiagonalWalls) {
  for (const Diagonal rule : {Diagonal::kNever, Diagonal::kClear, Diagonal::kGraze}) {
    Expect(MapOf(".#/#."), {rule}, {{0, 0}, {1, 1}}, Outcome::kUnreachable);
  }
  Expect(MapOf(".#/#."), {Diagonal::kSqueeze}, {{0, 0}, {1, 1}}, kRoot2);
}

TEST(Case, WaypointsKeepToTheCornerRule) {
  EXPECT_THAT(WaypointsOf(IndexOf(".#/..", {Diagonal::kClear}), {0, 0}, {1, 1}),
              ElementsAre(Point{0, 0}, Point{0, 1}, Point{1, 1}));
  Expect(MapOf(".#/.."), {Diagonal::kGraze}, {{0, 0}, {1, 1}}, kRoot2);
}

TEST(Case, XIsTheColumn) {
  Expect(MapOf(".#.../....."), {}, {{0, 0}, {4, 0}}, 6.0);
  Expect(MapOf(".#.../....."), {}, {{0, 0}, {0, 4}}, Outcome::kGoalOutside);
}

TEST(Case, NoNeedlessTurns) {
  for (const Method method : {Method::kSparse, Method::kBfs, Method::kDijkstra}) {
    const Path path = Ok(PathFinder(IndexOf("...../...../....."), {method}).Find({0, 0}, {4, 2}));
    EXPECT_EQ(path.length(), 6);
    EXPECT_EQ(path.waypoints().size(), 3) << Name(method);
  }
}

TEST(Case, TheFirstMeetingIsNotTheBest) {
  const Map map = MapOf("....../.####./....#./......");
  Expect(map, {}, {{0, 1}, {5, 2}}, 8.0);
  Expect(map, {Diagonal::kClear}, {{0, 1}, {5, 2}}, 6 + kRoot2);
  Expect(map, {Diagonal::kGraze}, {{0, 1}, {5, 2}}, 2 + 3 * kRoot2);
}

TEST(Case, AQueryLeavesNoStateBehind) {
  for (const Method method : {Method::kSparse, Method::kBfs, Method::kDijkstra}) {
    PathFinder finder(IndexOf(".#./.#./..."), {method});
    const Path first = Ok(finder.Find({0, 0}, {2, 0}));
    EXPECT_EQ(first.length(), 6);
    EXPECT_EQ(Ok(finder.Find({0, 0}, {2, 0})).waypoints(), first.waypoints());
  }
}

TEST(Case, LengthsPass32Bits) {
  const Index index = Ok(Index::Build(Map(Rect::OfSize(kBillion, kBillion))));
  EXPECT_EQ(Ok(PathFinder(index).Find({0, 0}, {kBillion - 1, kBillion - 1})).whole_length(),
            1'999'999'998);

  Map zigzag(Rect::OfSize(kBillion, 9));
  for (int32_t y = 1; y < 9; y += 2) zigzag.Block(Rect{y / 2 % 2, y, kBillion - 2 + y / 2 % 2, y});
  Expect(zigzag, {Diagonal::kClear}, {{0, 0}, {kBillion - 1, 8}}, 5.0 * (kBillion - 1) + 8);
}

TEST(Case, AnEnclosedGoalFloodsNothing) {
  Map map(Rect::OfSize(kBillion, kBillion));
  for (const Point cell : CellsOf({4, 4, 6, 6})) {
    if (cell != Point{5, 5}) map.Block(cell);
  }
  Expect(map, {}, {{0, 0}, {5, 5}}, Outcome::kUnreachable);
  Expect(map, {}, {{5, 5}, {0, 0}}, Outcome::kUnreachable);
}

TEST(Case, FarIsNotUnreachable) {
  Map map(Rect::OfSize(1'000'000, 1'000'000));
  map.Block(Rect{1, 0, 1, 999'998});
  Expect(map, {}, {{0, 0}, {2, 0}}, 2'000'000.0);
}

TEST(Case, NothingWrapsRoundTheEdge) {
  for (const Diagonal rule : kRules) {
    Expect(MapOf(".#."), {rule}, {{0, 0}, {2, 0}}, Outcome::kUnreachable);
  }
}

TEST(Case, NegativeCoordinates) {
  Map map({-2, -2, 2, 2});
  map.Block({0, 0});
  Expect(map, {}, {{-1, 0}, {1, 0}}, 4.0);
}

TEST(Case, AWideAgentInANarrowGap) {
  Expect(MapOf("..#../...../..#.."), {.agent = 2}, {{0, 0}, {3, 0}}, Outcome::kUnreachable);
  Expect(MapOf("..#../...../....."), {.agent = 2}, {{0, 0}, {3, 0}}, 5.0);
}

}  // namespace
}  // namespace gridreach

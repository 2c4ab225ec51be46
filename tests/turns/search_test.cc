// The search with a cost for turns, on a whole map and locally, against Dijkstra's algorithm.

#include <cmath>

#include "paths/local/local_search.h"
#include "paths/turns/heading.h"
#include "paths/turns/turns.h"
#include "support/turn_oracle.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

absl::StatusOr<Way> FindTurning(const Index& index, const Turns& turns, Query ends,
                                int64_t max_bytes = kDefaultMaxSearchMemory) {
  return NewTurnSearch(*ViewOf(index), turns, max_bytes)->Find(ends.from, ends.to, true);
}

Query Mirrored(Query ends) { return {{ends.from.y, ends.from.x}, {ends.to.y, ends.to.x}}; }

// Each Search takes several queries, so that what one leaves behind would show.
void CheckTurns(Scene scene, Dice& dice) {
  scene.model.diagonal = Diagonal::kNever;
  const Oracle cells(scene.map, scene.model);
  const Turns turns = PickTurns(dice);
  const TurnOracle oracle(cells, turns);
  const SharedView view = ViewOf(Ok(Index::Build(scene.map, scene.model)));
  const std::unique_ptr<Search> whole = NewTurnSearch(*view, turns, kDefaultMaxSearchMemory);
  const Manner manner = dice.OneIn(2) ? Manner::kStraightFirst : Manner::kKeepHeading;
  LocalSearch local(*view, Method::kAuto, manner, kDefaultMaxSearchMemory, turns);
  for (int i = 0; i < 4; ++i) {
    const Query ends = {dice.In(view->bounds()), dice.In(view->bounds())};
    if (cells.Reach(ends.from, ends.to) != Outcome::kReachable) continue;
    const Way way = Ok(whole->Find(ends.from, ends.to, true));
    ASSERT_TRUE(oracle.IsCheapest(way.waypoints, way.length.value(), ends));
    ASSERT_EQ(CountTurns(way.waypoints, turns), oracle.Walk(way.waypoints).turns);
    const Way near = Ok(local.Find(ends.from, ends.to, int64_t{1} << 40)).value();
    ASSERT_TRUE(Agree(near.length.value(), way.length.value())) << ends;
    ASSERT_TRUE(Agree(oracle.Walk(near.waypoints).length, way.length.value())) << ends;
    ASSERT_EQ((Query{near.waypoints.front(), near.waypoints.back()}), ends);
  }
}

SOAK_TEST(TurnsTest, AreCheapestOnPlainGround) {
  ForManyScenes({.side = 32, .movers = true, .count = 300}, CheckTurns);
}

SOAK_TEST(TurnsTest, AreCheapestOnZones) {
  ForManyScenes({.movers = true, .count = 300}, [](Scene scene, Dice& dice) {
    AddZones(scene, dice);
    CheckTurns(scene, dice);
  });
}

SOAK_TEST(TurnsTest, AreCheapestAmongBigPatches) {
  Dice dice(Seed());
  for (int i = 0; i < 40 && !HasFailure(); ++i) CheckTurns(OpenScene(dice, 48, 60), dice);
}

SOAK_TEST(TurnsTest, AreCheapestWithACostForEachCell) {
  ForManyScenes({.side = 20, .movers = true, .count = 100}, [](Scene scene, Dice& dice) {
    std::vector<double> costs = {1};
    const int32_t run = dice.Between(1, 9);
    while (std::ssize(costs) < scene.map.bounds().area())
      costs.push_back(dice.OneIn(run) ? PickCost(dice) : costs.back());
    scene.map.legend().costs = std::make_shared<CostRaster>(std::move(costs));
    if (dice.OneIn(2)) AddZones(scene, dice, 3);
    CheckTurns(scene, dice);
  });
}

// Swapping x and y makes quite other rooms, on maps that are too big for the oracle.
SOAK_TEST(TurnsTest, CostTheSameOnAHugeMapAndItsMirror) {
  ForManyScenes({.side = 40, .count = 100}, [](const Scene& scene, Dice& dice) {
    const Map map = Stretch(scene.map.bounds(), 10'000'000, dice)(scene.map);
    const Index index = Ok(Index::Build(map));
    const Query ends = {dice.In(map.bounds()), dice.In(map.bounds())};
    if (index.Reach(ends.from, ends.to) != Outcome::kReachable) return;
    const Turns turns = {.cost = std::ldexp(1, dice.Between(-60, 40))};
    const Length length = Ok(FindTurning(index, turns, ends)).length;
    const Length other =
        Ok(FindTurning(Ok(Index::Build(Transposed(map))), turns, Mirrored(ends))).length;
    EXPECT_EQ(static_cast<double>(length.ones - other.ones), other.weighted - length.weighted);
    if (turns.cost > 0x1p-12) return;
    EXPECT_EQ(length.ones, Ok(PathFinder(index).Find(ends.from, ends.to)).whole_length());
  });
}

// On a wide map the rooms are slivers, so beams cross squarish patches. On its mirror they do not.
SOAK_TEST(TurnsTest, CostTheSameAmongSliversAsAmongRooms) {
  Dice dice(Seed());
  Map map(Rect::OfSize(1'000'000, 60));
  for (int i = 0; i < 2000; ++i) map.Block(dice.In(map.bounds()));
  const Index wide = Ok(Index::Build(map));
  const Index tall = Ok(Index::Build(Transposed(map)));
  for (int i = 0; i < 20; ++i) {
    const Query ends = {dice.In(map.bounds()), dice.In(map.bounds())};
    if (wide.Reach(ends.from, ends.to) != Outcome::kReachable) continue;
    const Turns turns = {.cost = std::ldexp(1, dice.Between(-8, 8))};
    EXPECT_EQ(Ok(FindTurning(wide, turns, ends)).length.value(),
              Ok(FindTurning(tall, turns, Mirrored(ends))).length.value());
  }
}

SOAK_TEST(TurnsTest, NeitherATinyCostNorAHugeOneIsLostInASum) {
  ForManyScenes({.count = 100}, [](const Scene& scene, Dice& dice) {
    const Index index = Ok(Index::Build(scene.map));
    const Query ends = {dice.In(index.bounds()), dice.In(index.bounds())};
    if (index.Reach(ends.from, ends.to) != Outcome::kReachable) return;
    const auto steps_and_turns = [&](double cost) {
      const Turns turns = {.cost = cost, .leave = Heading::kPlusX};
      const Way way = Ok(FindTurning(index, turns, ends));
      return std::pair(way.length.ones, CountTurns(way.waypoints, turns));
    };
    EXPECT_EQ(steps_and_turns(0), steps_and_turns(0x1p-16));
    EXPECT_EQ(steps_and_turns(1e-300), steps_and_turns(0x1p-16));
    EXPECT_EQ(steps_and_turns(kMaxCost), steps_and_turns(4096));
  });
}

TEST(TurnsTest, CountOnTheSpot) {
  const Index index = IndexOf("...");
  const auto length = [&](Point to, Heading leave, Heading arrive) {
    return Ok(FindTurning(index, {10, leave, arrive}, {{}, to})).length.value();
  };
  EXPECT_EQ(length({}, Heading::kPlusX, Heading::kPlusX), 0);
  EXPECT_EQ(length({}, Heading::kPlusX, Heading::kMinusY), 10);
  EXPECT_EQ(length({}, Heading::kPlusX, Heading::kMinusX), 20);
  EXPECT_EQ(length({2, 0}, Heading::kMinusX, Heading::kMinusX), 42);
}

TEST(TurnsTest, AWireIsCrossedOnlyIfGoingRoundIsDearer) {
  constexpr int32_t kSide = 1'000'000'000;
  const auto waypoints = [](double crossing) {
    Map map(Rect::OfSize(kSide, kSide));
    Ok(map.legend().AddZones(map.bounds(), {{{{500, 100, 500, kSide - 1}, crossing}}}));
    return Ok(FindTurning(Ok(Index::Build(map)), {50}, {{0, 199}, {kSide - 1, 199}})).waypoints;
  };
  EXPECT_THAT(waypoints(300), ElementsAre(Point{0, 199}, Point{kSide - 1, 199}));
  EXPECT_THAT(waypoints(302),
              testing::AllOf(testing::SizeIs(4), testing::Contains(testing::Field(&Point::y, 99))));
}

// Posts in staggered rows, between which a path must weave.
Map Orchard(int32_t side) {
  Map map(Rect::OfSize(side, side));
  for (int32_t y = 1; y < side - 2; y += 3) {
    for (int32_t x = 1 + y % 2 * 2; x < side - 3; x += 4) map.Block({x, y, x + 2, y + 1});
  }
  return map;
}

TEST(TurnsTest, KeepToTheMemoryLimit) {
  const Query ends = {{30, 30}, {180, 180}};
  const Index index = Ok(Index::Build(Orchard(200)));
  EXPECT_THAT(ErrorOf(FindTurning(index, {0.5}, ends, 10'000)), HasSubstr("max_search_memory"));
  const Way way = Ok(FindTurning(index, {0.5}, ends, 10'000'000));
  EXPECT_TRUE(
      TurnOracle(Oracle(Orchard(200)), {0.5}).IsCheapest(way.waypoints, way.length.value(), ends));
}

TEST(TurnsTest, CanBeStoppedAndThenAskedAgain) {
  const SharedView view = ViewOf(Ok(Index::Build(Orchard(1200))));
  const std::unique_ptr<Search> search = NewTurnSearch(*view, {0.5}, kDefaultMaxSearchMemory);
  const Way way = Ok(search->Find({30, 30}, {1170, 1170}, true));
  {
    struct : Watcher {
      bool OnProgress(const char* /*stage*/, int64_t /*done*/, int64_t /*total*/) override {
        return false;
      }
    } stop;
    EXPECT_TRUE(absl::IsCancelled(search->Find({30, 30}, {1170, 1170}, true).status()));
  }
  EXPECT_EQ(Ok(search->Find({30, 30}, {1170, 1170}, true)).waypoints, way.waypoints);
}

}  // namespace
}  // namespace gridreach

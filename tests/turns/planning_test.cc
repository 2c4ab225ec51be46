// Turns as callers ask for them: between edits, in batches, and on maps that are too big to
// prepare.

#include "support/turn_oracle.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

SOAK_TEST(TurnsTest, AreCheapestBetweenEdits) {
  ForManyScenes({.movers = true, .count = 60}, [](Scene scene, Dice& dice) {
    scene.model.diagonal = Diagonal::kNever;
    const Rect bounds = scene.map.bounds();
    const Turns turns = PickTurns(dice);
    LiveIndex live = Ok(LiveIndex::Build(scene.map, scene.model));
    for (int i = 0; i < 6; ++i) {
      const Zone edit = {dice.Obstacle(bounds), PickCost(dice)};
      if (dice.OneIn(4)) {
        Ok(live.AddZones({&edit, 1}, "wire"));
        Ok(scene.map.legend().AddZones(bounds, {&edit, 1}));
      } else {
        Ok(live.Block(edit.rect));
        scene.map.Block(edit.rect);
      }
      const Oracle cells(scene.map, scene.model);
      const Query ends = {dice.In(bounds), dice.In(bounds)};
      const Path path = Ok(live.FindPath(ends.from, ends.to, {.turns = turns}));
      ASSERT_EQ(path.outcome(), cells.Reach(ends.from, ends.to));
      if (!path.found()) continue;
      ASSERT_TRUE(TurnOracle(cells, turns).IsCheapest(path.waypoints(), path.length(), ends));
      // So many that they pay for the ground of the whole map.
      const std::vector<Path> paths =
          Ok(live.NewBatch({.turns = turns}, 1).Find(std::vector(100, ends)));
      ASSERT_TRUE(Agree(paths.front().length(), path.length())) << ends;
    }
  });
}

TEST(TurnsTest, AShortPathBetweenEditsPreparesNothingForTheWholeMap) {
  for (const char* kind : {"blocks", "scatter"}) {
    LiveIndex live = Ok(LiveIndex::Build(Ok(Generate(kind, {30'000, 30'000, 10'000}))));
    Ok(live.Clear({15'000, 15'000, 15'100, 15'100}));
    Ok(live.Block({15'050, 15'010, 15'050, 15'090}));
    StageLog log;
    const Turns turns = {7, Heading::kPlusX, Heading::kPlusX};
    EXPECT_EQ(Ok(live.FindPath({15'000, 15'020}, {15'100, 15'020}, {.turns = turns})).length(),
              100 + 2 * 11 + 4 * 7);
    EXPECT_THAT(log.count, IsEmpty()) << kind;
  }
}

TEST(TurnsTest, ABatchGivesTheSamePathsOnAnyNumberOfThreads) {
  const Map map = Ok(Generate("blocks", {20'000, 20'000, 4000}));
  Dice dice(1);
  std::vector<Query> queries(200);
  for (Query& query : queries) query = {dice.In(map.bounds()), dice.In(map.bounds())};
  const auto waypoints = [&](int threads) {
    std::vector<std::vector<Point>> all;
    for (const Path& path :
         Ok(PathBatch(Ok(Index::Build(map)), {.turns = {5}}, threads).Find(queries)))
      all.push_back(path.waypoints());
    return all;
  };
  EXPECT_EQ(waypoints(1), waypoints(3));
}

TEST(TurnsTest, ShortPathsStillWorkOnARasterThatIsTooBigForLongOnes) {
  Map map(Rect::OfSize(400, 400));
  std::vector<float> costs(400 * 400, 1);
  for (size_t i = 0; i < costs.size(); i += 2) costs[i] = 2;
  map.legend().costs = std::make_shared<CostRaster>(std::move(costs));
  PathFinder finder(Ok(Index::Build(map)), {.max_search_memory = 1'000'000, .turns = {1}});
  EXPECT_THAT(ErrorOf(finder.Find({0, 0}, {399, 399})), HasSubstr("max_search_memory"));
  EXPECT_EQ(Ok(finder.Find({200, 200}, {201, 203})).length(), 5);
}

}  // namespace
}  // namespace gridreach

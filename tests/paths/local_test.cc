// Searches that look at only a part of a map.

#include "paths/local/local_search.h"
#include "paths/planner.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

constexpr int64_t kNoBudget = INT64_MAX / 2;

Map SpeckledYard(Dice& dice) {
  Map map(Rect::OfSize(90, 90));
  for (int i = dice.Between(0, 20); i > 0; --i) map.Block(dice.Obstacle({1, 1, 88, 88}));
  for (int i = 0; i < 300; ++i) map.Block(dice.In(map.bounds()));
  return map;
}

Model PickModel(Dice& dice) {
  return {kRules.at(dice.Between(0, 3)), static_cast<DiagonalCost>(dice.Between(0, 2) / 2)};
}

SOAK_TEST(LocalSearch, GivesThePathOfTheWholeMap) {
  Dice dice(Seed());
  for (int round = 0; round < 24; ++round) {
    const Map map = Stretch(Rect::OfSize(90, 90), dice.OneIn(2) ? 1 : 30, dice)(SpeckledYard(dice));
    std::vector<uint8_t> mask(map.bounds().width() == 90 ? 90 * 90 : 0);
    if (!mask.empty()) Ok(map.ToMask(map.bounds(), mask));
    const Index index =
        Ok(Index::Build(mask.empty() ? map : Ok(Map::FromMask(mask, 90, 90)), PickModel(dice)));
    const SharedView view = ViewOf(index);
    const auto manner = static_cast<Manner>(round % 2);
    const auto searcher = Ok(MakeSearcher(index, Method::kSparse, kDefaultMaxSearchMemory, manner));
    const auto whole = searcher->NewSearch();
    LocalSearch local(*view, Method::kAuto, manner, kDefaultMaxSearchMemory);
    for (const auto& [from, to] : Ok(RandomPairs(index, 20, Seed()))) {
      const Way expected = Ok(whole->Find(from, to, /*with_waypoints=*/true));
      const Way way = Ok(local.Find(from, to, kNoBudget)).value();
      ASSERT_EQ(way.length, expected.length);
      ASSERT_EQ(way.waypoints, expected.waypoints);
    }
  }
}

SOAK_TEST(LocalSearch, AgreesWithTheOracleOnZonesAmongSpecks) {
  Dice dice(Seed());
  for (int round = 0; round < 16; ++round) {
    Scene scene = {SpeckledYard(dice), PickModel(dice)};
    AddZones(scene, dice, 5);
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    const SharedView view = ViewOf(index);
    LocalSearch local(*view, Method::kAuto, static_cast<Manner>(round % 4 != 0), 1 << 30);
    for (const auto& [from, to] : Ok(RandomPairs(index, 5, Seed()))) {
      const Way way = Ok(local.Find(from, to, kNoBudget)).value();
      ASSERT_TRUE(oracle.IsShortest(Planner::PathOf(way, *view, true), from, to));
    }
  }
}

TEST(LocalSearch, AShortPathOnABigMapBuildsNothingOfTheWhole) {
  struct BiggestStage : Watcher {
    void OnStageEnd(const char*, int64_t size, const char*, double) override {
      most = std::max(most, size);
    }
    int64_t most = 0;
  };
  for (const char* kind : {"scatter", "blocks", "coast"}) {
    for (const double far_cost : {1.0, 2.0, 0.001}) {
      Map map = Ok(Generate(kind, {.count = 20'000}));
      Ok(map.legend().AddZones(map.bounds(), {{{{99'999, 99'999, 99'999, 99'999}, far_cost}}}));
      const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
      const Point from = Ok(RandomPairs(index, 1))[0].from;
      const Point to = Ok(index.Nearest(from, {from.x + 80, from.y + 60})).value();
      const BiggestStage stages;
      EXPECT_TRUE(Ok(PathFinder(index).Find(from, to)).found());
      Ok(Field::Build(index, {&from, 1}, {.limit = 100}));
      EXPECT_LT(stages.most, 2000) << kind << " " << far_cost;
    }
  }
}

TEST(LocalSearch, StopsOnceItWouldHavePaidForTheWholeMap) {
  const Index index =
      Ok(Index::Build(Ok(Generate("blocks", {.width = 9999, .height = 9999, .count = 3000}))));
  StageLog stages;
  PathFinder finder(index);
  int count = 0;
  for (; stages.count["path graph"] == 0 && count < 100'000; ++count)
    Ok(finder.Find({0, 0}, {0, 0}));
  EXPECT_GT(count, 100);
  EXPECT_LT(count, 100'000);
}

}  // namespace
}  // namespace gridreach

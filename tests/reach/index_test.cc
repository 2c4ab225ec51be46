#include <map>
#include <thread>

#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

constexpr int32_t kBillion = 1'000'000'000;

SOAK_TEST(Reach, AgreesWithFloodFill) {
  ForManyScenes({.side = 40, .movers = true}, [](const Scene& scene, Dice& dice) {
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    std::vector<Query> queries;
    for (const Point cell : CellsOf(index.bounds())) {
      queries.push_back({dice.Near(index.bounds()), cell});
      queries.push_back({cell, dice.Near(index.bounds())});
    }
    std::vector<Outcome> outcomes(queries.size());
    Ok(index.Reach(queries, outcomes));
    for (size_t i = 0; i < queries.size(); ++i) {
      ASSERT_EQ(outcomes[i], oracle.Reach(queries[i].from, queries[i].to)) << queries[i];
      ASSERT_EQ(index.Reach(queries[i].from, queries[i].to), outcomes[i]) << queries[i];
    }
  });
}

SOAK_TEST(Reach, AgreesWithFloodFillWhenStretched) {
  ForManyScenes({}, [](const Scene& scene, Dice& dice) {
    const Rect bounds = scene.map.bounds();
    const Stretch stretch(bounds, kBillion / 24, dice);
    const Index index = Ok(Index::Build(stretch(scene.map), scene.model));
    const Oracle oracle(scene.map, scene.model);
    for (const Point from : CellsOf(bounds)) {
      const Point to = dice.In(bounds);
      ASSERT_EQ(index.Reach(dice.In(stretch(from)), stretch(to).high()), oracle.Reach(from, to));
    }
  });
}

TEST(Reach, AgreesWithFloodFillOnEveryGeneratedKind) {
  for (const char* kind : {"scatter", "blocks", "rings", "clusters", "comb", "serpentine", "maze",
                           "caves", "coast", "city"}) {
    const Map map = Ok(Generate(kind, {.width = 500, .height = 400}));
    for (const Diagonal rule : {Diagonal::kNever, Diagonal::kSqueeze}) {
      const Index index = Ok(Index::Build(map, {rule}));
      const Oracle oracle(map, {rule});
      Dice dice(1);
      for (int i = 0; i < 20'000; ++i) {
        const Query q = {dice.Near(map.bounds()), dice.Near(map.bounds())};
        ASSERT_EQ(index.Reach(q.from, q.to), oracle.Reach(q.from, q.to)) << kind << " " << q;
      }
    }
  }
}

SOAK_TEST(Regions, AgreeWithFloodFillWhenStretched) {
  ForManyScenes({}, [](const Scene& scene, Dice& dice) {
    const Stretch stretch(scene.map.bounds(), dice.OneIn(2) ? 1 : kBillion / 24, dice);
    const Oracle oracle(scene.map, scene.model);
    std::map<int, Region> expected;
    for (const Point cell : CellsOf(scene.map.bounds())) {
      if (!oracle.IsUsable(cell)) continue;
      const Rect big = stretch(cell);
      Region& region = expected.try_emplace(oracle.RegionOf(cell), 0, big, big.low()).first->second;
      region.cells += big.area();
      region.bounds = region.bounds.Hull(big);
    }
    std::vector<Region> ranked;
    ranked.reserve(expected.size());
    for (const auto& entry : expected) ranked.push_back(entry.second);
    std::ranges::stable_sort(ranked, std::greater(), &Region::cells);

    const Index index = Ok(Index::Build(stretch(scene.map), scene.model));
    const std::span<const Region> regions = Ok(index.Regions());
    ASSERT_EQ(regions.size(), ranked.size());
    for (size_t i = 0; i < ranked.size(); ++i) {
      ASSERT_EQ(regions[i].cells, ranked[i].cells);
      ASSERT_EQ(regions[i].bounds, ranked[i].bounds);
      ASSERT_EQ(regions[i].sample, ranked[i].sample);
      ASSERT_THAT(Ok(index.RegionIds({&ranked[i].sample, 1})), ElementsAre(i));
    }
  });
}

TEST(Regions, CountBeyond16And32Bits) {
  Map strip(Rect::OfSize(140'000, 1));
  for (int32_t x = 1; x < 140'000; x += 2) strip.Block({x, 0});
  const Index index = Ok(Index::Build(strip));
  EXPECT_EQ(Ok(index.Regions()).size(), 70'000);
  EXPECT_EQ(index.Reach({0, 0}, {2 * 65'536, 0}), Outcome::kUnreachable);

  const Index empty = Ok(Index::Build(Map(Rect::OfSize(kBillion, kBillion))));
  EXPECT_EQ(Ok(empty.Regions())[0].cells, int64_t{kBillion} * kBillion);
}

TEST(Regions, IncludeALoneCell) {
  const Index index = IndexOf("###/#.#/###");
  ASSERT_EQ(Ok(index.Regions()).size(), 1);
  EXPECT_EQ(Ok(index.Regions())[0].cells, 1);
  EXPECT_THAT(Ok(index.RegionIds(std::vector<Point>{{1, 1}, {0, 0}, {3, 1}})),
              ElementsAre(0, -1, -1));
}

TEST(Reach, WorksAtTheEndsOfTheRange) {
  constexpr int32_t kMax = kMaxCoordinate;
  Map map(Rect::Open());
  map.Block({kMax - 1, kMax});
  map.Block({kMax, kMax - 1});
  const Index index = Ok(Index::Build(map));
  EXPECT_EQ(index.Reach({-kMax, -kMax}, {kMax, kMax}), Outcome::kUnreachable);
  EXPECT_EQ(index.Reach({-kMax, -kMax}, {kMax, -kMax}), Outcome::kReachable);
  EXPECT_EQ(index.Reach({INT32_MIN, 0}, {0, 0}), Outcome::kStartOutside);
  EXPECT_EQ(index.Reach({0, 0}, {0, INT32_MAX}), Outcome::kGoalOutside);
}

TEST(Index, RefusesInvalidMapsAndModels) {
  EXPECT_THAT(ErrorOf(Index::Build(Map(Rect::OfSize(0, 5)))), HasSubstr("no cell"));
  EXPECT_THAT(ErrorOf(Index::Build(Map({0, 0, INT32_MAX, 1}))), HasSubstr("coordinate limit"));
  EXPECT_THAT(ErrorOf(Index::Build(MapOf("."), {.agent = 0})), HasSubstr("agent"));
  EXPECT_THAT(ErrorOf(Index::Build(MapOf("."), {.radius = NAN})), HasSubstr("radius"));
  EXPECT_THAT(ErrorOf(Index::Build(MapOf("."), {.agent = 2, .radius = 1})), HasSubstr("not both"));
}

TEST(Index, CanBeCancelled) {
  struct Impatient : Watcher {
    bool OnProgress(const char*, int64_t, int64_t) override { return false; }
  };
  const Map map = Ok(Generate("blocks", {.count = 50'000}));
  const Impatient watcher;
  EXPECT_TRUE(absl::IsCancelled(Index::Build(map).status()));
}

TEST(Threads, GiveTheSameOutcomes) {
  const Index index = Ok(Index::Build(Ok(Generate("rings", {.width = 2000, .height = 2000}))));
  Dice dice(2);
  std::vector<Query> queries(100'000);
  for (Query& query : queries) query = {dice.Near(index.bounds()), dice.Near(index.bounds())};
  std::vector<Outcome> one(queries.size());
  std::vector<Outcome> five(queries.size());
  Ok(index.Reach(queries, one, 1));
  Ok(index.Reach(queries, five, 5));
  EXPECT_EQ(one, five);
}

TEST(Threads, ShareWhatIsBuiltOnFirstUse) {
  const Map map = Ok(Generate("rings", {.width = 400, .height = 400}));
  const auto ask = [](const Index& index) {
    return std::tuple(Ok(index.Regions()).size(), Ok(index.Nearest({0, 0}, {500, 9})),
                      Ok(PathFinder(index).Find({0, 0}, {399, 399})).waypoints());
  };
  const auto expected = ask(Ok(Index::Build(map)));
  const Index shared = Ok(Index::Build(map));
  std::array<std::thread, 4> threads;
  for (std::thread& thread : threads) {
    thread = std::thread([&] { EXPECT_EQ(ask(shared), expected); });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace gridreach

#include <numbers>

#include "paths/waypoints.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

void CheckPaths(const Scene& scene, Dice& dice, Method method, int count = 12) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  PathFinder finder(index, {.method = method});
  PathFinder measurer(index, {.method = method, .waypoints = false});
  for (int i = 0; i < count; ++i) {
    const Point from = dice.Near(index.bounds());
    const Point to = dice.Near(index.bounds());
    const Path path = Ok(finder.Find(from, to));
    ASSERT_EQ(path.outcome(), oracle.Reach(from, to));
    if (!path.found()) continue;
    ASSERT_TRUE(oracle.IsShortest(path, from, to));
    ASSERT_EQ(Ok(measurer.Find(from, to)).length(), path.length());
  }
}

// Whether no leg meets an obstacle, for paths too long to walk.
bool MissesObstacles(const Path& path, const Map& map) {
  const std::vector<Rect> obstacles = ObstaclesOf(map);
  for (size_t i = 1; i < path.waypoints().size(); ++i) {
    const Leg leg(path.waypoints()[i - 1], path.waypoints()[i]);
    if (leg.At(leg.steps) != path.waypoints()[i]) return false;
    for (const Rect& obstacle : obstacles) {
      if (!StepsIn(obstacle, 0, leg.from, leg.step, leg.steps).empty()) return false;
    }
  }
  return true;
}

TEST(Sparse, AgreesWithDijkstra) {
  ForManyScenes({.side = 36, .movers = true},
                [](const Scene& scene, Dice& dice) { CheckPaths(scene, dice, Method::kSparse); });
}

TEST(Sparse, AgreesWithDijkstraWhenStretched) {
  ForManyScenes({.side = 12}, [](const Scene& scene, Dice& dice) {
    const Stretch stretch(scene.map.bounds(), 12, dice);
    CheckPaths({stretch(scene.map), scene.model}, dice, Method::kSparse, 6);
  });
}

// At this size there is no oracle, but the rooms and cones of a transposed map are quite different.
TEST(Sparse, GivesOneLengthBothWaysAndTransposedOnGiantMaps) {
  ForManyScenes({}, [](const Scene& scene, Dice& dice) {
    const Stretch stretch(scene.map.bounds(), dice.OneIn(2) ? 40'000'000 : 4'000'000, dice);
    const Map map = stretch(scene.map);
    PathFinder finder(Ok(Index::Build(map, scene.model)));
    PathFinder turned(Ok(Index::Build(Transposed(map), scene.model)));
    for (int i = 0; i < 8; ++i) {
      const Point a = dice.In(map.bounds());
      const Point b = dice.In(map.bounds());
      const Path path = Ok(finder.Find(a, b));
      ASSERT_TRUE(MissesObstacles(path, map));
      ASSERT_EQ(Ok(finder.Find(b, a)).length(), path.length());
      ASSERT_EQ(Ok(turned.Find({a.y, a.x}, {b.y, b.x})).length(), path.length());
    }
  });
}

// A map must be this big for the lazy search to start. The ends are near, for the oracle's sake.
TEST(Sparse, LazySearchAgreesWithDijkstra) {
  Dice dice(3);
  const Rect yard = Rect::OfSize(120, 120);
  for (int round = 0; round < 24; ++round) {
    Map small(yard);
    for (int i = 0; i < 25; ++i) small.Block(dice.Obstacle({1, 1, 118, 118}));
    for (int i = 0; i < 300; ++i) small.Block(dice.In({1, 1, 118, 118}));
    Map big(Rect::OfSize(100'000, 100'000));
    big.BlockAll(ObstaclesOf(small));
    for (int i = 0; i < 40'000; ++i) big.Block(dice.In({1000, 1000, 99'999, 99'999}));

    const Model model = {kRules.at(round % 4), static_cast<DiagonalCost>(round % 3 / 2)};
    const Oracle oracle(small, model);
    PathFinder finder(Ok(Index::Build(big, model)));
    for (int i = 0; i < 10; ++i) {
      const Point from = dice.In(yard);
      const Point to = dice.In(yard);
      const Path path = Ok(finder.Find(from, to));
      if (!path.found()) continue;
      ASSERT_NEAR(path.length(), oracle.Distance(from, to), 1e-7) << round;
      ASSERT_TRUE(MissesObstacles(path, small));
    }
  }
}

TEST(Sparse, TurnsAtMostOnceOnAnOpenMap) {
  Dice dice(4);
  for (const Diagonal rule : kRules) {
    PathFinder finder(Ok(Index::Build(Map(Rect::Open()), {rule})));
    for (int i = 0; i < 100; ++i) {
      EXPECT_LE(Ok(finder.Find(dice.In(Rect::Open()), dice.In(Rect::Open()))).waypoints().size(),
                3);
    }
  }
}

TEST(Sparse, FailsPastItsMemoryLimitAndStaysUsable) {
  const Index index = Ok(Index::Build(Ok(Generate("maze", {.width = 999, .height = 999}))));
  PathFinder finder(index, {.method = Method::kSparse, .max_search_memory = 5000});
  EXPECT_THAT(ErrorOf(finder.Find({0, 0}, {998, 998})), HasSubstr("max_search_memory"));
  EXPECT_EQ(Ok(finder.Find({0, 0}, {1, 1})).length(), 2);
}

TEST(Dense, BfsAgreesWithDijkstra) {
  ForManyScenes({.movers = true}, [](Scene scene, Dice& dice) {
    scene.model.diagonal_cost = DiagonalCost::kOne;
    CheckPaths(scene, dice, Method::kBfs);
  });
}

TEST(Dense, DijkstraAgreesWithThePlainOneWithAndWithoutTerrain) {
  ForManyScenes({.movers = true}, [](Scene scene, Dice& dice) {
    CheckPaths(scene, dice, Method::kDijkstra, 6);
    std::vector<double> costs(scene.map.bounds().area());
    for (double& cost : costs) cost = dice.Between(1, 12) / 4.0;
    Ok(scene.map.SetCosts(costs));
    CheckPaths(scene, dice, Method::kAuto, 6);
  });
}

TEST(Method, IsRefusedWhereItIsNotExactOrTooBig) {
  const Index giant = Ok(Index::Build(Map(Rect::OfSize(100'000, 100'000))));
  EXPECT_EQ(Ok(ChooseMethod(giant, Method::kAuto)), Method::kSparse);
  EXPECT_THAT(ErrorOf(ChooseMethod(giant, Method::kBfs)), HasSubstr("method=sparse"));
  EXPECT_THAT(ErrorOf(ChooseMethod(giant, Method::kDijkstra)), HasSubstr("method=sparse"));
  EXPECT_THAT(ErrorOf(ChooseMethod(IndexOf("..", {Diagonal::kClear}), Method::kBfs)),
              HasSubstr("cost 1"));
  Map terrain = MapOf("..");
  Ok(terrain.SetCosts({1, 2}));
  EXPECT_THAT(ErrorOf(ChooseMethod(Ok(Index::Build(terrain)), Method::kSparse)),
              HasSubstr("terrain"));
}

TEST(Path, LeadsToTheNearestCellIfAsked) {
  ForManyScenes({}, [](const Scene& scene, Dice& dice) {
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    const Point from = dice.In(index.bounds());
    const Point to = dice.Near(index.bounds());
    const Path path = Ok(PathFinder(index, {.nearest = true}).Find(from, to));
    ASSERT_EQ(path.found(), oracle.IsUsable(from));
    if (!path.found()) return;
    ASSERT_EQ(path.nearest().has_value(), path.outcome() != Outcome::kReachable);
    ASSERT_TRUE(oracle.IsShortest(path, from, Ok(index.Nearest(from, to)).value()));
  });
}

std::vector<Query> RandomQueries(const Rect& bounds, size_t count, Dice& dice) {
  std::vector<Query> queries(count);
  for (Query& query : queries) query = {dice.In(bounds), dice.In(bounds)};
  return queries;
}

struct LandmarkCounter : Watcher {
  void OnStageEnd(const char* stage, int64_t size, const char*, double) override {
    if (std::string(stage) == "landmarks") count += size;
  }
  int64_t count = 0;
};

TEST(Batch, AgreesWithSingleSearchesWhenItUsesLandmarks) {
  LandmarkCounter landmarks;
  ForManyScenes({.side = 30}, [](const Scene& scene, Dice& dice) {
    const Stretch stretch(scene.map.bounds(), dice.OneIn(2) ? 1 : 100'000, dice);
    const Map map = stretch(scene.map);
    const Index index = Ok(Index::Build(map, scene.model));
    const std::vector<Query> queries = RandomQueries(index.bounds(), 500, dice);
    const std::vector<Path> paths = Ok(PathBatch(index, {Method::kSparse}, 1).Find(queries));
    PathFinder finder(index, {.method = Method::kSparse, .waypoints = false});
    for (size_t i = 0; i < queries.size(); ++i) {
      ASSERT_EQ(paths[i].length(), Ok(finder.Find(queries[i].from, queries[i].to)).length())
          << queries[i];
      ASSERT_TRUE(i % 50 != 0 || MissesObstacles(paths[i], map));
    }
  });
  EXPECT_GT(landmarks.count, 100);
}

TEST(Threads, GiveTheSamePaths) {
  const Map map = Ok(Generate("scatter", {.width = 150, .height = 150, .count = 4000}));
  const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
  Dice dice(5);
  const std::vector<Query> queries = RandomQueries(index.bounds(), 2000, dice);
  LandmarkCounter landmarks;
  const std::vector<Path> one = Ok(PathBatch(index, {}, 1).Find(queries));
  const std::vector<Path> three = Ok(PathBatch(index, {}, 3).Find(queries));
  EXPECT_GT(landmarks.count, 0);
  for (size_t i = 0; i < queries.size(); ++i) ASSERT_EQ(one[i].waypoints(), three[i].waypoints());
}

}  // namespace
}  // namespace gridreach

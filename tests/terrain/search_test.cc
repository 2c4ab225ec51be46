// Paths, batches and fields, by patches and by cells.

#include "paths/search.h"

#include <numbers>

#include "map/rects.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

constexpr std::array kTerrainMethods = {Method::kSparse, Method::kDijkstra};

void CheckTerrainPaths(const Scene& scene, Dice& dice) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  for (const Method method : kTerrainMethods) {
    PathFinder finder(index, {method});
    for (int i = 0; i < 3; ++i) {
      const Query query = {dice.In(index.bounds()), dice.In(index.bounds())};
      const Path path = Ok(finder.Find(query.from, query.to));
      ASSERT_EQ(path.outcome(), oracle.Reach(query.from, query.to));
      if (!path.found()) continue;
      ASSERT_TRUE(oracle.IsShortest(path, query.from, query.to)) << Name(method);
      const Path fresh = Ok(PathFinder(index, {method}).Find(query.from, query.to));
      ASSERT_EQ(fresh.length(), path.length());
      ASSERT_EQ(fresh.waypoints(), path.waypoints());
    }
  }
}

SOAK_TEST(TerrainPaths, AreShortestAmongObstacles) {
  ForManyScenes({.movers = true, .count = 300}, [](Scene scene, Dice& dice) {
    AddZones(scene, dice);
    CheckTerrainPaths(scene, dice);
  });
}

SOAK_TEST(TerrainPaths, AreShortestAcrossBigPatches) {
  Dice dice(Seed());
  for (int round = 0; round < 40; ++round) {
    ASSERT_NO_FATAL_FAILURE(CheckTerrainPaths(OpenScene(dice, 48, 40), dice));
  }
}

// The map is long, so that several cheap places can be set aside.
SOAK_TEST(TerrainPaths, AreShortestPastAFewVeryCheapCells) {
  Dice dice(Seed());
  for (int round = 0; round < 40; ++round) {
    Scene scene = {Map(Rect::OfSize(400, 8)), {kRules.at(dice.Between(0, 3))}};
    scene.model.step_cost = dice.OneIn(2) ? StepCost::kMean : StepCost::kEntered;
    const Rect bounds = scene.map.bounds();
    std::vector<Zone> zones = {{dice.Obstacle(bounds), 1.5}};
    for (int i = dice.Between(1, 6); i > 0; --i) {
      const Point cell = dice.In(bounds);
      zones.push_back({{cell.x, cell.y, cell.x + dice.Between(0, 5), cell.y}, PickCost(dice) / 50});
    }
    Ok(scene.map.legend().AddZones(bounds, zones));
    ASSERT_NO_FATAL_FAILURE(CheckTerrainPaths(scene, dice));
  }
}

SOAK_TEST(TerrainPaths, AreShortestAcrossRoundZones) {
  Dice dice(Seed());
  for (int round = 0; round < 8; ++round) {
    Scene scene = OpenScene(dice, 100, 4);
    const Rect bounds = scene.map.bounds();
    for (int i = 0; i < 3; ++i) {
      Ok(scene.map.legend().AddZones(
          bounds, RowsOfDisc(dice.In(bounds), dice.Between(5, 60), PickCost(dice))));
    }
    ASSERT_NO_FATAL_FAILURE(CheckTerrainPaths(scene, dice));
  }
}

// Each step of a path must be one that the mover can take.
testing::AssertionResult CanWalk(const Oracle& oracle, const Path& path) {
  std::optional<Point> last;
  bool can = true;
  path.ForEachCell([&](Point cell) {
    can = !last || oracle.CanStep(*last, cell);
    last = cell;
    return can;
  });
  return can ? testing::AssertionSuccess() : testing::AssertionFailure() << "no step to " << *last;
}

// With `walk`, costs are small enough for the oracle to check a path's length.
void CheckField(const Scene& scene, Dice& dice, Method method, bool walk = true) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  const Rect bounds = index.bounds();
  std::vector<Point> sources = {dice.In(bounds)};
  for (int i = dice.Between(0, 5); i > 1; --i)
    sources.push_back(dice.OneIn(4) ? sources[0] : dice.Near(bounds));
  const FieldOptions options = {Direction(dice.Between(0, 1)),
                                dice.OneIn(2) ? INFINITY : dice.Between(0, 40) + 0.0123, method};
  const bool outward = options.direction == Direction::kOutward;
  const Field field = Ok(Field::Build(index, sources, options));
  const std::vector<double> expected = oracle.Distances(sources, options.direction);
  const Rect window = dice.OneIn(2) ? bounds : dice.Obstacle(bounds);
  std::vector<double> filled(window.area());
  Ok(field.Fill(window, filled));
  for (const Point cell : CellsOf(window)) {
    const double length = expected[CellNumber(bounds, cell)];
    const Reading reading = field.Read(cell);
    ASSERT_TRUE(Agree(reading.length, length <= options.limit ? length : INFINITY)) << cell;
    ASSERT_TRUE(Agree(filled[CellNumber(window, cell)], reading.length)) << cell;
    ASSERT_EQ(reading.outcome == Outcome::kTooFar, std::isfinite(length) && length > options.limit);
    if (reading.outcome != Outcome::kReachable || !dice.OneIn(walk ? bounds.width() * 8 : 8))
      continue;
    const Path path = Ok(field.PathAt(cell));
    const Query ends =
        outward ? Query{sources[reading.source], cell} : Query{cell, sources[reading.source]};
    ASSERT_EQ((Query{path.waypoints().front(), path.waypoints().back()}), ends);
    ASSERT_TRUE(walk ? oracle.IsShortest(path, ends.from, ends.to) : CanWalk(oracle, path));
  }
}

SOAK_TEST(TerrainFields, AgreeWithTheOracle) {
  ForManyScenes({.movers = true, .count = 250}, [](Scene scene, Dice& dice) {
    AddZones(scene, dice);
    for (const Method method : kTerrainMethods) CheckField(scene, dice, method);
  });
}

SOAK_TEST(TerrainFields, AgreeWithTheOracleAcrossBigPatches) {
  Dice dice(Seed());
  for (int round = 0; round < 60; ++round) {
    ASSERT_NO_FATAL_FAILURE(CheckField(OpenScene(dice, 56, 40), dice, Method::kSparse));
  }
}

SOAK_TEST(DenseFields, AgreeWithTheOracleOnPlainGroundAndOnRasters) {
  ForManyScenes({.count = 150}, [](Scene scene, Dice& dice) {
    const bool whole = Metric<Narrow>::IsWhole(scene.model);
    CheckField(scene, dice, whole && dice.OneIn(2) ? Method::kBfs : Method::kDijkstra);
    std::vector<double> costs(scene.map.bounds().area());
    for (double& cost : costs) cost = PickCost(dice);
    Ok(scene.map.SetCosts(costs));
    if (dice.OneIn(2)) AddZones(scene, dice, 3);
    CheckField(scene, dice, Method::kAuto);
  });
}

// Such costs make steps vanish in the sums, and leave the buckets no right width.
void AddExtremeZones(Scene& scene, Dice& dice) {
  for (int i = 0; i < 12; ++i) {
    const int32_t power = dice.OneIn(2) ? dice.Between(-100, 99) : dice.Between(9, 18);
    const Zone zone = {dice.Obstacle(scene.map.bounds()), 3 * std::pow(10, power)};
    Ok(scene.map.legend().AddZones(scene.map.bounds(), {&zone, 1}));
  }
}

SOAK_TEST(TerrainFields, SurviveCostsThatAreFarApart) {
  Dice dice(Seed());
  for (int round = 0; round < 100; ++round) {
    Scene scene = OpenScene(dice, 24, 10);
    AddExtremeZones(scene, dice);
    for (const Method method : kTerrainMethods) {
      ASSERT_NO_FATAL_FAILURE(CheckField(scene, dice, method, /*walk=*/false)) << Name(method);
    }
  }
}

// No step is lost beside a cost of 10^13, for as long as a double can hold the sum.
SOAK_TEST(TerrainPaths, AreExactWithWholeCostsThatAreFarApart) {
  ForManyScenes({.side = 12}, [](Scene scene, Dice& dice) {
    scene.model.diagonal_cost = DiagonalCost::kOne;
    const Rect bounds = scene.map.bounds();
    for (int i = 0; i < 6; ++i) {
      const Zone zone = {dice.Obstacle(bounds), dice.OneIn(3) ? 1e13 : dice.Between(2, 5)};
      Ok(scene.map.legend().AddZones(bounds, {&zone, 1}));
    }
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    for (const Method method : kTerrainMethods) {
      const Query ends = {dice.In(bounds), dice.In(bounds)};
      const Path path = Ok(PathFinder(index, {method}).Find(ends.from, ends.to));
      ASSERT_EQ(path.length(), oracle.Distance(ends.from, ends.to)) << Name(method);
      ASSERT_TRUE(!path.found() || oracle.IsShortest(path, ends.from, ends.to)) << Name(method);
    }
  });
}

// Adds the work of each search to `work`, without landmarks and then with them.
void CheckLandmarks(const Scene& scene, Dice& dice, Method method, std::array<int64_t, 2>& work) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  const Point from = dice.In(index.bounds());
  if (!oracle.IsUsable(from)) return;
  const std::vector<double> expected = oracle.Distances({from});
  std::vector<Point> goals(12);
  for (Point& goal : goals) goal = dice.In(index.bounds());
  const std::unique_ptr<Searcher> searcher = Ok(MakeSearcher(index, method, 1 << 30));
  const std::unique_ptr<Search> search = searcher->NewSearch();
  for (int64_t& total : work) {
    total -= search->work();
    for (const Point goal : goals) {
      if (oracle.Reach(from, goal) != Outcome::kReachable) continue;
      const Way way = Ok(search->Find(from, goal, /*with_waypoints=*/true));
      ASSERT_TRUE(Agree(way.length.value(), expected[CellNumber(index.bounds(), goal)]));
      ASSERT_EQ((Query{way.waypoints.front(), way.waypoints.back()}), (Query{from, goal}));
    }
    total += search->work();
    // Sometimes the landmarks are in another region.
    const Point hard = oracle.IsUsable(goals[0]) ? goals[0] : from;
    if (&total == work.data())
      Ok(searcher->Expect(dice.Between(9, 120) * searcher->FloodWork(), hard, 1));
  }
}

SOAK_TEST(TerrainLandmarks, SaveWorkAndChangeNoLength) {
  Dice dice(Seed());
  for (const Method method : kTerrainMethods) {
    std::array<int64_t, 2> work = {};
    std::array<int64_t, 2> other_work = {};
    for (int round = 0; round < 24; ++round) {
      Scene scene = OpenScene(dice, 36, 50);
      ASSERT_NO_FATAL_FAILURE(CheckLandmarks(scene, dice, method, work)) << Name(method);
      AddExtremeZones(scene, dice);
      if (method == Method::kDijkstra && dice.OneIn(3)) scene.map.legend() = {};
      ASSERT_NO_FATAL_FAILURE(CheckLandmarks(scene, dice, method, other_work)) << Name(method);
    }
    EXPECT_LT(work[1], work[0] * 3 / 4) << Name(method);
  }
}

SOAK_TEST(TerrainBatches, AreTheSameOnAnyNumberOfThreads) {
  Dice dice(Seed());
  const Scene scene = OpenScene(dice, 30, 40);
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  const Point hub = dice.In(index.bounds());
  std::vector<Query> queries(900);
  for (Query& query : queries) {
    query = {dice.OneIn(5) ? hub : dice.Near(index.bounds()),
             dice.OneIn(5) ? hub : dice.Near(index.bounds())};
  }
  for (const Method method : kTerrainMethods) {
    const std::vector<Path> one = Ok(PathBatch(index, {method}, 1).Find(queries));
    const std::vector<Path> three = Ok(PathBatch(index, {method}, 3).Find(queries));
    for (size_t i = 0; i < queries.size(); ++i) {
      ASSERT_EQ(one[i].outcome(), oracle.Reach(queries[i].from, queries[i].to));
      ASSERT_EQ(one[i].length(), three[i].length());
      ASSERT_EQ(one[i].waypoints(), three[i].waypoints());
      if (!one[i].found() || i % 8 != 0) continue;
      ASSERT_TRUE(oracle.IsShortest(one[i], queries[i].from, queries[i].to));
    }
  }
}

Index Zoned(const Rect& bounds, const std::vector<Zone>& zones, const Model& model) {
  Map map(bounds);
  Ok(map.legend().AddZones(bounds, zones));
  return Ok(Index::Build(map, model));
}

TEST(GiantTerrain, HasTheLengthsOfClosedForms) {
  constexpr int32_t kFar = kMaxCoordinate;
  constexpr double kRoot = std::numbers::sqrt2;
  // Straight to a road, along it, and straight back. Only the cheap step onto it is diagonal.
  const Index road = Zoned(Rect::Open(), {{{-kFar, 1000, kFar, 1000}, 0.25}}, {Diagonal::kClear});
  const Path detour = Ok(PathFinder(road).Find({-kFar, 0}, {kFar, 0}));
  const double along = 2.0 * kFar;
  EXPECT_DOUBLE_EQ(detour.length(), 1999 + 0.25 * kRoot + 0.25 * (along - 1));
  // Straight across a dear band. All the slanting is done outside it.
  const Index band = Zoned(Rect::Open(), {{{-kFar, 1, kFar, 500'000'000}, 9}}, {Diagonal::kGraze});
  const Path across = Ok(PathFinder(band).Find({0, -kFar}, {300'000'000, kFar}));
  EXPECT_DOUBLE_EQ(across.length(), along + 8 * 5e8 + (kRoot - 1) * 3e8);
  EXPECT_EQ(across.waypoints().size(), 3);
  // A short way beside ground so dear that a step along it dwarfs the whole length.
  const Index cliff = Zoned(Rect::Open(), {{{-kFar, 1, kFar, kFar}, 1e30}}, {Diagonal::kSqueeze});
  const std::array<Point, 1> source = {{{5, -2}}};
  const Field inward = Ok(Field::Build(cliff, source, {Direction::kInward}));
  EXPECT_DOUBLE_EQ(inward.Read({5, 1}).length, 3);
  EXPECT_DOUBLE_EQ(inward.Read({-kFar, 3}).length, 2e30);
}

// Lengths are right if each is the best of its neighbours', which can be checked where they bend.
SOAK_TEST(GiantTerrain, HasLengthsThatFitTheirNeighbours) {
  Dice dice(Seed());
  for (int round = 0; round < 30; ++round) {
    const Scene scene = OpenScene(dice, kMaxCoordinate / 2, 40);
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Point source = dice.In(index.bounds());
    const Field field = Ok(Field::Build(index, {&source, 1}));
    for (const Zone& zone : *index.legend().zones) {
      const Point goal = {dice.OneIn(2) ? zone.rect.x1 : dice.In(zone.rect).x, zone.rect.y2};
      const Path path = Ok(PathFinder(index).Find(source, goal));
      ASSERT_TRUE(Agree(path.length(), field.Read(goal).length));
      if (!path.found()) continue;
      const Field inward = Ok(Field::Build(index, {&goal, 1}, {Direction::kInward}));
      ASSERT_TRUE(Agree(inward.Read(source).length, path.length()));
      const Point turn = path.waypoints()[dice.Between(0, std::ssize(path.waypoints()) - 1)];
      ASSERT_TRUE(Agree(field.Read(turn).length + inward.Read(turn).length, path.length()));

      Map small(Widen(Rect::OfCell(turn), 1, 1, index.bounds()));
      small.BlockAll(ObstaclesOf(scene.map));
      Ok(small.legend().AddZones(small.bounds(), *index.legend().zones));
      const Oracle oracle(small, scene.model);
      double best = turn == source ? 0 : INFINITY;
      for (const Point next : CellsOf(small.bounds())) {
        if (next != turn)
          best = std::min(best, field.Read(next).length + oracle.Distance(next, turn));
      }
      ASSERT_NEAR(field.Read(turn).length, best, best * 1e-12) << turn;
      if (&zone - index.legend().zones->data() > 6) break;
    }
  }
}

TEST(TerrainPaths, TurnOnceAcrossGroundOfOneCost) {
  // The zones part the ground into patches, but leave both ways with one turn open.
  std::vector<Zone> zones(20);
  for (int32_t i = 0; i < 20; ++i) zones[i] = {{10 * i + 3, 99, 10 * i + 7, 99}, 2};
  for (const Diagonal rule : kRules) {
    for (const DiagonalCost cost : {DiagonalCost::kSqrt2, DiagonalCost::kOne}) {
      const Index index = Zoned(Rect::OfSize(200, 100), zones, {rule, cost});
      for (const Method method : kTerrainMethods) {
        PathFinder finder(index, {method});
        EXPECT_EQ(Ok(finder.Find({1, 2}, {197, 90})).waypoints().size(), 3) << Name(method);
        EXPECT_EQ(Ok(finder.Find({190, 50}, {3, 50})).waypoints().size(), 2) << Name(method);
      }
    }
  }
}

Index Chequered(int32_t side, int32_t square) {
  std::vector<Zone> zones;
  for (const auto [x, y] : CellsOf(Rect::OfSize(side / square, side / square))) {
    const Rect rect = {x * square, y * square, (x + 1) * square - 1, (y + 1) * square - 1};
    if ((x + y) % 2 == 0) zones.push_back({rect, 2.0 + x * y % 5});
  }
  return Zoned(Rect::OfSize(side, side), zones, {Diagonal::kNever});
}

TEST(TerrainSearch, CostsWhatItExplores) {
  const Index index = Chequered(600, 10);
  for (const Method method : kTerrainMethods) {
    const std::unique_ptr<Searcher> searcher = Ok(MakeSearcher(index, method, 1 << 30));
    const std::unique_ptr<Search> search = searcher->NewSearch();
    Ok(search->Find({305, 315}, {315, 315}, /*with_waypoints=*/true));
    EXPECT_LT(search->work(), searcher->FloodWork() / 100) << Name(method);
  }
}

TEST(TerrainSearch, IsNotMisledByOneVeryCheapCell) {
  std::vector<int64_t> work;
  for (const double cost : {2.0, 1e-6}) {
    Map map = Chequered(3000, 50).ToMap();
    Ok(map.legend().AddZones(map.bounds(), {{{{9, 9, 9, 9}, cost}}}));
    const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
    const std::unique_ptr<Searcher> searcher = Ok(MakeSearcher(index, Method::kSparse, 1 << 30));
    const std::unique_ptr<Search> search = searcher->NewSearch();
    Ok(search->Find({1075, 1025}, {2075, 2025}, /*with_waypoints=*/false));
    work.push_back(search->work());
  }
  EXPECT_LT(work[1], 4 * work[0]);
}

TEST(TerrainSearch, TakesMemoryByTheRimOfARoundZoneAndNotItsArea) {
  for (const int32_t radius : {200, 2000}) {
    const Index index = Zoned(Rect::Open(), RowsOfDisc({0, 0}, radius, 3), {Diagonal::kClear});
    const Point source = {0, 5 - radius};
    const Field field =
        Ok(Field::Build(index, {&source, 1}, {.max_search_memory = int64_t{10'000} * radius}));
    EXPECT_DOUBLE_EQ(field.Read({0, 15 - radius}).length, 30);
  }
}

TEST(TerrainSearch, StopsAtTheMemoryLimitAndGoesOn) {
  const Index index = Chequered(600, 10);
  PathFinder finder(index, {.method = Method::kSparse, .max_search_memory = 50'000});
  EXPECT_THAT(ErrorOf(finder.Find({0, 0}, {599, 599})), HasSubstr("max_search_memory"));
  EXPECT_EQ(Ok(finder.Find({10, 0}, {15, 5})).length(), 10);
  const Point source = {0, 0};
  for (const Method method : kTerrainMethods) {
    EXPECT_THAT(
        ErrorOf(Field::Build(index, {&source, 1}, {.method = method, .max_search_memory = 50'000})),
        HasSubstr("max_search_memory"));
  }
}

TEST(TerrainSearch, StopsOnRequestAndGoesOn) {
  struct Stopper : Watcher {
    bool OnProgress(const char* stage, int64_t /*done*/, int64_t /*total*/) override {
      return std::string(stage) != "search";
    }
  };
  const Index index = Chequered(600, 10);
  for (const Method method : kTerrainMethods) {
    PathFinder finder(index, {method});
    {
      const Stopper stopper;
      EXPECT_TRUE(absl::IsCancelled(finder.Find({0, 0}, {599, 599}).status())) << Name(method);
    }
    EXPECT_EQ(Ok(finder.Find({10, 0}, {15, 5})).length(), 10);
  }
}

TEST(TerrainMethod, AnswersWheneverEitherCan) {
  std::vector<Zone> lattice;
  for (int32_t i = 0; i < 600; i += 10) {
    lattice.insert(lattice.end(), {{{i, 0, i, 599}, 2}, {{0, i, 599, i}, 3}});
  }
  const auto check = [](const Index& index, Method refused, int64_t max_bytes) {
    const Point from = {1, 1};
    const Point to = {25, 38};
    const Method other = refused == Method::kSparse ? Method::kDijkstra : Method::kSparse;
    ASSERT_EQ(Ok(ChooseMethod(index, Method::kAuto)), refused);
    const auto find = [&](Method method) -> absl::StatusOr<Way> {
      return Ok(MakeSearcher(index, method, max_bytes))->NewSearch()->Find(from, to, false);
    };
    EXPECT_TRUE(absl::IsResourceExhausted(find(refused).status()));
    EXPECT_EQ(Ok(find(Method::kAuto)).length, Ok(find(other)).length);
  };
  Map map(Rect::OfSize(600, 600));
  Ok(map.legend().AddZones(map.bounds(), lattice));
  check(Ok(Index::Build(map, {}, /*max_rooms=*/1000)), Method::kSparse, 1 << 30);
  check(Chequered(600, 10), Method::kDijkstra, 100'000);
}

TEST(TerrainMethod, TurnsToCellsWhenPatchesRunOutOfMemory) {
  const Index index = Chequered(300, 2);
  constexpr int64_t kBytes = 900'000;  // Just enough for cells.
  const Point from = {0, 0};
  const Point to = {299, 250};
  const auto path = [&](Method method) {
    return PathFinder(index, {.method = method, .max_search_memory = kBytes}).Find(from, to);
  };
  const auto field = [&](Method method) {
    return Field::Build(index, {&from, 1}, {.method = method, .max_search_memory = kBytes});
  };
  EXPECT_THAT(ErrorOf(path(Method::kSparse)), HasSubstr("max_search_memory"));
  EXPECT_THAT(ErrorOf(field(Method::kSparse)), HasSubstr("max_search_memory"));
  const double length = Ok(path(Method::kDijkstra)).length();
  EXPECT_EQ(Ok(path(Method::kAuto)).length(), length);
  EXPECT_EQ(Ok(field(Method::kAuto)).Read(to).length, length);
}

TEST(TerrainMethod, FollowsTheCounts) {
  EXPECT_EQ(Ok(ChooseMethod(Chequered(100, 2), Method::kAuto)), Method::kDijkstra);
  EXPECT_EQ(Ok(ChooseMethod(Chequered(1000, 100), Method::kAuto)), Method::kSparse);
  const Index giant = Chequered(100'000, 10'000);
  EXPECT_EQ(Ok(ChooseMethod(giant, Method::kAuto)), Method::kSparse);
  EXPECT_THAT(ErrorOf(ChooseMethod(giant, Method::kDijkstra)), HasSubstr("method=sparse"));
  EXPECT_THAT(ErrorOf(ChooseMethod(giant, Method::kBfs)), HasSubstr("terrain"));
}

}  // namespace
}  // namespace gridreach

#include <numbers>

#include "map/waypoints.h"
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
    ASSERT_EQ(path.found(), path.outcome() == Outcome::kReachable);
    ASSERT_TRUE(path.found() ? oracle.IsShortest(path, from, to)
                             : testing::AssertionResult(path.waypoints().empty() &&
                                                        std::isinf(path.length())));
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

SOAK_TEST(Sparse, AgreesWithDijkstra) {
  ForManyScenes({.side = 36, .movers = true},
                [](const Scene& scene, Dice& dice) { CheckPaths(scene, dice, Method::kSparse); });
}

SOAK_TEST(Sparse, AgreesWithDijkstraWhenStretched) {
  ForManyScenes({.side = 12}, [](const Scene& scene, Dice& dice) {
    const Stretch stretch(scene.map.bounds(), 12, dice);
    CheckPaths({stretch(scene.map), scene.model}, dice, Method::kSparse, 6);
  });
}

// Rows with many edges send to the far ones later, or never.
SOAK_TEST(Sparse, AgreesWithDijkstraOnLongRows) {
  Dice dice(Seed());
  for (int round = 0; round < 16; ++round) {
    Scene scene = {Map(Rect::OfSize(260, 24)),
                   {kRules.at(round % 4), static_cast<DiagonalCost>(round % 3 / 2)}};
    for (int32_t y = 1; y < 24; y += dice.Between(3, 5)) {
      for (int32_t x = 1; x < 260; x += dice.Between(2, 9))
        scene.map.Block(Rect{x, y, x + dice.Between(0, 3), y + dice.Between(0, 1)});
    }
    CheckPaths(scene, dice, Method::kSparse, 30);
    std::vector<double> lengths(scene.map.bounds().area());
    const std::vector<Point> sources = {dice.In(scene.map.bounds()), dice.In(scene.map.bounds())};
    Ok(Ok(Field::Build(Ok(Index::Build(scene.map, scene.model)), sources))
           .Fill(scene.map.bounds(), lengths));
    ASSERT_THAT(lengths, testing::Pointwise(testing::DoubleNear(1e-9),
                                            Oracle(scene.map, scene.model).Distances(sources)));
  }
}

// At this size there is no oracle, but the rooms and cones of a transposed map are quite different.
SOAK_TEST(Sparse, GivesOneLengthBothWaysAndTransposedOnGiantMaps) {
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

// Each odd row is walled but for one end cell, so the only path runs the whole width of each even
// row. The widths are spread over every scale, so lengths fall on both sides of what 64 bits hold.
SOAK_TEST(Sparse, GivesTheKnownLengthOfASerpentineAtEveryScale) {
  Dice dice(Seed());
  for (int round = 0; round < 200; ++round) {
    const int32_t width =
        round == 0
            ? 500'000'000
            : 3 + (dice.Between(0, 1'000'000'000) >> dice.Between(0, round % 2 == 0 ? 8 : 30));
    const int32_t walls = round == 0 ? 20 : 2 * dice.Between(1, 60);
    const Model model = round == 0
                            ? Model{Diagonal::kClear}
                            : Model{kRules.at(round % 4), static_cast<DiagonalCost>(round % 3 / 2)};
    Map map(Rect::OfSize(width, 2 * walls + 1));
    for (int32_t i = 0; i < walls; ++i)
      map.Block(Rect{i % 2, 2 * i + 1, width - 2 + i % 2, 2 * i + 1});
    Point goal = {0, 2 * walls};
    if (round > 0 && dice.OneIn(2)) {
      map = Transposed(map);
      goal = {goal.y, goal.x};
    }
    // Where corners may be cut, a diagonal saves a step into each gap, and out of all but the last.
    const int64_t slants = model.diagonal >= Diagonal::kGraze ? 2 * walls - 1 : 0;
    const int64_t straight = int64_t{walls} * (width + 1) - 2 * slants;
    const double length = static_cast<double>(straight) +
                          static_cast<double>(slants) *
                              (model.diagonal_cost == DiagonalCost::kOne ? 1 : std::numbers::sqrt2);

    SCOPED_TRACE(testing::Message()
                 << width << "x" << 2 * walls + 1 << " " << Name(model.diagonal));
    const Index index = Ok(Index::Build(map, model));
    const Path path = Ok(PathFinder(index).Find({0, 0}, goal));
    ASSERT_EQ(std::pair(path.straight(), path.diagonal()), std::pair(straight, slants));
    ASSERT_EQ(path.length(), length);
    ASSERT_EQ(Ok(PathBatch(index, {.waypoints = false}).Find({{{goal, {0, 0}}}}))[0].length(),
              length);
    ASSERT_EQ(Ok(Field::Build(index, {{{0, 0}}})).Read(goal).length, length);
  }
}

// A corridor down the side is far shorter than the serpentine, whose cost must not wrap below it.
SOAK_TEST(Sparse, TakesABypassBesideAGiantSerpentine) {
  Dice dice(Seed());
  for (int round = 0; round < 50; ++round) {
    const int32_t width = dice.Between(10'000'000, 1'000'000'000);
    const int32_t walls = 2 * dice.Between(2, 60);
    Map map(Rect::OfSize(width + 2, 2 * walls + 1));
    map.Block(Rect{width, 1, width, 2 * walls - 1});
    for (int32_t i = 0; i < walls; ++i)
      map.Block(Rect{i % 2, 2 * i + 1, width - 2 + i % 2, 2 * i + 1});
    const Path path =
        Ok(PathFinder(Ok(Index::Build(map, {Diagonal::kClear}))).Find({0, 0}, {0, 2 * walls}));
    ASSERT_EQ(path.length(), 2.0 * (width + 1) + 2 * walls) << width << " " << walls;
  }
}

// The length of the way by `corner`, if both its legs are clear.
std::optional<double> LengthBy(const Oracle& oracle, const Model& model, Query query,
                               Point corner) {
  double length = 0;
  for (const auto& [from, to] : {Query{query.from, corner}, Query{corner, query.to}}) {
    const Leg leg(from, to);
    if (leg.At(leg.steps) != to) return std::nullopt;
    for (int32_t t = 0; t < leg.steps; ++t) {
      if (!oracle.CanStep(leg.At(t), leg.At(t + 1))) return std::nullopt;
    }
    length += leg.steps * (leg.is_diagonal() && model.diagonal_cost == DiagonalCost::kSqrt2
                               ? std::numbers::sqrt2
                               : 1);
  }
  return length;
}

SOAK_TEST(Sparse, TurnsOnceWhereThatIsAsShort) {
  ForManyScenes({.side = 16}, [](const Scene& scene, Dice& dice) {
    const Oracle oracle(scene.map, scene.model);
    PathFinder finder(Ok(Index::Build(scene.map, scene.model)));
    for (int i = 0; i < 10; ++i) {
      const Query query = {dice.In(scene.map.bounds()), dice.In(scene.map.bounds())};
      const Path path = Ok(finder.Find(query.from, query.to));
      if (path.waypoints().size() <= 3) continue;
      for (const Point corner : CellsOf(scene.map.bounds())) {
        ASSERT_GT(LengthBy(oracle, scene.model, query, corner).value_or(INFINITY),
                  path.length() + 1e-9)
            << query << " by " << corner;
      }
    }
  });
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
  const Index index = Ok(Index::Build(Ok(Generate("scatter", {.width = 99, .height = 99}))));
  PathFinder finder(index, {.method = Method::kSparse, .max_search_memory = 5000});
  EXPECT_THAT(ErrorOf(finder.Find({0, 0}, {98, 98})), HasSubstr("max_search_memory"));
  EXPECT_EQ(Ok(finder.Find({0, 0}, {0, 0})).length(), 0);
}

SOAK_TEST(Dense, BfsAgreesWithDijkstra) {
  ForManyScenes({.movers = true}, [](Scene scene, Dice& dice) {
    scene.model.diagonal_cost = DiagonalCost::kOne;
    CheckPaths(scene, dice, Method::kBfs);
  });
}

SOAK_TEST(Dense, DijkstraAgreesWithThePlainOneWithAndWithoutTerrain) {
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

SOAK_TEST(Path, LeadsToTheNearestCellIfAsked) {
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

SOAK_TEST(Batch, AgreesWithSingleSearchesWhenItUsesLandmarks) {
  StageLog stages;
  ForManyScenes({.side = 70, .count = 200}, [](const Scene& scene, Dice& dice) {
    const Stretch stretch(scene.map.bounds(), dice.OneIn(2) ? 1 : 100'000, dice);
    const Map map = stretch(scene.map);
    const Index index = Ok(Index::Build(map, scene.model));
    const std::vector<Query> queries = RandomQueries(index.bounds(), 200, dice);
    const std::vector<Path> paths = Ok(PathBatch(index, {Method::kSparse}, 1).Find(queries));
    PathFinder finder(index);
    PathFinder measurer(index, {.waypoints = false});
    for (size_t i = 0; i < queries.size(); ++i) {
      const auto [from, to] = queries[i];
      const Path fresh = Ok(PathFinder(index).Find(from, to));
      ASSERT_EQ(paths[i].length(), fresh.length()) << queries[i];
      ASSERT_EQ(Ok(measurer.Find(from, to)).length(), fresh.length()) << queries[i];
      ASSERT_EQ(Ok(finder.Find(from, to)).waypoints(), fresh.waypoints()) << queries[i];
      ASSERT_TRUE(i % 50 != 0 || MissesObstacles(paths[i], map));
    }
  });
  EXPECT_GT(stages.count["landmarks"], 0);
}

// Caves and mazes have long chains that many paths share. A small limit makes it forget often.
SOAK_TEST(Sparse, GivesTheSamePathWhateverItRemembers) {
  Dice dice(Seed());
  for (int round = 0; round < 24; ++round) {
    const bool is_maze = round % 2 == 0;
    const Map map = Ok(
        Generate(is_maze ? "maze" : "caves",
                 {.width = 90, .height = 90, .count = is_maze ? 15 : 90, .seed = Seed() + round}));
    const Model model = {static_cast<Diagonal>(dice.Between(0, 3)),
                         static_cast<DiagonalCost>(dice.Between(0, 1))};
    const Index index = Ok(Index::Build(map, model));
    PathFinder finder(index, {.max_search_memory = dice.OneIn(2) ? 1 << 17 : 1 << 30});
    for (const auto& [from, to] : Ok(RandomPairs(index, 150, Seed()))) {
      ASSERT_EQ(Ok(finder.Find(from, to)).waypoints(),
                Ok(PathFinder(index).Find(from, to)).waypoints())
          << Query{from, to};
    }
  }
}

TEST(Batch, MakesNoLandmarksForOneHardQueryAmongEasyOnes) {
  const Map map = Ok(Generate("city", {.width = 4000, .height = 4000, .count = 40}));
  const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
  std::vector<Query> easy(40);
  for (int32_t i = 0; i < 40; ++i) easy[i] = {{i, 0}, {i + 1, 0}};
  StageLog stages;
  for (size_t hard = 0; hard < easy.size(); ++hard) {
    std::vector<Query> queries = easy;
    queries[hard] = {index.bounds().high(), index.bounds().low()};
    ASSERT_TRUE(std::ranges::all_of(Ok(PathBatch(index, {}, 1).Find(queries)), &Path::found));
  }
  EXPECT_EQ(stages.count["landmarks"], 0);
}

TEST(Threads, GiveTheSamePaths) {
  const Map map = Ok(Generate("scatter", {.width = 150, .height = 150, .count = 4000}));
  const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
  Dice dice(5);
  const std::vector<Query> queries = RandomQueries(index.bounds(), 2000, dice);
  StageLog stages;
  const std::vector<Path> one = Ok(PathBatch(index, {}, 1).Find(queries));
  const std::vector<Path> three = Ok(PathBatch(index, {}, 3).Find(queries));
  EXPECT_GT(stages.count["landmarks"], 0);
  for (size_t i = 0; i < queries.size(); ++i) ASSERT_EQ(one[i].waypoints(), three[i].waypoints());
}

}  // namespace
}  // namespace gridreach

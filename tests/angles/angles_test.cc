// Paths, fields and lines of sight at any angle.

#include <cmath>

#include "map/rects.h"
#include "paths/planner.h"
#include "support/files.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

Scene AtAnyAngle(Scene scene) {
  scene.model.diagonal = Diagonal::kAny;
  scene.model.diagonal_cost = DiagonalCost::kSqrt2;
  return scene;
}

// With no guides, and then with more and more of them.
void CheckEachStage(const Scene& scene, Dice& dice) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  const Point from = dice.In(index.bounds());
  if (!oracle.IsUsable(from)) return;
  const std::vector<double> expected = oracle.Distances({from});
  const std::unique_ptr<Searcher> searcher = Ok(MakeSearcher(index, Method::kAuto, 1 << 30));
  const std::unique_ptr<Search> search = searcher->NewSearch();
  for (const double floods : {0.0, 2.0, 20.0, 100.0, 1e6}) {
    Ok(searcher->Expect(floods * searcher->FloodWork(), from, 1));
    std::vector<Point> goals(40);
    for (Point& goal : goals) goal = dice.In(index.bounds());
    std::erase_if(goals,
                  [&](Point p) { return std::isinf(expected[CellNumber(index.bounds(), p)]); });
    const std::vector<Way> row = Ok(search->FindEach(from, goals, /*with_waypoints=*/true));
    for (size_t i = 0; i < goals.size(); ++i)
      ASSERT_NEAR(row[i].length.value(), expected[CellNumber(index.bounds(), goals[i])], 1e-9);
    if (!goals.empty()) {
      ASSERT_TRUE(
          oracle.IsShortest(Planner::PathOf(row.back(), *ViewOf(index), true), from, goals.back()));
    }
    for (int i = 0; i < 12; ++i) {
      Query ends = {from, dice.In(index.bounds())};
      const double length = expected[CellNumber(index.bounds(), ends.to)];
      if (std::isinf(length)) continue;
      if (dice.OneIn(2)) std::swap(ends.from, ends.to);
      const Way way = Ok(search->Find(ends.from, ends.to, /*with_waypoints=*/true));
      ASSERT_NEAR(way.length.value(), length, 1e-9) << ends << " after " << floods;
      if (i > 0) continue;
      ASSERT_TRUE(
          oracle.IsShortest(Planner::PathOf(way, *ViewOf(index), true), ends.from, ends.to));
    }
  }
}

SOAK_TEST(AnyAngle, AgreesWithAVisibilityGraphAtEveryStage) {
  StageLog stages;
  ForManyScenes({.side = 26, .movers = true, .count = 300},
                [](const Scene& scene, Dice& dice) { CheckEachStage(AtAnyAngle(scene), dice); });
  for (const char* stage : {"corner graph", "landmarks", "hubs"})
    EXPECT_GT(stages.count[stage], 0) << stage;
}

SOAK_TEST(AnyAngle, AgreesWithAVisibilityGraphWhenStretched) {
  ForManyScenes({.side = 10, .count = 200}, [](const Scene& scene, Dice& dice) {
    CheckEachStage(AtAnyAngle({Stretch(scene.map.bounds(), 7, dice)(scene.map)}), dice);
  });
}

// Ragged shores make long chains, with bays that turn round.
SOAK_TEST(AnyAngle, AgreesWithAVisibilityGraphInCavesAndMazes) {
  Dice dice(Seed());
  for (int round = 0; round < 12; ++round) {
    const GenerateOptions options = {
        .width = 40, .height = 70, .count = round % 2 == 0 ? 70 : 9, .seed = Seed() + round};
    const Map map = Ok(Generate(round % 2 == 0 ? "caves" : "maze", options));
    ASSERT_NO_FATAL_FAILURE(CheckEachStage(AtAnyAngle({map}), dice)) << round;
  }
}

void CheckAngleField(const Scene& scene, Dice& dice) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  std::vector<Point> sources(dice.OneIn(4) ? dice.Between(9, 40) : dice.Between(1, 3));
  for (Point& source : sources) source = dice.In(index.bounds());
  const double limit = dice.OneIn(3) ? dice.Between(0, 20) + 0.0123 : INFINITY;
  const Field field = Ok(Field::Build(index, sources, {.limit = limit}));
  const std::vector<double> expected = oracle.Distances(sources);
  const Rect window = dice.OneIn(3) ? dice.Obstacle(index.bounds()) : index.bounds();
  std::vector<double> filled(window.area());
  Ok(field.Fill(window, filled));
  for (const Point cell : CellsOf(window)) {
    const double length = expected[CellNumber(index.bounds(), cell)];
    const Reading reading = field.Read(cell);
    ASSERT_TRUE(Agree(reading.length, length <= limit ? length : INFINITY)) << cell;
    ASSERT_TRUE(Agree(filled[CellNumber(window, cell)], reading.length)) << cell;
    if (std::isinf(reading.length) || !dice.OneIn(static_cast<int32_t>(window.area()))) continue;
    ASSERT_TRUE(oracle.IsShortest(Ok(field.PathAt(cell)), sources[reading.source], cell));
  }
}

SOAK_TEST(AnyAngle, FieldsAgreeWithAVisibilityGraph) {
  ForManyScenes({.side = 26, .count = 200}, [](const Scene& scene, Dice& dice) {
    const bool is_small = scene.map.bounds().area() < 100;
    CheckAngleField(AtAnyAngle({Stretch(scene.map.bounds(), is_small ? 8 : 1, dice)(scene.map)}),
                    dice);
  });
}

// At this size there is no oracle, but the corners of a transposed map are found quite differently.
SOAK_TEST(AnyAngle, GivesOneLengthTransposedAndByAFieldAtTheCoordinateLimits) {
  ForManyScenes({.count = 200}, [](const Scene& scene, Dice& dice) {
    Map map(Rect::Open());
    const Stretch stretch(scene.map.bounds(), 40'000'000, dice);
    for (Rect rect : ObstaclesOf(stretch(scene.map))) {
      if (dice.OneIn(30)) rect.x1 = -kMaxCoordinate + dice.Between(0, 1);
      if (dice.OneIn(30)) rect.y2 = kMaxCoordinate - dice.Between(0, 1);
      map.Block(rect);
    }
    const Index index = Ok(Index::Build(map, {Diagonal::kAny}));
    PathFinder finder(index);
    PathFinder turned(Ok(Index::Build(Transposed(map), {Diagonal::kAny})));
    const Point a = dice.OneIn(2) ? Point{-kMaxCoordinate, kMaxCoordinate} : dice.In(map.bounds());
    const Field field = Ok(Field::Build(index, {&a, 1}));
    for (int i = 0; i < 8; ++i) {
      const Point b =
          i == 0 ? Point{kMaxCoordinate, -kMaxCoordinate} : dice.In(stretch(scene.map.bounds()));
      const Path path = Ok(finder.Find(a, b));
      if (!path.found()) continue;
      ASSERT_NEAR(Ok(turned.Find({b.y, b.x}, {a.y, a.x})).length(), path.length(),
                  1e-12 * path.length());
      ASSERT_NEAR(field.Read(b).length, path.length(), 1e-12 * path.length());
      for (size_t k = 1; k < path.waypoints().size(); ++k)
        ASSERT_EQ(index.Visible(path.waypoints()[k - 1], path.waypoints()[k]), Outcome::kReachable);
    }
  });
}

TEST(AnyAngle, TellsACornerFromAMissByABillionthOfACell) {
  constexpr int32_t kFar = 1'000'000'000;
  // The leg passes the corner at kFar - 1, kFar - 2 on the side of one obstacle, and not the other.
  for (const int32_t side : {1, -1}) {
    Map map(Rect::Open());
    map.Block({kFar - 1 + side, kFar - 2 - side});
    const Index index = Ok(Index::Build(map, {Diagonal::kAny}));
    const Point goal = {kFar, kFar - 1};
    EXPECT_EQ(index.Visible({0, 0}, goal), side > 0 ? Outcome::kReachable : Outcome::kUnreachable);
  }
}

SOAK_TEST(Sight, AgreesWithTryingEveryCellInBitsAndInLists) {
  ForManyScenes({.side = 40, .count = 150}, [](const Scene& scene, Dice& dice) {
    Map map(Rect::OfSize(dice.Between(1, 150), dice.Between(1, 40)));
    for (int i = dice.Between(0, 12); i > 0; --i) map.Block(dice.In(map.bounds()));
    std::vector<uint8_t> mask(map.bounds().area());
    Ok(map.ToMask(map.bounds(), mask));
    const Oracle oracle(map);
    std::vector<Query> queries(dice.OneIn(10) ? 600 : 40);
    for (Query& query : queries) query = {dice.Near(map.bounds()), dice.Near(map.bounds())};
    for (const Map& form :
         {map, Ok(Map::FromMask(mask, map.bounds().width(), map.bounds().height()))}) {
      std::vector<Outcome> outcomes(queries.size());
      Ok(Ok(Index::Build(form, {scene.model.diagonal})).Visible(queries, outcomes));
      for (size_t i = 0; const auto& [from, to] : queries) {
        const Outcome ends = std::min(oracle.Reach(from, to), Outcome::kUnreachable);
        const bool sees = ends == Outcome::kUnreachable && oracle.Sees(from, to);
        ASSERT_EQ(outcomes[i++], sees ? Outcome::kReachable : ends) << Query{from, to};
      }
    }
  });
}

// Whether hubs repay is judged at the speed that landmarks give.
TEST(AnyAngle, MakesHubsOnlyForABatchThatStillNeedsThem) {
  const Map map = Ok(Generate("scatter", {.width = 120, .height = 120, .count = 700}));
  for (const int count : {400, 40'000}) {
    const Index index = Ok(Index::Build(map, {Diagonal::kAny}));
    StageLog stages;
    Ok(PathBatch(index, {.waypoints = false}).Find(Ok(RandomPairs(index, count))));
    EXPECT_EQ(stages.count["landmarks"], 1);
    EXPECT_EQ(stages.count["hubs"], count > 400 ? 1 : 0);
  }
}

class SavedAngles : public FileTest {};

TEST_F(SavedAngles, KeepTheirHubs) {
  const Index index =
      Ok(Index::Build(Ok(Generate("caves", {.width = 200, .height = 200})), {Diagonal::kAny}));
  const std::vector<Query> queries = Ok(RandomPairs(index, 50));
  const std::vector<Path> expected = Ok(PathBatch(index).Find(queries));
  Ok(SaveIndex(index, PathOf("caves.gri")));
  StageLog stages;
  const std::vector<Path> paths = Ok(PathBatch(Ok(OpenIndex(PathOf("caves.gri")))).Find(queries));
  for (size_t i = 0; i < paths.size(); ++i)
    EXPECT_TRUE(Agree(paths[i].length(), expected[i].length()));
  for (const char* stage : {"path graph", "corner graph", "hubs"})
    EXPECT_EQ(stages.count[stage], 0);
}

TEST_F(SavedAngles, KeepTheirLandmarksWhereHubsWouldNotPay) {
  Map map = Ok(Generate("scatter", {.width = 620, .height = 620, .count = 40'000}));
  map.Block({0, 300, 500, 300});  // Among specks alone, landmarks would not pay either.
  const Index index = Ok(Index::Build(map, {Diagonal::kAny}));
  StageLog stages;
  Ok(SaveIndex(index, PathOf("noise.gri")));
  const std::vector<Query> queries = Ok(RandomPairs(index, 200));
  const std::vector<Path> expected = Ok(PathBatch(index).Find(queries));
  const std::vector<Path> paths = Ok(PathBatch(Ok(OpenIndex(PathOf("noise.gri")))).Find(queries));
  for (size_t i = 0; i < paths.size(); ++i) EXPECT_EQ(paths[i].length(), expected[i].length());
  EXPECT_EQ(stages.count["landmarks"], 1);
  EXPECT_EQ(stages.count["hubs"], 0);
}

}  // namespace
}  // namespace gridreach

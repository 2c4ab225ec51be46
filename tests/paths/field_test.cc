#include <numbers>

#include "map/rects.h"
#include "paths/flood/patch_distances.h"
#include "reach/index_data.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// A few or a crowd: at random, or along a line. Some may be rectangles, and reach outside.
std::vector<Rect> PickSources(const Rect& bounds, Dice& dice) {
  std::vector<Rect> sources(dice.OneIn(2) ? dice.Between(0, 40 << dice.Between(0, 2))
                                          : dice.Between(1, 3));
  const int kind = dice.Between(0, 3);
  const Point step = dice.In({-2, -2, 2, 2});
  Point on_line = dice.In(bounds);
  for (Rect& source : sources) {
    on_line = {on_line.x + step.x, on_line.y + step.y};
    source = Rect::OfCell(kind == 0 ? on_line : dice.Near(bounds));
    if (kind == 1 && dice.OneIn(2)) source = dice.Obstacle(Widen(bounds, 1, 1, Rect::Open()));
  }
  if (!sources.empty() && dice.OneIn(3)) sources.push_back(sources[0]);
  return sources;
}

void CheckField(const Scene& scene, Dice& dice) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  const std::vector<Rect> rects = PickSources(index.bounds(), dice);
  const std::vector<Point> sources = CellsOfAll(rects);
  const double limit = dice.OneIn(2) ? INFINITY : dice.Between(0, 24) / 2.0;
  const Direction direction = dice.OneIn(2) ? Direction::kOutward : Direction::kInward;
  const Field field = Ok(Field::FromRects(index, rects, {direction, limit}));

  const std::vector<Point> cells = CellsOf(index.bounds());
  const std::vector<double> expected = oracle.Distances(sources, direction);
  std::vector<Reading> readings(cells.size());
  Ok(field.Read(cells, readings));
  for (size_t i = 0; i < cells.size(); ++i) {
    const auto query_for = [&](Point source) {
      return direction == Direction::kOutward ? Query{source, cells[i]} : Query{cells[i], source};
    };
    Outcome outcome = Outcome::kStartOutside;
    for (const Point source : sources)
      outcome = std::max(outcome, oracle.Reach(query_for(source).from, query_for(source).to));
    if (outcome == Outcome::kReachable && expected[i] > limit + 1e-9) outcome = Outcome::kTooFar;
    ASSERT_TRUE(sources.empty() ? readings[i].outcome < Outcome::kReachable
                                : readings[i].outcome == outcome)
        << cells[i];
    if (outcome != Outcome::kReachable) continue;
    ASSERT_NEAR(readings[i].length, expected[i], 1e-9) << cells[i];
    if (!dice.OneIn(static_cast<int32_t>(cells.size() / 8 + 1))) continue;
    ASSERT_TRUE(oracle.IsFieldPath(Ok(field.PathAt(cells[i])), rects.at(readings[i].source),
                                   cells[i], direction, expected[i]));
  }

  const Rect window = dice.OneIn(2)
                          ? index.bounds()
                          : Rect::OfCorners(dice.In(index.bounds()), dice.In(index.bounds()));
  std::vector<double> lengths(window.area());
  Ok(field.Fill(window, lengths));
  for (size_t i = 0; const Point cell : CellsOf(window))
    ASSERT_EQ(lengths[i++], field.Read(cell).length) << cell;
}

SOAK_TEST(Field, AgreesWithDijkstra) { ForManyScenes({.side = 40, .movers = true}, CheckField); }

SOAK_TEST(Field, AgreesWithDijkstraWhenStretched) {
  ForManyScenes({.side = 10, .count = 200}, [](const Scene& scene, Dice& dice) {
    CheckField({Stretch(scene.map.bounds(), 10, dice)(scene.map), scene.model}, dice);
  });
}

SOAK_TEST(Field, AgreesWithSingleSearchesOnGiantMaps) {
  ForManyScenes({.count = 200}, [](const Scene& scene, Dice& dice) {
    const Stretch stretch(scene.map.bounds(), 40'000'000 >> dice.Between(0, 12), dice);
    const Index index = Ok(Index::Build(stretch(scene.map), scene.model));
    std::vector<Point> goals(dice.Between(1, dice.OneIn(8) ? 80 : 20));
    for (Point& goal : goals) goal = dice.In(index.bounds());
    const Field field = Ok(Field::Build(index, goals, {Direction::kInward}));
    PathFinder finder(index);
    for (int i = 0; i < 4; ++i) {
      const Point from = dice.In(index.bounds());
      double least = INFINITY;
      for (const Point goal : goals) least = std::min(least, Ok(finder.Find(from, goal)).length());
      ASSERT_EQ(field.Read(from).length, least);
      ASSERT_EQ(Ok(field.PathAt(from)).length(), least);
      ASSERT_EQ(Ok(finder.FindClosest(from, goals)).length(), least);
    }
  });
}

// A small crowd on a map of many rooms floods the core.
SOAK_TEST(Field, IsTheSameOnTheCoreAndOnPatches) {
  Dice dice(Seed());
  const Map map = Ok(Generate("coast", {.width = 1100, .height = 1100, .seed = Seed()}));
  const Model model = {Diagonal(dice.Between(0, 3)), DiagonalCost(dice.Between(0, 1))};
  const Index index = Ok(Index::Build(map, model));
  std::vector<Point> sources;
  for (const Query& pair : Ok(RandomPairs(index, 40, Seed()))) sources.push_back(pair.from);
  const StageLog stages;
  const Field on_core = Ok(Field::Build(index, sources));
  ASSERT_FALSE(stages.count.contains("patches"));
  const auto on_patches = Ok(FloodPatches(IndexData::Of(index), {RectsOfCells(sources)},
                                          Direction::kOutward, INFINITY, kDefaultMaxSearchMemory));
  std::vector<double> expected(map.bounds().area());
  std::vector<double> lengths(expected.size());
  Ok(on_core.Fill(map.bounds(), expected));
  Ok(on_patches->Fill(map.bounds(), lengths));
  ASSERT_TRUE(lengths == expected);
  for (const Query& pair : Ok(RandomPairs(index, 500, Seed() + 1))) {
    Distances::Nearest nearest;
    on_patches->Find({&pair.to, 1}, {&nearest, 1});
    ASSERT_EQ(nearest.source, on_core.Read(pair.to).source) << pair.to;
  }
}

// The array is of several tiles.
SOAK_TEST(Field, FromACrowdOnOpenGroundTakesLittleMemory) {
  Dice dice(Seed());
  Map map(Rect::OfSize(100'000, 100'000));
  const bool has_zone = dice.OneIn(2);
  if (has_zone) Ok(map.legend().AddZones(map.bounds(), {{{map.bounds(), 2}}}));
  const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
  std::vector<Point> sources(50'000);
  for (Point& source : sources) source = dice.In(map.bounds());
  const Field field = Ok(Field::Build(index, sources, {.max_search_memory = 16 << 20}));
  const Rect window = {500, 500, 2600, 1530};
  std::vector<double> lengths(window.area());
  Ok(field.Fill(window, lengths));
  for (int i = 0; i < 40; ++i) {
    const Point cell = dice.In(window);
    const auto open_way = [&](Point source) {
      const auto [few, many] =
          std::minmax({std::abs(cell.x - source.x), std::abs(cell.y - source.y)});
      return (has_zone ? 2 : 1) * (many - few + few * std::numbers::sqrt2);
    };
    const Reading reading = field.Read(cell);
    ASSERT_NEAR(reading.length, open_way(std::ranges::min(sources, {}, open_way)), 1e-9);
    ASSERT_NEAR(reading.length, open_way(sources.at(reading.source)), 1e-9);
    ASSERT_NEAR(reading.length, lengths[CellNumber(window, cell)], 1e-9);
  }
  EXPECT_THAT(ErrorOf(Field::Build(index, sources, {.max_search_memory = 1 << 20})),
              HasSubstr("max_search_memory"));
}

TEST(Field, FromAGiantRectangleCostsNothingForItsSize) {
  constexpr int32_t kFar = 500'000'000;
  Map map(Rect::Open());
  map.Block(Rect{-kMaxCoordinate, 0, kMaxCoordinate, 0});
  map.Block(Rect{kFar + 5, 1, kFar + 5, 10});
  const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
  const std::vector<Rect> sources = {{0, 0, 9, 0}, {-kFar, -kFar, kFar, kFar}};
  const Field field = Ok(Field::FromRects(index, sources, {.max_search_memory = 1 << 16}));
  EXPECT_THAT(field.unusable_sources(), testing::ElementsAre(0));
  EXPECT_EQ(field.Read({7, 7}).length, 0);
  EXPECT_EQ(field.Read({7, -2 * kFar}).length, kFar);
  EXPECT_EQ(field.Read({2 * kFar, 2 * kFar}).length, kFar * std::numbers::sqrt2);
  const Path round_the_wall = Ok(field.PathAt({kFar + 6, 1}));
  EXPECT_EQ(round_the_wall.length(), 16);
  EXPECT_EQ(round_the_wall.choice(), 1);
  EXPECT_THAT(ErrorOf(Field::FromRects(index, {{{1, 0, 0, 0}}})), HasSubstr("no cells"));
}

TEST(Field, WithALimitLeavesTheRestOfAGiantMapAlone) {
  const Index index = Ok(Index::Build(Ok(Generate("blocks", {.count = 5000}))));
  const StageLog whole;
  const Field field = Ok(Field::Build(index, {{{0, 0}}}, {.limit = 200}));
  EXPECT_EQ(field.Read({0, 0}).length, 0);
  EXPECT_EQ(field.Read(index.bounds().high()).outcome, Outcome::kTooFar);
  EXPECT_FALSE(whole.count.contains("obstacle tree"));
  EXPECT_THAT(ErrorOf(Field::Build(index, {}, {.limit = -1})), HasSubstr("`limit`"));
}

// The sources' hull is the whole map at once, but the obstacles between them count too.
TEST(Field, WithALimitSeesEveryObstacleThatCheapGroundBringsInReach) {
  Map map(Rect::OfSize(101, 1));
  map.Block(Point{40, 0});
  Ok(map.legend().AddZones(map.bounds(), {{{map.bounds(), 0.125}}}));
  const Field field = Ok(Ok(LiveIndex::Build(map)).BuildField({{{0, 0}, {100, 0}}}, {.limit = 10}));
  EXPECT_EQ(field.Read({41, 0}).length, 59 * 0.125);
}

TEST(Threads, ShareAFieldAndABatchNoticesASharedEnd) {
  const Map map = Ok(Generate("scatter", {.width = 150, .height = 150, .count = 4000}));
  const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
  const std::vector<Point> cells = CellsOf(index.bounds());
  std::vector<Reading> readings(cells.size());
  Ok(Ok(Field::Build(index, {{{0, 0}}})).Read(cells, readings, 3));
  std::vector<Query> queries;
  queries.reserve(cells.size());
  for (const Point cell : cells) queries.push_back({cell, {0, 0}});
  StageLog stages;
  const std::vector<Path> paths = Ok(PathBatch(index, {}, 3).Find(queries));
  EXPECT_EQ(stages.count["shared ends"], 1);
  for (size_t i = 0; i < cells.size(); ++i) ASSERT_EQ(paths[i].length(), readings[i].length);
}

}  // namespace
}  // namespace gridreach

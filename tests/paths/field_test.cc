#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

void CheckField(const Scene& scene, Dice& dice) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const Oracle oracle(scene.map, scene.model);
  std::vector<Point> sources(dice.OneIn(3) ? dice.Between(0, 40) : dice.Between(1, 3));
  for (Point& source : sources) source = dice.Near(index.bounds());
  if (!sources.empty() && dice.OneIn(3)) sources.push_back(sources[0]);
  const double limit = dice.OneIn(2) ? INFINITY : dice.Between(0, 24) / 2.0;
  const Direction direction = dice.OneIn(2) ? Direction::kOutward : Direction::kInward;
  const Field field = Ok(Field::Build(index, sources, {direction, limit}));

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
    const Query query = query_for(sources.at(readings[i].source));
    ASSERT_TRUE(oracle.IsShortest(Ok(field.PathAt(cells[i])), query.from, query.to));
    ASSERT_NEAR(oracle.Distance(query.from, query.to), expected[i], 1e-9);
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
    std::vector<Point> goals(dice.Between(1, 20));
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

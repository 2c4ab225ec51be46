// Whole random requests on small globes, with every feature crossed with the others.

#include <cmath>

#include "support/globe_oracle.h"
#include "support/oracle.h"
#include "support/scenes.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

// A whole world, a band round it, or a part; with or without its poles.
Map EmptyWorld(Dice& dice) {
  const int32_t turn = dice.Between(4, 22);
  const double resolution = 360.0 / turn;
  const double south = dice.OneIn(2) ? -90 : -90 + dice.Between(1, 900) / 10.1;
  const auto rows = static_cast<int32_t>(std::ceil((90 - south) / resolution - 0.501));
  Map map(Rect::OfSize(dice.OneIn(3) ? dice.Between(1, turn - 1) : turn,
                       dice.OneIn(3) ? dice.Between(1, rows) : rows));
  map.legend().frame = Frame{resolution, {-180, south}, 0, Surface::kGlobe};
  return map;
}

class GlobeExaminer {
 public:
  explicit GlobeExaminer(Dice& dice) : dice_(dice), live_(EditedWorld(dice)), index_(Reopened()) {}

  void AskAll() {
    SCOPED_TRACE(testing::Message()
                 << PictureOf(index_.ToMap()) << " " << Name(index_.model().diagonal) << " radius "
                 << index_.model().radius << " resolution " << index_.legend().frame->resolution
                 << " south " << index_.legend().frame->origin.y);
    AskRegions();
    for (int i = 0; i < 8 && !testing::Test::HasFailure(); ++i) AskPath();
    AskBatch();
    AskField();
    AskSnaps();
    AskFieldSnaps();
  }

 private:
  static LiveIndex EditedWorld(Dice& dice) {
    Map map = EmptyWorld(dice);
    const Rect bounds = map.bounds();
    for (int i = dice.Between(0, static_cast<int32_t>(bounds.area() / 5)); i > 0; --i)
      map.BlockAll({{dice.OneIn(8) ? dice.Obstacle(bounds) : Rect::OfCell(dice.In(bounds))}});
    const Model model = {.diagonal = dice.OneIn(2) ? Diagonal::kAny : kRules.at(dice.Between(0, 3)),
                         .radius = dice.OneIn(4) ? dice.Between(1, 150) / 100.7 : 0,
                         .step_cost = static_cast<StepCost>(dice.Between(0, 1))};
    if (dice.OneIn(3)) Ok(map.AddLinks(PickLinks(map, bounds, dice.Between(1, 10), dice)));
    LiveIndex live = Ok(LiveIndex::Build(map, model));
    for (int i = dice.Between(0, 3); i > 0; --i) {
      Ok(live.Mark());
      Ok(dice.OneIn(2) ? live.Block(dice.Obstacle(bounds)) : live.Clear(dice.Obstacle(bounds)));
      if (model.diagonal != Diagonal::kAny && dice.OneIn(2))
        Ok(live.AddZones({{{dice.Obstacle(bounds), dice.Between(1, 12) / 4.0}}}));
      if (dice.OneIn(3)) Ok(live.Undo());
    }
    return live;
  }

  Index Reopened() {
    const Index index = Ok(live_.Snapshot());
    return dice_.OneIn(2) ? index : Ok(DecodeIndex(EncodeIndex(index)));
  }

  Point Pick() { return dice_.In(index_.bounds()); }

  void AskRegions() {
    const std::vector<Point> cells = CellsOf(index_.bounds());
    std::vector<int32_t> labels(cells.size());
    Ok(index_.Labels(index_.bounds(), labels));
    ASSERT_THAT(Ok(index_.RegionIds(cells)), testing::ElementsAreArray(labels));
    for (size_t i = 0; i < cells.size(); ++i) {
      ASSERT_EQ(labels[i] >= 0, oracle_.IsUsable(cells[i])) << cells[i];
      if (labels[i] < 0) continue;
      const auto is_joined = [&](Point to) { return oracle_.IsJoinedOnFoot(cells[i], to); };
      const Region region = Ok(index_.Regions())[labels[i]];
      ASSERT_EQ(region.cells, std::ranges::count_if(cells, is_joined));
      ASSERT_EQ(region.sample, *std::ranges::find_if(cells, is_joined));
    }
  }

  void CheckWay(const Path& path, Point from, Point to) const {
    ASSERT_TRUE(Agree(path.length(), oracle_.Distance(from, to))) << Query{from, to};
    if (!path.found()) return;
    const std::vector<Point>& turns = path.waypoints();
    ASSERT_EQ((Query{turns.front(), turns.back()}), (Query{from, to}));
    double by_links = 0;
    for (const LinkTaken& taken : path.links()) {
      const Link& link = *index_.legend().FindLink(taken.link);
      const Query ends = {turns.at(taken.waypoint), turns.at(taken.waypoint + 1)};
      ASSERT_TRUE(ends == (Query{link.from, link.to}) ||
                  (!link.one_way && ends == Query{link.to, link.from}));
      by_links += link.cost;
    }
    const std::vector<std::span<const Point>> walks = path.Walks();
    double by_legs = by_links;
    for (const std::span<const Point> walk : walks) {
      for (size_t i = 1; i < walk.size() && !path.has_steps(); ++i) {
        ASSERT_TRUE(oracle_.Sees(walk[i - 1], walk[i])) << Query{walk[i - 1], walk[i]};
        by_legs += oracle_.Arc(walk[i - 1], walk[i]);
      }
    }
    double by_steps = by_links;
    Point last = from;
    auto walk = walks.begin();
    path.ForEachCell([&](Point cell) {
      const Diagonal rule = path.has_steps() ? index_.model().diagonal : Diagonal::kClear;
      if (last == walk->back() && walk + 1 != walks.end() && cell == walk[1].front())
        last = (++walk)->front();
      by_steps += oracle_.CostOfStep(std::exchange(last, cell), cell, rule);
      return true;
    });
    ASSERT_EQ(last, to);
    ASSERT_TRUE(std::isfinite(by_steps)) << Query{from, to};
    ASSERT_TRUE(Agree(path.has_steps() ? by_steps : by_legs, path.length()));
  }

  void AskPath() {
    const Point from = Pick();
    std::vector<Point> goals(dice_.OneIn(2) ? 1 : 3);
    for (Point& goal : goals) goal = Pick();
    if (oracle_.IsUsable(from) && oracle_.IsUsable(goals[0])) {
      ASSERT_EQ(index_.Visible(from, goals[0]) == Outcome::kReachable, oracle_.Sees(from, goals[0]))
          << Query{from, goals[0]};
    }
    const PathOptions options = {.nearest = dice_.OneIn(2)};
    const Path path = Ok(dice_.OneIn(2) ? live_.FindBetween({&from, 1}, goals, options)
                                        : PathFinder(index_, options).FindClosest(from, goals));
    const Point chosen = goals.at(path.choice());
    CheckWay(path, from, path.nearest().value_or(chosen));
    for (const Point goal : goals) {
      ASSERT_LE(path.length(), oracle_.Distance(from, goal) * (1 + 1e-9));
      for (const Point cell : path.nearest() ? CellsOf(index_.bounds()) : std::vector<Point>()) {
        if (std::isinf(oracle_.Distance(from, cell))) continue;
        ASSERT_LE(oracle_.Arc(*path.nearest(), chosen), oracle_.Arc(cell, goal) + 1e-9);
      }
    }
  }

  void AskBatch() {
    const Point hub = Pick();
    std::vector<Query> queries(dice_.OneIn(4) ? 2000 : 40);
    for (Query& query : queries) query = {dice_.OneIn(2) ? hub : Pick(), Pick()};
    const std::vector<Path> paths = Ok(PathBatch(index_, {}, dice_.Between(1, 2)).Find(queries));
    for (size_t i = 0; i < 40 && !testing::Test::HasFailure(); ++i)
      CheckWay(paths[i], queries[i].from, queries[i].to);
  }

  void AskField() {
    const std::vector<Point> sources = {Pick(), Pick()};
    const bool outward = dice_.OneIn(2);
    const double limit = dice_.OneIn(2) ? INFINITY : dice_.Between(0, 8) + 0.0123;
    const Field field = Ok(
        Field::Build(index_, sources, {outward ? Direction::kOutward : Direction::kInward, limit}));
    std::vector<double> filled(index_.bounds().area());
    Ok(field.Fill(index_.bounds(), filled));
    for (size_t i = 0; const Point cell : CellsOf(index_.bounds())) {
      double length = INFINITY;
      for (const Point source : sources) {
        const double own =
            outward ? oracle_.Distance(source, cell) : oracle_.Distance(cell, source);
        if (own <= limit) length = std::min(length, own);
      }
      ASSERT_TRUE(Agree(field.Read(cell).length, length)) << cell;
      ASSERT_TRUE(Agree(filled[i++], length)) << cell;
      if (std::isinf(length) || !dice_.OneIn(20)) continue;
      const Point source = sources.at(field.Read(cell).source);
      CheckWay(Ok(field.PathAt(cell)), outward ? source : cell, outward ? cell : source);
    }
  }

  double PickSnap() { return dice_.OneIn(5) ? INFINITY : dice_.Between(1, 50) / 9.71; }

  // The shortest move within `snap` to a cell that suits, or infinity.
  double LeastMove(Point from, double snap, const auto& suits) const {
    double least = INFINITY;
    for (const Point cell : CellsOf(index_.bounds())) {
      const double move = oracle_.Arc(from, cell);
      if (move <= snap && move < least && oracle_.IsUsable(cell) && suits(cell)) least = move;
    }
    return least;
  }

  // Ties are a matter of rounding here, so only the sum of the moves is compared.
  void AskSnaps() {
    const double snap = PickSnap();
    Snapper snapper = dice_.OneIn(2) ? live_.NewSnapper(snap) : Snapper(index_, snap);
    const Point from = Pick();
    for (const Point to : {Pick(), Pick(), Pick()}) {
      double least = INFINITY;
      for (const Point start : CellsOf(index_.bounds())) {
        if (!oracle_.IsUsable(start) || oracle_.Arc(from, start) > snap) continue;
        const auto is_joined = [&](Point cell) {
          return std::isfinite(oracle_.Distance(start, cell));
        };
        least = std::min(least, oracle_.Arc(from, start) + LeastMove(to, snap, is_joined));
      }
      const Query moved = Ok(snapper.Snap({from, to}));
      if (std::isinf(least)) {
        ASSERT_EQ(moved, (Query{from, to}));
        continue;
      }
      const double first = oracle_.Arc(from, moved.from);
      const double second = oracle_.Arc(to, moved.to);
      ASSERT_TRUE(std::isfinite(oracle_.Distance(moved.from, moved.to))) << moved;
      ASSERT_LE(std::max(first, second), snap) << moved;
      ASSERT_NEAR(first + second, least, 1e-9) << Query{from, to} << " went to " << moved;
    }
  }

  void AskFieldSnaps() {
    const FieldOptions options = {.limit = dice_.OneIn(3) ? INFINITY : dice_.Between(0, 5) + 0.0123,
                                  .snap = PickSnap()};
    const auto check = [&](Point given, Point moved, const auto& suits) {
      const double least = LeastMove(given, options.snap, suits);
      ASSERT_TRUE(std::isinf(least) ? moved == given : oracle_.IsUsable(moved) && suits(moved));
      ASSERT_NEAR(oracle_.Arc(given, moved), std::isinf(least) ? 0 : least, 1e-9) << given;
    };
    const Point source = Pick();
    const Field field = Ok(live_.BuildField({&source, 1}, options));
    check(source, field.sources()[0], [](Point) { return true; });
    for (const Point given : {Pick(), Pick(), Pick(), Pick()}) {
      Point moved = given;
      Ok(field.Snap({&moved, 1}));
      check(given, moved, [&](Point cell) {
        const double length = oracle_.Distance(field.sources()[0], cell);
        return std::isfinite(length) && length <= options.limit;
      });
    }
  }

  Dice& dice_;
  LiveIndex live_;
  const Index index_;
  const GlobeOracle oracle_{index_.ToMap(), index_.model()};
};

// Its walls are long, and a row lies on the equator, so that many paths follow that for over half a
// turn.
Map WorldOfCanals(Dice& dice) {
  const int32_t turn = dice.Between(4, 16);
  const double resolution = 360.0 / turn;
  const int32_t south = dice.Between(0, (turn - 2) / 4);
  Map map(Rect::OfSize(turn - dice.Between(0, 1), south + 1 + dice.Between(0, (turn - 2) / 4)));
  map.legend().frame = Frame{resolution, {-180, -(south + 0.5) * resolution}, 0, Surface::kGlobe};
  for (int i = dice.Between(0, 6); i > 0; --i) {
    const Point end = dice.In(map.bounds());
    map.Block({end.x, end.y, end.y == south ? end.x : dice.In(map.bounds()).x, end.y});
  }
  return map;
}

SOAK_TEST(GlobeRequests, FollowTheEquatorAnyDistance) {
  Dice dice(Seed());
  for (int i = 0; i < 200; ++i) {
    const Map map = WorldOfCanals(dice);
    SCOPED_TRACE(testing::Message() << PictureOf(map) << " south " << map.legend().frame->origin.y
                                    << " resolution " << map.legend().frame->resolution);
    const Index index = Ok(Index::Build(map, {Diagonal::kAny}));
    const GlobeOracle oracle(map, index.model());
    PathFinder finder(index);
    const Point from = dice.In(map.bounds());
    const Field field = Ok(Field::Build(index, {&from, 1}));
    for (const Point to : CellsOf(map.bounds())) {
      const double length = oracle.Distance(from, to);
      ASSERT_TRUE(Agree(Ok(finder.Find(from, to)).length(), length)) << Query{from, to};
      ASSERT_TRUE(Agree(Ok(finder.Find(to, from)).length(), length)) << Query{to, from};
      ASSERT_TRUE(Agree(field.Read(to).length, length)) << Query{from, to};
    }
  }
}

// With the equator shut, the way is a tilted circle that touches two corners.
TEST(GlobeRequests, JoinAntipodesPastCornersInLine) {
  for (const char* picture : {"########/.#...#../........", "......../.#...#../########"}) {
    Map map = MapOf(picture);
    map.legend().frame = Frame{45, {-180, -67.5}, 0, Surface::kGlobe};
    PathFinder finder(Ok(Index::Build(map, {Diagonal::kAny})));
    EXPECT_NEAR(Ok(finder.Find({3, 1}, {7, 1})).length(), 4, 1e-9) << picture;
    EXPECT_NEAR(Ok(finder.Find({7, 1}, {3, 1})).length(), 4, 1e-9) << picture;
  }
}

SOAK_TEST(GlobeRequests, AgreeWithTheOracleWhateverTheyCombine) {
  Dice dice(Seed());
  for (int i = 0; i < 300 && !HasFailure(); ++i) GlobeExaminer(dice).AskAll();
}

}  // namespace
}  // namespace gridreach

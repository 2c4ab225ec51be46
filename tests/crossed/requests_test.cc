// Whole random requests, with every feature crossed with the others, against the oracle.

#include <cmath>

#include "absl/strings/match.h"
#include "map/rects.h"
#include "paths/together.h"
#include "support/situation.h"
#include "support/snap_oracle.h"
#include "support/turn_oracle.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

class Examiner {
 public:
  Examiner(const Scene& scene, Dice& dice)
      : dice_(dice), map_(scene, dice), oracle_(map_.truth(), map_.model()) {}

  void AskOne() {
    const Method method = dice_.OneIn(3) ? static_cast<Method>(dice_.Between(1, 3)) : Method::kAuto;
    PathOptions options = {
        .method = method, .nearest = dice_.OneIn(2), .waypoints = !dice_.OneIn(4)};
    if (dice_.OneIn(map_.model().diagonal == Diagonal::kNever ? 2 : 20))
      options.turns = PickTurns(dice_);
    SCOPED_TRACE(testing::Message()
                 << map_.story() << " turns " << options.turns.cost << " " << Name(method)
                 << " nearest " << options.nearest << " waypoints " << options.waypoints);
    AskSight();
    if (dice_.OneIn(2)) AskSnaps();
    const int kind = dice_.Between(0, 3);
    if (kind == 0) return AskField(method);
    kind == 1 ? AskBatch(options) : AskPath(options);
  }

 private:
  // Mostly one.
  std::vector<Point> PickPoints() {
    std::vector<Point> points(dice_.OneIn(2) ? 1 : dice_.Between(2, 5));
    for (Point& point : points) point = map_.PickPoint(dice_);
    return points;
  }

  // A request must be refused just as the table says, and otherwise answered.
  bool IsAnswered(const absl::Status& status, Method method, std::span<const Rect> sources,
                  const Turns& turns = {}) const {
    EXPECT_EQ(status, CheckTogether(map_.yard(), map_.model(), map_.truth().legend(), method,
                                    sources, turns));
    return status.ok();
  }

  // The square of the least straight distance from the start's region to the goal, and its cell.
  std::pair<int64_t, Point> Nearest(Point from, Point to) const {
    std::pair<int64_t, Point> best = {INT64_MAX, {}};
    const Legend& legend = map_.truth().legend();
    for (const Point cell : CellsOf(map_.yard())) {
      if (legend.FromGrid(cell).floor != legend.FromGrid(to).floor) continue;
      const int64_t gap = (cell.x - to.x) * (cell.x - to.x) + (cell.y - to.y) * (cell.y - to.y);
      if (gap < best.first && oracle_.Reach(from, cell) == Outcome::kReachable) best = {gap, cell};
    }
    return best;
  }

  double Distance(Point from, Point to, const Turns& turns) const {
    return turns.are_counted() ? TurnOracle(oracle_, turns).Distance(from, to)
                               : oracle_.Distance(from, to);
  }

  void CheckTurns(const Path& path, Query ends, const Turns& turns) const {
    const std::vector<std::span<const Point>> walks = path.Walks();
    ASSERT_EQ((Query{walks.front().front(), walks.back().back()}), ends);
    TurnOracle::Walked all = {oracle_.CostOfLinks(path)};
    for (size_t i = 0; i < walks.size(); ++i) {
      const Turns own = {turns.cost, i == 0 ? turns.leave : std::nullopt,
                         i + 1 == walks.size() ? turns.arrive : std::nullopt};
      const TurnOracle::Walked walked = TurnOracle(oracle_, own).Walk(walks[i]);
      all = {all.length + walked.length, all.turns + walked.turns};
    }
    ASSERT_TRUE(Agree(path.length(), all.length));
    ASSERT_EQ(path.turns(), all.turns);
  }

  void Check(const Path& path, const std::vector<Point>& starts, const std::vector<Point>& goals,
             const PathOptions& options) const {
    Outcome furthest = Outcome::kStartOutside;
    double shortest = INFINITY;
    int64_t least_gap = INT64_MAX;
    for (const Point start : starts) {
      for (const Point goal : goals) {
        furthest = std::max(furthest, oracle_.Reach(start, goal));
        shortest = std::min(shortest, Distance(start, goal, options.turns));
        if (options.nearest) least_gap = std::min(least_gap, Nearest(start, goal).first);
      }
    }
    const Query ends = {starts.at(path.start_choice()), goals.at(path.choice())};
    SCOPED_TRACE(testing::PrintToString(ends));
    ASSERT_EQ(path.outcome(), oracle_.Reach(ends.from, ends.to));
    const bool goes_near = furthest != Outcome::kReachable && least_gap != INT64_MAX;
    ASSERT_EQ(path.nearest().has_value(), goes_near);
    if (goes_near) {
      ASSERT_EQ(std::pair(least_gap, *path.nearest()), Nearest(ends.from, ends.to));
      for (const Point start : starts)
        shortest = std::min(shortest, Distance(start, *path.nearest(), options.turns));
    } else {
      ASSERT_EQ(path.outcome(), furthest);
    }
    ASSERT_TRUE(Agree(path.length(), shortest));
    if (!path.found() || !options.waypoints) return;
    const Point end = path.nearest().value_or(ends.to);
    if (options.turns.are_counted()) return CheckTurns(path, {ends.from, end}, options.turns);
    ASSERT_TRUE(oracle_.IsShortest(path, ends.from, end));
  }

  void AskSight() {
    const Query ends = {map_.PickPoint(dice_), map_.PickPoint(dice_)};
    ASSERT_EQ(map_.Reach(ends.from, ends.to), oracle_.Reach(ends.from, ends.to)) << ends;
    const Outcome outcome = oracle_.ReachOnFoot(ends.from, ends.to);
    const bool is_hidden = outcome == Outcome::kReachable && !oracle_.Sees(ends.from, ends.to);
    const Outcome sight = is_hidden ? Outcome::kUnreachable : outcome;
    ASSERT_EQ(map_.Visible(ends.from, ends.to), sight) << ends;
    ASSERT_THAT(map_.Visible(std::vector(dice_.OneIn(8) ? 300 : 2, ends)), testing::Each(sight));
  }

  double PickSnap() {
    const double distance = dice_.OneIn(8) ? INFINITY : dice_.Between(0, 24) / 2.0;
    return map_.IsAloneWithin(distance) ? distance : 8;
  }

  // The ends recur, so that some are remembered from a look that went less far, or further.
  void AskSnaps() {
    const double distance = PickSnap();
    const SnapOracle truth(map_.truth(), oracle_, distance);
    Snapper snapper = map_.NewSnapper(distance);
    const std::vector<Point> goals = PickPoints();
    for (const Point start : PickPoints()) {
      for (const Point goal : goals) {
        ASSERT_TRUE(truth.IsBestPair({start, goal}, Ok(snapper.Snap({start, goal}))));
      }
    }
  }

  void AskPath(const PathOptions& options) {
    const std::vector<Point> starts = PickPoints();
    const std::vector<Point> goals = PickPoints();
    const absl::StatusOr<Path> path = map_.FindPath(starts, goals, options);
    if (IsAnswered(path.status(), options.method, {}, options.turns))
      Check(*path, starts, goals, options);
  }

  void AskBatch(const PathOptions& options) {
    const Point hub = map_.PickPoint(dice_);
    const int sharing = dice_.Between(0, 2);
    std::vector<Query> queries(dice_.Between(1, 60));
    for (Query& query : queries) {
      query = {sharing == 1 ? hub : map_.PickPoint(dice_),
               sharing == 2 ? hub : map_.PickPoint(dice_)};
    }
    const auto paths = map_.FindPaths(queries, options, dice_.Between(1, 2));
    if (!IsAnswered(paths.status(), options.method, {}, options.turns)) return;
    for (size_t i = 0; i < queries.size(); i += dice_.Between(1, 20))
      Check((*paths)[i], {queries[i].from}, {queries[i].to}, options);
  }

  // A few cells or a crowd, and sometimes rectangles too.
  std::vector<Rect> PickSources() {
    std::vector<Rect> sources(dice_.OneIn(4) ? dice_.Between(9, 60) : dice_.Between(1, 4));
    const bool with_rects = dice_.OneIn(2);
    for (Rect& source : sources) {
      source = with_rects && dice_.OneIn(2) ? dice_.Obstacle(map_.yard())
                                            : Rect::OfCell(map_.PickPoint(dice_));
    }
    return sources;
  }

  bool HasUsableCell(const Rect& rect) const {
    return std::ranges::any_of(CellsOf(rect), [&](Point p) { return oracle_.IsUsable(p); });
  }

  void AskField(Method method) {
    std::vector<Rect> sources = PickSources();
    const FieldOptions options = {static_cast<Direction>(dice_.Between(0, 1)),
                                  dice_.OneIn(3) ? INFINITY : dice_.Between(0, 20) + 0.0123, method,
                                  kDefaultMaxSearchMemory, dice_.OneIn(3) ? PickSnap() : 0};
    const absl::StatusOr<Field> field = map_.BuildField(sources, options);
    const auto is_stuck = [&](const Rect& source) {
      return source.area() > 1 && !HasUsableCell(source);
    };
    if (absl::StartsWith(ErrorOf(field), "`snap`")) {
      ASSERT_TRUE(options.snap > 0 && std::ranges::any_of(sources, is_stuck));
      return;
    }
    if (!IsAnswered(field.status(), method, sources)) return;
    const SnapOracle snaps(map_.truth(), oracle_, options.snap);
    for (size_t i = 0; i < sources.size() && options.snap > 0; ++i) {
      ASSERT_FALSE(is_stuck(sources[i]));
      if (sources[i].area() > 1) continue;
      ASSERT_TRUE(
          snaps.IsClosest(sources[i].low(), field->sources()[i], [](Point) { return true; }));
      sources[i] = Rect::OfCell(field->sources()[i]);
    }
    const std::vector<Point> source_cells = CellsOfAll(sources);
    std::vector<int32_t> unusable;
    for (int32_t i = 0; i < std::ssize(sources); ++i) {
      if (!HasUsableCell(sources[i])) unusable.push_back(i);
    }
    ASSERT_THAT(field->unusable_sources(), testing::ElementsAreArray(unusable));

    const auto ends_of = [&](Point source, Point cell) {
      return options.direction == Direction::kOutward ? Query{source, cell} : Query{cell, source};
    };
    const std::vector<double> lengths = oracle_.Distances(source_cells, options.direction);
    const auto has_length = [&](Point cell) {
      const double length = lengths[CellNumber(map_.yard(), cell)];
      return std::isfinite(length) && length <= options.limit;
    };
    for (int i = 0; i < 10 && options.snap > 0; ++i) {
      const Point given = map_.PickPoint(dice_);
      Point moved = given;
      Ok(field->Snap({&moved, 1}));
      ASSERT_TRUE(snaps.IsClosest(given, moved, has_length));
    }
    std::vector<double> filled(lengths.size());
    Ok(field->Fill(map_.yard(), filled));
    for (size_t i = 0; const Point cell : CellsOf(map_.yard())) {
      Outcome outcome = Outcome::kStartOutside;
      for (const Point source : source_cells) {
        outcome =
            std::max(outcome, oracle_.Reach(ends_of(source, cell).from, ends_of(source, cell).to));
      }
      const double length = lengths[i] <= options.limit ? lengths[i] : INFINITY;
      const Reading reading = field->Read(cell);
      ASSERT_EQ(reading.outcome, length != lengths[i] ? Outcome::kTooFar : outcome) << cell;
      ASSERT_TRUE(Agree(reading.length, length)) << cell;
      ASSERT_TRUE(Agree(filled[i++], length)) << cell;
      if (std::isinf(length) || !dice_.OneIn(100)) continue;
      ASSERT_TRUE(oracle_.IsFieldPath(Ok(field->PathAt(cell)), sources.at(reading.source), cell,
                                      options.direction, length));
    }
  }

  Dice& dice_;
  Situation map_;
  const Oracle oracle_;
};

SOAK_TEST(Requests, AgreeWithTheOracleWhateverTheyCombine) {
  ForManyScenes({.movers = true, .count = 300}, [](const Scene& scene, Dice& dice) {
    Examiner examiner(scene, dice);
    for (int i = 0; i < 5; ++i) examiner.AskOne();
  });
}

// Each row of the table is met by some request, static or live, and all others are answered.
TEST(Requests, AreRefusedByTheTableAlone) {
  std::map<std::string, int> refusals;
  for (const int32_t side : {3, 9000}) {
    for (const int terrain : {0, 1, 2}) {
      Map map(Rect::OfSize(side, side));
      if (terrain == 2 && side > 3) continue;
      if (terrain == 1) Ok(map.legend().AddZones(map.bounds(), {{{{1, 1, 1, 1}, 2}}}));
      if (terrain == 2) Ok(map.SetCosts(std::vector<double>(9, 2)));
      for (const Model& model :
           {Model{Diagonal::kNever}, Model{Diagonal::kClear}, Model{Diagonal::kAny},
            Model{Diagonal::kAny, DiagonalCost::kOne}}) {
        for (const Method method :
             {Method::kAuto, Method::kSparse, Method::kBfs, Method::kDijkstra}) {
          const std::string error =
              ErrorOf(PathFinder(Ok(Index::Build(map, model)), {method}).Find({0, 0}, {2, 2}));
          LiveIndex live = Ok(LiveIndex::Build(map, model));
          EXPECT_EQ(ErrorOf(live.BuildField({{{0, 0}}}, {.limit = 9, .method = method})), error);
          if (!error.empty()) ++refusals[error];
        }
      }
    }
  }
  const Index any_angle = Ok(Index::Build(Map(Rect::OfSize(3, 3)), {Diagonal::kAny}));
  ++refusals[ErrorOf(Field::FromRects(any_angle, {{any_angle.bounds()}}))];
  for (const int32_t side : {3, 9000}) {
    Map map(Rect::OfSize(side, side));
    map.legend().frame = Frame{.resolution = 0.001, .surface = Surface::kGlobe};
    const Index unit_steps = Ok(Index::Build(map, {Diagonal::kClear, DiagonalCost::kOne}));
    ++refusals[ErrorOf(PathFinder(unit_steps).Find({0, 0}, {2, 2}))];
    for (const Method method : {Method::kSparse, Method::kBfs})
      ++refusals[ErrorOf(PathFinder(Ok(Index::Build(map)), {method}).Find({0, 0}, {2, 2}))];
  }
  for (const auto& [surface, rule] : {std::pair(Surface::kGlobe, Diagonal::kNever),
                                      {Surface::kPlane, Diagonal::kClear},
                                      {Surface::kPlane, Diagonal::kNever}}) {
    Map map(Rect::OfSize(3, 3));
    map.legend().frame = Frame{.surface = surface};
    const PathOptions options = {.method = Method::kDijkstra, .turns = {1}};
    ++refusals[ErrorOf(PathFinder(Ok(Index::Build(map, {rule})), options).Find({0, 0}, {2, 2}))];
  }
  EXPECT_EQ(refusals.size(), Clashes().size());
  for (const Clash& clash : Clashes()) EXPECT_GT(refusals[clash.message], 0) << clash.message;
}

}  // namespace
}  // namespace gridreach

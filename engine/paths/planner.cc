#include "paths/planner.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/status.h"

namespace gridreach {

void Path::ForEachCell(const std::function<bool(Point)>& visit) const {
  if (waypoints_.empty()) return;
  Point cell = waypoints_.front();
  if (!visit(cell)) return;
  for (const Point waypoint : waypoints_) {
    for (const Point step = Leg(cell, waypoint).step; cell != waypoint;) {
      cell = {cell.x + step.x, cell.y + step.y};
      if (!visit(cell)) return;
    }
  }
}

Path Planner::NotFound(Outcome outcome) {
  Path path;
  path.outcome_ = outcome;
  return path;
}

Path Planner::PathOf(Way way, const Model& model, bool with_waypoints, int32_t choice) {
  Path path;
  path.outcome_ = Outcome::kReachable;
  path.choice_ = choice;
  path.length_ = way.length.value();
  if (way.length.is_whole()) path.whole_length_ = way.length.ones;
  if (!with_waypoints) return path;
  assert(!way.waypoints.empty());
  path.waypoints_ = std::move(way.waypoints);
  for (size_t i = 1; i < path.waypoints_.size(); ++i) {
    const Leg leg(path.waypoints_[i - 1], path.waypoints_[i]);
    assert(leg.At(leg.steps) == path.waypoints_[i]);
    (leg.is_diagonal() ? path.diagonal_ : path.straight_) += leg.steps;
  }
  path.distance_ = Metric<Narrow>::IsWhole(model)
                       ? static_cast<double>(path.straight_ + path.diagonal_)
                       : Length{path.straight_, path.diagonal_}.value();
  assert(way.length.weighted > 0 || path.distance_ == path.length_);
  return path;
}

absl::StatusOr<Path> Planner::Find(Point from, Point to) {
  const Outcome outcome = index_.Reach(from, to);
  std::optional<Point> nearest;
  if (outcome != Outcome::kReachable) {
    if (options_.nearest) {
      GR_ASSIGN(nearest, index_.Nearest(from, to));
    }
    if (!nearest) return NotFound(outcome);
  }
  GR_ASSIGN(Way way, search_->Find(from, nearest.value_or(to), options_.waypoints));
  Path path = PathOf(std::move(way), index_.model(), options_.waypoints);
  path.outcome_ = outcome;
  path.nearest_ = nearest;
  return path;
}

// The answer when no goal can be reached: for the goal that gets furthest in Outcome's order or,
// with `nearest`, for the one that can be approached most closely.
absl::StatusOr<Path> Planner::FindNoneOf(Point from, std::span<const Point> goals) {
  std::vector<std::pair<Wide, int>> ranks;
  for (const Point goal : goals) {
    GR_ASSIGN(const std::optional<Point> near,
              options_.nearest ? index_.Nearest(from, goal) : std::optional<Point>());
    const int64_t dx = near ? int64_t{near->x} - goal.x : 0;
    const int64_t dy = near ? int64_t{near->y} - goal.y : 0;
    ranks.emplace_back(Wide{dx} * dx + Wide{dy} * dy, -static_cast<int>(index_.Reach(from, goal)));
  }
  const auto choice = static_cast<int32_t>(std::ranges::min_element(ranks) - ranks.begin());
  GR_ASSIGN(Path path, Find(from, goals[choice]));
  path.choice_ = choice;
  return path;
}

// The path to the goal that looks closest bounds the answer, so a field need go no further.
absl::StatusOr<Path> Planner::FindClosest(Point from, std::span<const Point> goals) {
  if (goals.empty()) return Invalid("there are no goals");
  const Metric<Wide> metric(index_.model());
  std::vector<std::pair<Wide, int32_t>> reachable;  // The length over open ground, and the place.
  for (int32_t i = 0; i < std::ssize(goals); ++i) {
    if (index_.Reach(from, goals[i]) != Outcome::kReachable) continue;
    reachable.emplace_back(metric.Distance(from, goals[i]), i);
  }
  if (reachable.empty()) return FindNoneOf(from, goals);
  std::ranges::sort(reachable);
  int32_t choice = reachable[0].second;
  GR_ASSIGN(Path path, Find(from, goals[choice]));
  if (reachable.size() > 1 && (index_.legend().has_terrain() ||
                               metric.Decode(reachable[1].first).value() <= path.length())) {
    // The slack is for sums of terrain costs, which may round differently.
    GR_ASSIGN(const Field field, Field::Build(index_, {&from, 1},
                                              {.limit = path.length() * (1 + 1e-9),
                                               .method = options_.method,
                                               .max_search_memory = options_.max_search_memory}));
    std::vector<Reading> readings(goals.size());
    GR_TRY(field.Read(goals, readings, 1));
    choice = static_cast<int32_t>(std::ranges::min_element(readings, {}, &Reading::length) -
                                  readings.begin());
    GR_ASSIGN(path, Find(from, goals[choice]));
  }
  path.choice_ = choice;
  return path;
}

struct PathFinder::State {
  State(Index given, const PathOptions& options)
      : index(std::move(given)),
        searcher(MakeSearcher(index, options.method, options.max_search_memory)) {
    if (searcher.ok()) planner.emplace(index, **searcher, options);
  }

  // Each time that the work so far has doubled, expects as much again.
  absl::Status Prepare(Point from) {
    GR_TRY(searcher.status());
    if (planner->work() < next_review || !(*searcher)->KeepsItsPaths()) return absl::OkStatus();
    next_review = 2 * planner->work();
    return (*searcher)->Expect(static_cast<double>(planner->work()), from, 1);
  }

  const Index index;
  const absl::StatusOr<std::unique_ptr<Searcher>> searcher;
  std::optional<Planner> planner;
  int64_t next_review = 1;
};

PathFinder::PathFinder(const Index& index, const PathOptions& options)
    : state_(std::make_unique<State>(index, options)) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

absl::StatusOr<Path> PathFinder::Find(Point from, Point to) {
  GR_TRY(state_->Prepare(from));
  return state_->planner->Find(from, to);
}

absl::StatusOr<Path> PathFinder::FindClosest(Point from, std::span<const Point> goals) {
  GR_TRY(state_->Prepare(from));
  return state_->planner->FindClosest(from, goals);
}

}  // namespace gridreach

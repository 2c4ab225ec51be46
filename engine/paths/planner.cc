#include "paths/planner.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/status.h"
#include "map/globe_walk.h"
#include "paths/view/sight.h"

namespace gridreach {

void Path::ForEachCell(const std::function<bool(Point)>& visit) const {
  if (globe_ != nullptr) return WalkOnGlobe(*globe_, waypoints_, has_steps_, visit);
  if (waypoints_.empty()) return;
  if (!visit(waypoints_.front())) return;
  for (size_t i = 1; i < waypoints_.size(); ++i) {
    const Walk walk(waypoints_[i - 1], waypoints_[i]);
    for (int64_t t = 1; t <= walk.steps(); ++t) {
      if (!visit(walk.At(t))) return;
    }
  }
}

int64_t Path::cell_count() const {
  int64_t count = 0;
  if (globe_ != nullptr) {
    ForEachCell([&](Point) { return ++count > 0; });
    return count;
  }
  if (!waypoints_.empty()) ++count;
  for (size_t i = 1; i < waypoints_.size(); ++i)
    count += Walk(waypoints_[i - 1], waypoints_[i]).steps();
  return count;
}

Path Planner::NotFound(Outcome outcome) {
  Path path;
  path.outcome_ = outcome;
  return path;
}

void Planner::CountStepsOnGlobe(Path& path) {
  path.distance_ = 0;
  path.ForEachCell([&, last = path.waypoints_.front()](Point cell) mutable {
    if (cell != last) ++(cell.x != last.x && cell.y != last.y ? path.diagonal_ : path.straight_);
    path.distance_ += path.globe_->Distance(std::exchange(last, cell), cell);
    return true;
  });
}

Path Planner::PathOf(Way way, const MapView& map, bool with_waypoints, int32_t choice) {
  const Model& model = map.model();
  Path path;
  path.outcome_ = Outcome::kReachable;
  path.choice_ = choice;
  path.length_ = way.length.value();
  if (way.length.is_whole()) path.whole_length_ = way.length.ones;
  path.has_steps_ = model.diagonal != Diagonal::kAny;
  if (!with_waypoints) return path;
  assert(!way.waypoints.empty());
  path.waypoints_ = std::move(way.waypoints);
  if (map.legend().is_globe())
    path.globe_ = std::make_shared<Globe>(*Globe::Of(map.bounds(), map.legend()));
  if (!path.has_steps_) {
    if (path.globe_ != nullptr) SplitLegsToAntipodes(map, *path.globe_, path.waypoints_);
    path.distance_ = path.length_;
    return path;
  }
  if (path.globe_ != nullptr) {
    CountStepsOnGlobe(path);
    return path;
  }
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

absl::StatusOr<std::optional<Point>> Planner::NearestIfAsked(Point from, Point to) const {
  if (!options_.nearest || map_.Reach(from, from) != Outcome::kReachable) return std::nullopt;
  GR_ASSIGN(const Index index, map_.Whole());
  return index.Nearest(from, to);
}

absl::StatusOr<Path> Planner::Find(Point from, Point to) {
  const Outcome outcome = map_.Reach(from, to);
  std::optional<Point> nearest;
  if (outcome != Outcome::kReachable) {
    GR_ASSIGN(nearest, NearestIfAsked(from, to));
    if (!nearest) return NotFound(outcome);
  }
  GR_ASSIGN(Way way, search_->Find(from, nearest.value_or(to), options_.waypoints));
  Path path = PathOf(std::move(way), map_, options_.waypoints);
  path.outcome_ = outcome;
  path.nearest_ = nearest;
  return path;
}

Finder::Finder(SharedView map, const PathOptions& options)
    : options_(options),
      strategy_(Strategy::For(std::move(map), options.method, options.max_search_memory)) {
  if (strategy_.ok()) planner_.emplace(**strategy_, options);
}

// Each time that the work so far has doubled, it expects as much again.
absl::Status Finder::Prepare(Point from) {
  Strategy& strategy = **strategy_;
  if (strategy.is_renting()) announced_ = planner_->work();
  strategy.Review(0);
  if (planner_->work() <= 2 * announced_ || !strategy.PreparesForOneAtATime())
    return absl::OkStatus();
  const int64_t more = planner_->work() - std::exchange(announced_, planner_->work());
  return strategy.Expect(static_cast<double>(more), from, 1);
}

absl::StatusOr<Path> Finder::Find(std::span<const Point> starts, std::span<const Point> goals) {
  GR_TRY(strategy_.status());
  if (starts.empty()) return Invalid("there are no starts");
  if (goals.empty()) return Invalid("there are no goals");
  GR_TRY(Prepare(starts[0]));
  return starts.size() + goals.size() == 2 ? planner_->Find(starts[0], goals[0])
                                           : planner_->FindClosest(starts, goals);
}

PathFinder::PathFinder(const Index& index, const PathOptions& options)
    : finder_(std::make_unique<Finder>(ViewOf(index), options)) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

absl::StatusOr<Path> PathFinder::Find(Point from, Point to) {
  return finder_->Find({&from, 1}, {&to, 1});
}

absl::StatusOr<Path> PathFinder::FindClosest(Point from, std::span<const Point> goals) {
  return finder_->Find({&from, 1}, goals);
}

absl::StatusOr<Path> PathFinder::FindBetween(std::span<const Point> starts,
                                             std::span<const Point> goals) {
  return finder_->Find(starts, goals);
}

}  // namespace gridreach

#include "paths/planner.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/status.h"
#include "map/globe_walk.h"
#include "paths/links/linked_view.h"
#include "paths/links/walks.h"
#include "paths/turns/heading.h"
#include "paths/view/sight.h"

namespace gridreach {

namespace {

template <typename Visit>
void ForEachWalk(const Path& path, const Visit& visit) {
  gridreach::ForEachWalk(path.waypoints(), path.links(), visit);
}

// Returns whether `visit` always did.
bool VisitCells(std::span<const Point> waypoints, const std::function<bool(Point)>& visit) {
  if (!visit(waypoints.front())) return false;
  for (size_t i = 1; i < waypoints.size(); ++i) {
    const Walk walk(waypoints[i - 1], waypoints[i]);
    for (int64_t t = 1; t <= walk.steps(); ++t) {
      if (!visit(walk.At(t))) return false;
    }
  }
  return true;
}

int64_t TurnsOf(const Path& path, const Turns& turns) {
  int64_t count = 0;
  size_t walks = 0;
  ForEachWalk(path, [&](std::span<const Point> walk) {
    count += CountTurns(walk, TurnsOn(walks == 0, walks == path.links().size(), turns));
    ++walks;
  });
  return count;
}

}  // namespace

std::vector<std::span<const Point>> Path::Walks() const {
  std::vector<std::span<const Point>> walks;
  ForEachWalk(*this, [&](std::span<const Point> walk) { walks.push_back(walk); });
  return walks;
}

void Path::ForEachCell(const std::function<bool(Point)>& visit) const {
  bool goes_on = true;
  ForEachWalk(*this, [&](std::span<const Point> walk) {
    if (!goes_on) return;
    if (globe_ == nullptr) {
      goes_on = VisitCells(walk, visit);
    } else {
      WalkOnGlobe(*globe_, walk, has_steps_, [&](Point cell) { return goes_on = visit(cell); });
    }
  });
}

int64_t Path::cell_count() const {
  int64_t count = 0;
  if (globe_ != nullptr) {
    ForEachCell([&](Point) { return ++count > 0; });
    return count;
  }
  ForEachWalk(*this, [&](std::span<const Point> walk) {
    ++count;
    for (size_t i = 1; i < walk.size(); ++i) count += Walk(walk[i - 1], walk[i]).steps();
  });
  return count;
}

Path Planner::NotFound(Outcome outcome) {
  Path path;
  path.outcome_ = outcome;
  return path;
}

void Planner::SplitLegsToAntipodes(Path& path, const MapView& map) {
  Waypoints all;
  std::vector<LinkTaken> links = path.links_;
  auto link = links.begin();
  ForEachWalk(path, [&](std::span<const Point> walk) {
    Waypoints split(walk.begin(), walk.end());
    gridreach::SplitLegsToAntipodes(map, *path.globe_, split);
    all.insert(all.end(), split.begin(), split.end());
    if (link != links.end()) (link++)->waypoint = std::ssize(all) - 1;
  });
  path.waypoints_ = std::move(all);
  path.links_ = std::move(links);
}

// Sets the counts of steps, and the distance.
void Planner::MeasureWalks(Path& path, const Model& model) {
  const std::optional<Globe> globe = path.globe_ ? std::optional(*path.globe_) : std::nullopt;
  path.distance_ = 0;
  ForEachWalk(path, [&](std::span<const Point> walk) {
    if (globe && path.has_steps_) {
      Point last = walk.front();
      WalkOnGlobe(*globe, walk, /*has_steps=*/true, [&](Point cell) {
        if (cell != last)
          ++(cell.x != last.x && cell.y != last.y ? path.diagonal_ : path.straight_);
        path.distance_ += globe->Distance(std::exchange(last, cell), cell);
        return true;
      });
      return;
    }
    for (size_t i = 1; i < walk.size(); ++i) {
      if (!path.has_steps_) {
        path.distance_ += StraightDistance(globe, walk[i - 1], walk[i]);
        continue;
      }
      const Leg leg(walk[i - 1], walk[i]);
      assert(leg.At(leg.steps) == walk[i]);
      (leg.is_diagonal() ? path.diagonal_ : path.straight_) += leg.steps;
    }
  });
  if (globe || !path.has_steps_) return;
  path.distance_ = Metric<Narrow>::IsWhole(model)
                       ? static_cast<double>(path.straight_ + path.diagonal_)
                       : Length{path.straight_, path.diagonal_}.value();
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
  path.links_ = std::move(way.links);
  if (map.legend().is_globe())
    path.globe_ = std::make_shared<Globe>(*Globe::Of(map.bounds(), map.legend()));
  if (path.globe_ != nullptr && !path.has_steps_) SplitLegsToAntipodes(path, map);
  if (!path.has_steps_ && path.links_.empty()) {
    path.distance_ = path.length_;
    return path;
  }
  MeasureWalks(path, model);
  assert(way.length.weighted > 0 || path.distance_ == path.length_);
  return path;
}

absl::StatusOr<std::optional<Point>> Planner::NearestIfAsked(Point from, Point to) const {
  if (!options_.nearest || map_.Reach(from, from) != Outcome::kReachable) return std::nullopt;
  GR_ASSIGN(const Index index, map_.Whole());
  return index.Nearest(from, to);
}

absl::StatusOr<Path> Planner::Find(Point from, Point to) {
  const Outcome outcome = ReachOn(map_, from, to);
  std::optional<Point> nearest;
  if (outcome != Outcome::kReachable) {
    GR_ASSIGN(nearest, NearestIfAsked(from, to));
    if (!nearest) return NotFound(outcome);
  }
  const bool counts_turns = options_.turns.are_counted();
  const bool with_waypoints = options_.waypoints || counts_turns;
  GR_ASSIGN(Way way, search_->Find(from, nearest.value_or(to), with_waypoints));
  Path path = PathOf(std::move(way), map_, with_waypoints);
  if (counts_turns) path.turns_ = TurnsOf(path, options_.turns);
  path.outcome_ = outcome;
  path.nearest_ = nearest;
  return path;
}

Finder::Finder(SharedView map, const PathOptions& options)
    : options_(options), searcher_(LinkedSearcher::For(std::move(map), options)) {
  if (searcher_.ok()) planner_.emplace(**searcher_, options);
}

// Each time that the work so far has doubled, it expects as much again.
absl::Status Finder::Prepare(Point from) {
  LinkedSearcher& searcher = **searcher_;
  Strategy& strategy = searcher.walking();
  if (strategy.is_renting()) announced_ = planner_->work();
  strategy.Review(0);
  if (planner_->work() <= 2 * announced_) return absl::OkStatus();
  const int64_t more = planner_->work() - std::exchange(announced_, planner_->work());
  return searcher.ExpectOneAtATime(static_cast<double>(more), from);
}

absl::StatusOr<Path> Finder::Find(std::span<const Point> starts, std::span<const Point> goals) {
  GR_TRY(searcher_.status());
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

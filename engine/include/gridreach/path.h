// Exact shortest paths.
//
//   gridreach::PathFinder finder(*index);  // One for each thread.
//   absl::StatusOr<gridreach::Path> path = finder.Find({0, 0}, {0, 99'999});
//   path->length();
//
// The sparse method's time and memory follow the obstacles, never the distance or the area. A pair
// that cannot be reached is answered from the index, with no search.

#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/index.h"
#include "gridreach/limits.h"
#include "gridreach/model.h"

namespace gridreach {

struct PathOptions {
  Method method = Method::kAuto;
  // When the start is usable and the goal cannot be reached, go to Index::Nearest instead.
  bool nearest = false;
  // Without waypoints, only a path's outcome, nearest cell and length need be set. That is faster.
  bool waypoints = true;
  // In bytes, for each search. Past it, the search fails; it never gives a partial answer.
  int64_t max_search_memory = kDefaultMaxSearchMemory;
  Turns turns;

  friend bool operator==(const PathOptions&, const PathOptions&) = default;
};

// A link on a path. The waypoint after `waypoint` is its other end.
struct LinkTaken {
  int64_t link = 0;      // Its number, for Legend::FindLink.
  int64_t waypoint = 0;  // Where it is entered.

  friend bool operator==(const LinkTaken&, const LinkTaken&) = default;
};

class Path {
 public:
  Outcome outcome() const { return outcome_; }
  // Where the path ends, if that is not the goal.
  const std::optional<Point>& nearest() const { return nearest_; }
  bool found() const { return outcome_ == Outcome::kReachable || nearest_.has_value(); }

  // In cells, with the costs of terrain, links and turns. Infinite unless found().
  double length() const { return length_; }
  // The same, if the length is a whole number of steps. A double rounds those above 2^53.
  const std::optional<int64_t>& whole_length() const { return whole_length_; }
  // The length that is walked, without those costs. Like the step counts, it is set only with
  // waypoints.
  double distance() const { return distance_; }
  // Which of several goals, or of a field's sources, the answer is about: its place in their list.
  int32_t choice() const { return choice_; }
  // Likewise, which of several starts.
  int32_t start_choice() const { return start_choice_; }

  // The exact numbers of steps. Under Diagonal::kAny there are none, and both are 0.
  bool has_steps() const { return has_steps_; }
  int64_t straight() const { return straight_; }
  int64_t diagonal() const { return diagonal_; }

  // Quarter turns, those on the spot too. Set only if the options count them.
  const std::optional<int64_t>& turns() const { return turns_; }
  // In the order in which they are taken. Set only with waypoints.
  const std::vector<LinkTaken>& links() const { return links_; }

  // The start, each turn, both ends of each link, and the end. If it has steps, each leg is
  // straight or exactly diagonal. On the globe a leg goes the shorter way round, and without steps
  // it is a great circle.
  const std::vector<Point>& waypoints() const { return waypoints_; }
  // The waypoints of each part that is walked: one more than there are links, or none. A part may
  // be a single cell.
  std::vector<std::span<const Point>> Walks() const;
  // Calls `visit` with each cell from the start to the end, until it returns false. Under
  // Diagonal::kAny, that is a walk under Diagonal::kClear which follows the legs.
  void ForEachCell(const std::function<bool(Point)>& visit) const;
  int64_t cell_count() const;

 private:
  friend class Planner;

  Outcome outcome_ = Outcome::kUnreachable;
  std::optional<Point> nearest_;
  double length_ = std::numeric_limits<double>::infinity();
  std::optional<int64_t> whole_length_;
  double distance_ = std::numeric_limits<double>::infinity();
  int32_t choice_ = 0;
  int32_t start_choice_ = 0;
  bool has_steps_ = true;
  int64_t straight_ = 0;
  int64_t diagonal_ = 0;
  std::optional<int64_t> turns_;
  std::vector<Point> waypoints_;
  std::vector<LinkTaken> links_;
  std::shared_ptr<const class Globe> globe_;  // Null on the plane.
};

// The method that will run, or why the one asked for is not exact for this index or cannot hold it.
absl::StatusOr<Method> ChooseMethod(const Index& index, Method asked);

// Not thread-safe. The first paths on a big map cost what is near them, until they would have paid
// for preparing all of it. Earlier queries never affect an answer, except which of several shortest
// paths is given on terrain, at any angle, among links or with turns.
class PathFinder {
 public:
  explicit PathFinder(const Index& index, const PathOptions& options = {});
  PathFinder(PathFinder&&) noexcept;
  PathFinder& operator=(PathFinder&&) noexcept;
  ~PathFinder();

  absl::StatusOr<Path> Find(Point from, Point to);
  // To the goal with the shortest path, or the first of those. If none can be reached, the outcome
  // is the latest in Outcome's order that any gives.
  absl::StatusOr<Path> FindClosest(Point from, std::span<const Point> goals);
  // The same for the closest pair of a start and a goal.
  absl::StatusOr<Path> FindBetween(std::span<const Point> starts, std::span<const Point> goals);

 private:
  std::unique_ptr<class Finder> finder_;
};

// Answers many queries on several threads. Where a trial of a few shows that it will pay, one flood
// answers all those that share a start or a goal, and landmarks speed up the rest. So of several
// shortest paths it may give another than PathFinder does; but the same calls always give the same
// paths, with any number of threads. Not thread-safe.
class PathBatch {
 public:
  explicit PathBatch(const Index& index, const PathOptions& options = {}, int threads = 0);
  PathBatch(PathBatch&&) noexcept;
  PathBatch& operator=(PathBatch&&) noexcept;
  ~PathBatch();

  absl::StatusOr<std::vector<Path>> Find(std::span<const Query> queries);

 private:
  friend class LiveIndex;

  PathBatch(const std::shared_ptr<const class MapView>& map, const PathOptions& options,
            int threads);

  std::unique_ptr<class Batch> batch_;
};

}  // namespace gridreach

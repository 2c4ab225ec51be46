// A* over links, which searches for a walk only when nothing that is known could be shorter.
//
// From the start, and from the exit of each link that it takes, it looks at the entrances of that
// region, nearest first. Each waits in the queue at the least that its walk could cost, and then
// again at its true length. So a short path meets few links, however many the map has.

#pragma once

#include <cstdint>
#include <optional>

#include "paths/links/hops.h"
#include "paths/links/walks.h"

namespace gridreach {

struct LazyBudget {
  int64_t steps = INT64_MAX;  // Items taken from the queue.
  double work = INFINITY;     // With that of the walks.
  int64_t bytes = INT64_MAX;
};

struct LazyOutcome {
  bool is_finished = false;
  // The best that it found, which is the shortest if it finished.
  Hops route;
  double length = INFINITY;
  int64_t work = 0;  // Without that of the walks.
};

struct LazyQuery {
  Query ends;  // The start can reach the goal.
  bool with_waypoints = false;
  bool weighs_turns = false;
  // Null to look through all the map's links, which needs no preparation.
  const RegionHops* by_region = nullptr;
  LazyBudget budget;
};

absl::StatusOr<LazyOutcome> FindRouteLazily(const MapView& map, const LeastLengths& least,
                                            const LazyQuery& query, Walks& walks);

}  // namespace gridreach

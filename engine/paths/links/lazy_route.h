// The links of a shortest path, by a Front from its start and, once that has gone far, one from its
// goal. Among portals each grows so fast that they meet after the square root of the work.

#pragma once

#include <cstdint>

#include "paths/links/front.h"

namespace gridreach {

struct LazyBudget {
  int64_t steps = INT64_MAX;
  double work = INFINITY;  // With that of the walks.
  int64_t bytes = INT64_MAX;
  int64_t steps_alone = 1024;  // Before there is a second front.
};

struct LazyOutcome {
  bool is_finished = false;
  // The best that it found, which is the shortest if it finished.
  Hops route;
  double length = INFINITY;
  int64_t work = 0;  // Without that of the walks.
};

absl::StatusOr<LazyOutcome> FindRouteLazily(const LinkQuery& query, const LazyBudget& budget);

}  // namespace gridreach

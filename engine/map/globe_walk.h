// The cells along a path on the globe.

#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "map/globe.h"

namespace gridreach {

// Calls `visit` with each cell from the first waypoint to the last, until it returns false. Each
// leg goes the shorter way round: by steps if the path has them, and otherwise near its great
// circle.
void WalkOnGlobe(const Globe& globe, std::span<const Point> waypoints, bool has_steps,
                 absl::FunctionRef<bool(Point)> visit);

}  // namespace gridreach

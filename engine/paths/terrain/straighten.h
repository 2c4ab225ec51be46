// Makes a shortest path look natural.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "paths/waypoints.h"

namespace gridreach {

// The cost of following some waypoints: infinite if a step cannot be taken.
using CostOfWay = absl::FunctionRef<double(std::span<const Point>)>;

// Wherever two or three legs of `path` cost no less than an open way between their ends, and that
// has fewer turns or fewer diagonal steps, takes the open way.
absl::Status StraightenOnTerrain(Waypoints& path, bool diagonals, CostOfWay cost_of);

}  // namespace gridreach

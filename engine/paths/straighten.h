// Makes a shortest path look natural.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "map/waypoints.h"
#include "paths/rounding.h"

namespace gridreach {

// The cost of following some waypoints: infinite if a step cannot be taken.
using CostOfWay = absl::FunctionRef<double(std::span<const Point>)>;

using IsClearWay = absl::FunctionRef<bool(std::span<const Point>)>;

// Wherever two or three legs of `path` cost no less than an open way between their ends, and that
// has fewer turns or fewer diagonal steps, takes the open way; but only if `is_clear` accepts it.
absl::Status Straighten(
    Waypoints& path, bool diagonals, Rounding rounding, CostOfWay cost_of,
    IsClearWay is_clear = [](std::span<const Point> /*way*/) { return true; });

}  // namespace gridreach

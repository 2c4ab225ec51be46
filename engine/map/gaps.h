// Where polygons leave a band of the plane uncovered. They may overlap, and may share sides.

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "gridreach/frame.h"

namespace gridreach {

// A side of a polygon, with low.y <= high.y.
struct PolygonSide {
  Position low;
  Position high;
  int winding = 0;  // 1 if its ring runs from `high` to `low`, and otherwise -1.
  // The rows of cells that it reaches into.
  int32_t first = 0;
  int32_t last = 0;
  int32_t column = INT32_MIN;  // Of `low`.

  // `y` is between those of its ends.
  double XAt(double y) const {
    return y == high.y ? high.x : low.x + (y - low.y) * (high.x - low.x) / (high.y - low.y);
  }
  // Its least and its most x between two heights.
  std::pair<double, double> SpanBetween(double bottom, double top) const {
    const double from = low.y >= bottom ? low.x : XAt(bottom);
    const double to = high.y <= top ? high.x : XAt(top);
    return {std::min(from, to), std::max(from, to)};
  }
};

// Calls found(left, right) with the extent of each uncovered piece between two heights, in no
// order. A place is covered if the windings of the sides to its left do not add up to 0. `sides`
// must be all those that reach into the band.
absl::Status FindGaps(std::span<const PolygonSide> sides, double bottom, double top,
                      absl::FunctionRef<void(double, double)> found);

}  // namespace gridreach

#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/model.h"

namespace gridreach {

// The cells of `bounds` that are within `spacing` of a path in x and y, as rectangles. No step that
// `rule` allows can cross them.
absl::StatusOr<std::vector<Rect>> WireAlong(std::span<const Point> waypoints, int32_t spacing,
                                            const Rect& bounds, Diagonal rule);

}  // namespace gridreach

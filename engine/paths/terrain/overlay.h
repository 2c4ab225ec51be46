// Flattens zones that overlap.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/legend.h"

namespace gridreach {

// The cost of a layer that hides what is under it, and is left out itself.
inline constexpr double kHole = std::numeric_limits<double>::infinity();

// What shows of `layers`, where the later lie on top: disjoint rectangles, each of one cost. They
// are squarish where they can be, and those that are close on the map are mostly close in the list.
// About O(n log n) for n layers and rectangles, and layers that are hidden cost no rectangles.
absl::StatusOr<std::vector<Zone>> FlattenZones(const Rect& bounds, std::vector<Zone> layers,
                                               int64_t max_rooms);

}  // namespace gridreach

// Flattens zones that overlap.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/legend.h"

namespace gridreach {

// The cost of a layer that hides what is under it, and is left out itself.
inline constexpr double kHole = std::numeric_limits<double>::infinity();

// What shows of `layers`, where the later lie on top: disjoint rectangles, each of one cost. Those
// that are close on the map are mostly close in the list. About O(n log n) for n layers and
// rectangles, and layers that are hidden cost no rectangles.
absl::StatusOr<std::vector<Zone>> FlattenZones(const Rect& bounds, std::vector<Zone> layers,
                                               int64_t max_rooms);

// The same, in rectangles that follow only where the cost changes, and not how the layers were
// drawn. They are squarish where they can be.
absl::StatusOr<std::vector<Zone>> FlattenAlongBorders(const Rect& bounds, std::vector<Zone> layers,
                                                      int64_t max_rooms);

// The cells of `bounds` outside `solid`, with their terrain, by whichever of those suits them.
absl::StatusOr<std::vector<Zone>> CutIntoPatches(const Rect& bounds, const Legend& terrain,
                                                 std::span<const Rect> solid, int64_t max_rooms);

}  // namespace gridreach

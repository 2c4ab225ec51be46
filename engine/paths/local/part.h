// Parts of a map, cut out as small maps of their own.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "paths/search.h"
#include "paths/terrain/cost_floor.h"
#include "paths/view/map_view.h"

namespace gridreach {

// The terrain of a window.
struct TerrainPart {
  CostFloor floor;
  Legend legend;

  // Nothing if building on it would take more work than `budget`.
  static std::optional<TerrainPart> Of(const MapView& map, const Rect& window, int64_t budget);

  int64_t zone_count() const { return legend.zones == nullptr ? 0 : std::ssize(*legend.zones); }
};

// The window of `map` that holds just this terrain and these obstacles, which may reach outside it.
absl::StatusOr<Index> IndexOfPart(const MapView& map, const Rect& window, const Legend& terrain,
                                  std::span<const Rect> solid);

// The same, with all that the map has in the window but its links.
absl::StatusOr<Index> IndexOfWindow(const MapView& map, const Rect& window);

// As Searcher::Flood, on just the part of the map that is within the limit. Null if building that
// would take more work than `budget`.
absl::StatusOr<std::unique_ptr<const Distances>> FloodPart(const MapView& map,
                                                           const Sources& sources,
                                                           const FieldOptions& options,
                                                           int64_t budget);

}  // namespace gridreach

// Looks up the costs of a map, whether they are a raster, zones, or zones over a raster.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/legend.h"
#include "spatial/box_tree.h"

namespace gridreach {

struct IndexData;

// Immutable. It knows nothing of obstacles. Points and windows must be inside the bounds.
class Terrain {
 public:
  // O(n log n) for n zones. It shares the legend's arrays.
  Terrain(const Rect& bounds, Legend legend);
  // For IndexData::Derived.
  static absl::StatusOr<Terrain> Build(const IndexData& index);

  // About O(log n), plus the zones that hold the cell.
  double CostAt(Point cell) const;

  // The zones that meet `window`, cut to it, in the legend's order: the later wins.
  std::vector<Zone> ZonesIn(const Rect& window) const;

 private:
  // The places in the legend of the zones that meet `window`, in no order.
  template <typename Visit>
  void ForEachZone(const Rect& window, const Visit& visit) const;

  Rect bounds_;
  Legend legend_;
  std::vector<uint32_t> places_;  // In the legend, of each box of the tree.
  BoxTree tree_;
};

}  // namespace gridreach

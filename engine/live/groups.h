// Which group each obstacle and zone of a live map belongs to.
//
// The map itself holds the obstacles of all groups together. Beside it, a named group has a claim
// on each cell that it blocks. The map's own group, which is most of a map, has claims only where
// it lies under another. So a blocked cell with no claim is the map's own, and a cell becomes free
// when its last claim goes.
//
//   the map's own   . # # # . .
//   "laser"         . . . # # .
//   claims              . B L .      B: by both.  L: by the laser.
//
// Zones lie in the order in which they came, whatever their groups. The first ones are the
// legend's. From the first that has a named group, all are claims, and lie above those.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/legend.h"
#include "gridreach/limits.h"
#include "live/claims.h"

namespace gridreach {

// Cells to clear, and then cells to block. All are inside the bounds.
struct CellEdit {
  std::vector<Rect> cleared;
  std::vector<Rect> blocked;
};

// Immutable, and cheap to copy.
class LiveGroups {
 public:
  // Those that an Index with this legend carries.
  static LiveGroups Of(const Rect& bounds, const Legend& legend);
  // How many of its zones lie below the claims.
  static size_t LowerZoneCount(const Legend& legend);
  // The reverse: adds the groups and their zones to a legend that has only the lower zones.
  Legend AddedTo(Legend legend) const;

  // These two turn an edit of one group's cells into the `edit` that the map needs. `under` is what
  // the map blocks now of the cells that a named group is to block.
  absl::StatusOr<LiveGroups> Edited(absl::string_view group, std::span<const Rect> under,
                                    CellEdit& edit) const;
  absl::StatusOr<LiveGroups> Without(absl::string_view group, CellEdit& edit) const;

  // With `zones`, which are inside the bounds, on top.
  LiveGroups Zoned(absl::string_view group, std::span<const Zone> zones) const;
  // As MapView::ZonesIn.
  void ZonesIn(const Rect& window, size_t most, std::vector<Zone>& found) const;

  bool Holds(absl::string_view group) const;
  // In no order, and perhaps repeated.
  std::vector<std::string> Names() const;
  int64_t zone_count() const { return zones_.size(); }
  // No zone is cheaper.
  double least_zone_cost() const { return least_zone_cost_; }
  size_t Bytes() const { return cells_.Bytes() + zones_.Bytes(); }

 private:
  Claims cells_;
  Claims zones_;
  int64_t next_layer_ = 0;
  double least_zone_cost_ = kMaxCost;
};

}  // namespace gridreach

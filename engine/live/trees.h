// A map in the form that takes small edits quickly.

#pragma once

#include <memory>
#include <optional>
#include <span>

#include "live/groups.h"
#include "live/tree.h"
#include "paths/view/zone_finder.h"
#include "reach/index_data.h"

namespace gridreach {

// What stays the same through every edit, and what it takes to build an index.
struct LiveSettings {
  Rect bounds;
  Model model;
  int64_t max_rooms = 0;
  int threads = 1;
};

// Immutable, and cheap to copy.
class LiveTrees {
 public:
  static absl::StatusOr<LiveTrees> Of(const LiveSettings& settings, const Obstacles& obstacles,
                                      const Legend& legend);

  // `zones` must be inside the bounds, and are laid on top.
  absl::StatusOr<LiveTrees> Edited(const CellEdit& cells, std::span<const Zone> zones) const;

  Outcome Reach(Point from, Point to) const {
    const auto [start, goal] = solid_.RegionsOf(from, to);
    return OutcomeBetween(start, goal);
  }
  // Appends the parts of the map's obstacles, not grown for the mover, that are in `window`.
  void ObstaclesIn(const Rect& window, std::vector<Rect>& found) const {
    found = map().RectsIn(window, std::move(found));
  }
  // `legend` has the zones that it started with, and those laid since. Those of `groups` lie above.
  SharedView View(const Legend& legend, const LiveGroups& groups) const;

  const Model& model() const { return settings_.model; }
  // As a Census counts them.
  int64_t obstacle_count() const { return solid_.totals().pieces; }
  size_t Bytes() const { return solid_.Bytes() + zones_.Bytes() + (map_ ? map_->Bytes() : 0); }

 private:
  class TreesView;

  const LiveTree& map() const { return map_ ? *map_ : solid_; }
  // What `edit`, which map_ has had already, does to solid_.
  absl::StatusOr<std::vector<Zone>> GrownLayers(const CellEdit& edit) const;

  LiveSettings settings_;
  LiveTree solid_;               // Where the mover does not fit. It knows regions.
  std::optional<LiveTree> map_;  // The obstacles themselves, if the mover has a size.
  std::shared_ptr<const ZoneFinder> first_zones_;
  int64_t first_zone_count_ = 0;
  LiveTree zones_;                     // Laid on those.
  double least_zone_cost_ = kMaxCost;  // Of both, hidden or not.
};

}  // namespace gridreach

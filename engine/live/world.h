// The state of a LiveIndex. Every edit first makes all that the next revision needs, and then moves
// to it by steps that cannot fail.

#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "gridreach/live.h"
#include "live/groups.h"
#include "live/trees.h"
#include "paths/planner.h"

namespace gridreach {

// The map between two edits, in one form or both. The missing one is made when it is needed.
struct Revision {
  std::optional<LiveTrees> trees;
  SharedView view;                   // Without trees, it is that of an Index.
  std::optional<LiveGroups> groups;  // Until they are needed, only that Index has them.
  size_t zone_count = 0;             // Of the lower zones.
  bool has_upper_zones = false;
  std::shared_ptr<const Links> links;

  const Model& model() const { return trees ? trees->model() : view->model(); }
};

class LiveIndex::World {
 public:
  explicit World(const Index& index);
  // For a map that has no groups.
  World(const LiveSettings& settings, Legend legend, LiveTrees trees);

  // The parts of `rects` that are on the map, and so never between floors.
  absl::StatusOr<std::vector<Rect>> Inside(std::span<const Rect> rects) const;

  absl::Status Edit(absl::string_view group, CellEdit cells);
  absl::Status AddZones(absl::string_view group, std::span<const Zone> given);
  absl::Status AddLinks(std::span<const Link> links);
  absl::Status Remove(absl::string_view group);
  absl::Status SetModel(const Model& model);
  absl::Status Undo();

  const SharedView& View();
  // The same, for const calls, which threads may make at once.
  const MapView& ViewForReaders();
  // The map as it would be with `rects` blocked.
  absl::StatusOr<SharedView> ViewIfBlocked(std::vector<Rect> rects);
  const LiveGroups& Groups();

  LiveSettings settings;
  Legend legend;  // With the lower zones, and no groups.
  std::shared_ptr<Revision> now;
  std::vector<std::shared_ptr<Revision>> marks;
  std::optional<Finder> finder;  // On the present version.
  int64_t changes = 0;

 private:
  // From this revision to the next.
  struct Change {
    LiveGroups groups;
    std::shared_ptr<const Links> links;
    CellEdit cells;
    std::vector<Zone> lower_zones;
  };

  Change NoChange() { return {Groups(), legend.links}; }
  absl::Status Make(const Change& change);
  void Relink(std::shared_ptr<const Links> links);
  absl::StatusOr<Index> Rebuilt(const Change& change);
  bool ShouldRebuild(const Change& change);

  // An index of the present obstacles. Its links may be earlier ones.
  absl::StatusOr<Index> WalkedIndex();
  absl::StatusOr<const LiveTrees*> Trees();
  // The parts of the obstacles that are in `windows`.
  absl::StatusOr<std::vector<Rect>> ObstaclesIn(std::span<const Rect> windows);
  absl::StatusOr<bool> IsObstacle(Point cell);
  absl::StatusOr<std::shared_ptr<Revision>> Remodelled(const Revision& revision,
                                                       const Model& model) const;
  void ForgetView();
  void MoveTo(std::shared_ptr<Revision> next);

  std::mutex readers_mutex_;
  int64_t debt_ = INT64_MAX;  // Small edits that were made by rebuilding, since the last big one.
};

}  // namespace gridreach

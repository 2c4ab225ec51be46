#include "paths/turns/turns.h"

#include <utility>
#include <vector>

#include "base/progress.h"
#include "paths/turns/beam_patches.h"
#include "paths/turns/beam_search.h"

namespace gridreach {
namespace {

// A type of its own, since an index keeps other patches for other searches.
struct WholePatches {
  PatchGraph graph;
};

// A map between two edits takes no snapshot for it, as that would take longer than the patches do.
absl::StatusOr<PatchGraph> PatchesOfWhole(const MapView& map, int64_t max_bytes) {
  if (map.census().is_indexed) {
    GR_ASSIGN(const Index whole, map.Whole());
    const IndexData& index = IndexData::Of(whole);
    return BuildBeamPatches(index.bounds, index.legend, index.solid.AsRects(), index.max_rooms,
                            max_bytes);
  }
  std::vector<Rect> solid;
  map.SolidAlong(Swath(map.bounds()), SIZE_MAX, solid);
  Legend terrain = {.costs = map.legend().costs};
  if (map.legend().zones != nullptr) {
    auto zones = std::make_shared<std::vector<Zone>>();
    map.ZonesIn(map.bounds(), SIZE_MAX, *zones);
    terrain.zones = std::move(zones);
  }
  return BuildBeamPatches(map.bounds(), terrain, solid, kDefaultMaxRooms, max_bytes);
}

absl::StatusOr<const WholePatches*> WholePatchesOf(const MapView& map, int64_t max_bytes) {
  return map.cache().Get<WholePatches>([&]() -> absl::StatusOr<WholePatches> {
    const Stage stage("patches");
    GR_ASSIGN(PatchGraph graph, PatchesOfWhole(map, max_bytes));
    stage.End(graph.patches().size(), "patches");
    return WholePatches{std::move(graph)};
  });
}

class TurnSearch : public Search {
 public:
  TurnSearch(const MapView& map, const Turns& turns, int64_t max_bytes)
      : map_(map), max_bytes_(max_bytes), beams_(map.model(), turns, max_bytes) {}

  absl::StatusOr<Way> Find(Point from, Point to, bool /*with_waypoints*/) override {
    if (patches_ == nullptr) {
      GR_ASSIGN(patches_, WholePatchesOf(map_, max_bytes_));
    }
    GR_ASSIGN(Way way, beams_.Find(patches_->graph, map_.legend().has_terrain(), {from, to}));
    if (way.waypoints.empty()) return InconsistentIndexError();
    return way;
  }

  int64_t work() const override { return beams_.work(); }

 private:
  const MapView& map_;
  const int64_t max_bytes_;
  const WholePatches* patches_ = nullptr;
  BeamSearch beams_;
};

}  // namespace

std::unique_ptr<Search> NewTurnSearch(const MapView& map, const Turns& turns, int64_t max_bytes) {
  return std::make_unique<TurnSearch>(map, turns, max_bytes);
}

}  // namespace gridreach

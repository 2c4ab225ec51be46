#include "paths/turns/beam_patches.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compress/compress.h"
#include "map/rects.h"
#include "paths/search.h"
#include "paths/terrain/overlay.h"

namespace gridreach {
namespace {

constexpr int64_t kBytesPerRun = 256;  // While its patch and doors are being made.

bool HasMoreRunsThan(int64_t most, const CostRaster& raster) {
  return raster.Visit([most](auto costs) {
    int64_t runs = 1;
    for (size_t i = 1; i < costs.size() && runs <= most; ++i)
      runs += costs[i] != costs[i - 1] ? 1 : 0;
    return runs > most;
  });
}

// Rooms are quicker to make than squarish patches, and mostly to search, as no beam runs along a
// row from one to another. But among specks and beside long curves they are slivers, and each beam
// that goes up or down must cross them all.
bool AreSlivers(std::span<const Rect> rooms) {
  constexpr size_t kLeastRooms = 1024;
  constexpr int64_t kMostWidthOverHeight = 256;
  const size_t flat = std::ranges::count_if(
      rooms, [](const Rect& room) { return room.width() > kMostWidthOverHeight * room.height(); });
  return rooms.size() >= kLeastRooms && 2 * flat > rooms.size();
}

absl::StatusOr<std::vector<Zone>> CutForBeams(const Rect& window, const Legend& terrain,
                                              const std::vector<Rect>& solid, int64_t max_patches) {
  if (!terrain.has_terrain()) {
    GR_ASSIGN(const std::vector<Rect> rooms, Complement(window, solid, max_patches));
    if (!AreSlivers(rooms)) {
      std::vector<Zone> patches;
      patches.reserve(rooms.size());
      for (const uint32_t place : SpatialOrder(rooms)) patches.push_back({rooms[place]});
      return patches;
    }
  }
  return CutIntoPatches(window, terrain, solid, max_patches);
}

}  // namespace

absl::StatusOr<PatchGraph> BuildBeamPatches(const Rect& window, const Legend& terrain,
                                            std::span<const Rect> solid, int64_t max_patches,
                                            int64_t max_bytes) {
  if (terrain.costs != nullptr && HasMoreRunsThan(max_bytes / kBytesPerRun, *terrain.costs))
    return SearchMemoryError(max_bytes);
  std::vector<Rect> inside;
  AddInside(solid, window, inside);
  GR_ASSIGN(std::vector<Zone> patches, CutForBeams(window, terrain, inside, max_patches));
  return PatchGraph::Of(window, std::move(patches), max_patches);
}

int64_t WorkOfBeamPatches(const Bulk& bulk) {
  constexpr int64_t kWorkPerRasterCell = 64;
  return kWorkOfAnyBuild + (bulk.has_raster ? bulk.cells * kWorkPerRasterCell : 0) +
         bulk.shapes * (bulk.has_zones ? kWorkPerShape : kWorkPerObstacle);
}

}  // namespace gridreach

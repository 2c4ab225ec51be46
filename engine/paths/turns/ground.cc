#include "paths/turns/ground.h"

#include <utility>
#include <vector>

#include "compress/compress.h"
#include "map/rects.h"
#include "paths/search.h"
#include "paths/terrain/overlay.h"

namespace gridreach {
namespace {

constexpr int64_t kBytesPerRun = 256;  // While its patch and doors are being made.

int64_t CountRuns(const CostRaster& raster) {
  return raster.Visit([](auto costs) {
    int64_t runs = 1;
    for (size_t i = 1; i < costs.size(); ++i) runs += costs[i] != costs[i - 1] ? 1 : 0;
    return runs;
  });
}

}  // namespace

absl::StatusOr<PatchGraph> BuildGround(const Rect& window, const Legend& terrain,
                                       std::span<const Rect> solid, int64_t max_patches,
                                       int64_t max_bytes) {
  if (terrain.costs != nullptr && CountRuns(*terrain.costs) * kBytesPerRun > max_bytes)
    return SearchMemoryError(max_bytes);
  std::vector<Rect> inside;
  AddInside(solid, window, inside);
  std::vector<Zone> patches;
  if (terrain.has_terrain()) {
    GR_ASSIGN(patches, CutIntoPatches(window, terrain, inside, max_patches));
  } else {
    // Rooms are quicker to make, and to search: no beam runs along a row from one to another.
    GR_ASSIGN(const std::vector<Rect> rooms, Complement(window, std::move(inside), max_patches));
    patches.reserve(rooms.size());
    for (const Rect& room : rooms) patches.push_back({room});
  }
  return PatchGraph::Of(window, std::move(patches), max_patches);
}

int64_t WorkOfGround(const Bulk& bulk) {
  constexpr int64_t kWorkPerRasterCell = 64;
  return kWorkOfAnyBuild + (bulk.has_raster ? bulk.cells * kWorkPerRasterCell : 0) +
         bulk.shapes * (bulk.has_zones ? kWorkPerShape : kWorkPerObstacle);
}

}  // namespace gridreach

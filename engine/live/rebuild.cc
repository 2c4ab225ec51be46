#include "live/rebuild.h"

#include "compress/subtract.h"
#include "map/checks.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

absl::StatusOr<Index> RebuildWith(const IndexData& old, Obstacles obstacles) {
  GR_TRY(CheckObstacleCount(static_cast<int64_t>(obstacles.size())));
  return BuildIndex({old.bounds, old.model, old.legend, std::move(obstacles)}, old.max_rooms,
                    old.threads);
}

}  // namespace

absl::StatusOr<Index> RebuildBlocked(const Index& index, std::span<const Rect> rects) {
  const IndexData& old = IndexData::Of(index);
  Map map = old.obstacles.ToMap(old.bounds);
  map.BlockAll(rects);
  GR_ASSIGN(Obstacles obstacles, Obstacles::Of(map, old.threads));
  return RebuildWith(old, std::move(obstacles));
}

absl::StatusOr<Index> RebuildCleared(const Index& index, std::span<const Rect> rects) {
  const IndexData& old = IndexData::Of(index);
  GR_ASSIGN(Obstacles obstacles, Subtract(old.obstacles, rects, old.max_rooms, old.threads));
  return RebuildWith(old, std::move(obstacles));
}

absl::StatusOr<Index> RebuildFor(const Index& index, const Model& model, const Legend& legend) {
  const IndexData& old = IndexData::Of(index);
  return BuildIndex({old.bounds, model, legend, old.obstacles}, old.max_rooms, old.threads);
}

}  // namespace gridreach

#include "live/rebuild.h"

#include "compress/subtract.h"
#include "map/checks.h"
#include "reach/index_data.h"

namespace gridreach {

absl::StatusOr<Index> Rebuild(const Index& index, const CellEdit& edit, const Model& model,
                              const Legend& legend) {
  const IndexData& old = IndexData::Of(index);
  Obstacles obstacles = old.obstacles;
  if (!edit.cleared.empty()) {
    GR_ASSIGN(obstacles, Subtract(obstacles, edit.cleared, old.max_rooms, old.threads));
  }
  if (!edit.blocked.empty()) {
    Map map = obstacles.ToMap(old.bounds);
    map.BlockAll(edit.blocked);
    GR_ASSIGN(obstacles, Obstacles::Of(map, old.threads));
  }
  GR_TRY(CheckObstacleCount(static_cast<int64_t>(obstacles.size())));
  return BuildIndex({old.bounds, model, legend, std::move(obstacles)}, old.max_rooms, old.threads);
}

}  // namespace gridreach

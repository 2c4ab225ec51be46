#include "paths/work.h"

#include <algorithm>
#include <array>
#include <utility>

#include "gridreach/limits.h"

namespace gridreach {

Method Bulk::MethodFor(Method asked) const {
  if (asked != Method::kAuto) return asked;
  if (has_raster) return Method::kDijkstra;
  // Without terrain, sparse wins even where obstacles are thickest; see docs/performance.md.
  const bool few_cells = cells <= std::min(kMaxDenseCells, kCellsPerShape * shapes);
  return has_zones && few_cells ? Method::kDijkstra : Method::kSparse;
}

int64_t Bulk::BuildWork(Method asked) const {
  if (MethodFor(asked) != Method::kSparse) {
    return kWorkOfAnyBuild + cells / kCellsPerWork + shapes * kWorkPerObstacle;
  }
  return kWorkOfAnyBuild + shapes * (has_zones ? kWorkPerShape : kWorkPerObstacle);
}

size_t CountLandmarks(double floods, size_t most) {
  // Each doubling about halves the work that is left, on the MovingAI maps and on random zones.
  constexpr std::array<std::pair<size_t, double>, 3> kRepaidAt = {{{16, 48}, {8, 18}, {4, 7}}};
  for (const auto& [count, least] : kRepaidAt) {
    if (count <= most && floods >= least) return count;
  }
  return 0;
}

}  // namespace gridreach

#include "compress/specks.h"

#include <algorithm>

#include "map/rects.h"
#include "spatial/buckets.h"

namespace gridreach {
namespace {

// Whether each of the sorted cells has another among its eight neighbours.
std::vector<uint8_t> FindTouching(std::span<const CellKey> cells) {
  std::vector<uint8_t> touching(cells.size());
  // Two cursors, one a row behind the other. A step moves one or the other without a branch.
  for (size_t above = 0, own = 0; own < cells.size();) {
    const CellKey up_left = cells[own] - kOneRow - 1;
    for (size_t k = above; cells[k] - up_left <= 2; ++k) touching[k] = touching[own] = 1;
    const size_t behind = cells[above] < up_left ? 1 : 0;
    above += behind;
    own += 1 - behind;
  }
  for (size_t i = 1; i < cells.size(); ++i) {
    if (cells[i] == cells[i - 1] + 1) touching[i] = touching[i - 1] = 1;
  }
  return touching;
}

}  // namespace

std::vector<Rect> WithoutSpecks(const Rect& bounds, const Obstacles& obstacles) {
  constexpr size_t kMostBuckets = 1 << 20;
  const std::span<const CellKey> cells = obstacles.cells();
  if (cells.empty()) return obstacles.AsRects();
  const Buckets buckets(bounds,
                        obstacles.rects().empty() ? 1 : std::min(4 * cells.size(), kMostBuckets));
  const std::vector<int32_t> rects_near = buckets.CountNear(obstacles.rects(), 1);
  const Rect interior = Widen(bounds, -1, -1, bounds);

  const std::vector<uint8_t> touching = FindTouching(cells);
  std::vector<CellKey> kept;
  for (size_t i = 0; i < cells.size(); ++i) {
    const Point cell = CellOf(cells[i]);
    if (touching[i] != 0 || !interior.Contains(cell) || rects_near[buckets.Of(cell)] != 0) {
      kept.push_back(cells[i]);
    }
  }
  return Obstacles{Array(std::move(kept)), obstacles.rects()}.AsRects();
}

}  // namespace gridreach

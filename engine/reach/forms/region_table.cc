#include "reach/forms/region_table.h"

#include <algorithm>
#include <vector>

namespace gridreach {

RegionTable RegionTable::Build(const Rect& bounds, std::span<const Rect> obstacles,
                               size_t rect_count, const RegionLocator& locator) {
  constexpr size_t kMostBuckets = 1 << 20;
  constexpr size_t kFewObstacles = 2048;
  // Among many rectangles, few buckets are clear.
  const bool is_needless =
      locator.is_quick() && rect_count > kFewObstacles && 2 * rect_count > obstacles.size();
  const size_t wanted = obstacles.size() * (obstacles.size() < kFewObstacles ? 64 : 16);
  const Buckets buckets(bounds, is_needless ? 1 : std::min(wanted, kMostBuckets));
  const std::vector<int32_t> touching = buckets.CountNear(obstacles, 0);
  const size_t columns = buckets.columns();

  std::vector<uint16_t> labels(buckets.size(), kAskLocator);
  for (size_t row = 0, i = 0; i < labels.size(); ++row) {
    for (size_t column = 0; column < columns; ++column, ++i) {
      if (touching[i] != 0) continue;
      // Clear buckets side by side are in the same region.
      if (column > 0 && touching[i - 1] == 0) {
        labels[i] = labels[i - 1];
      } else if (row > 0 && touching[i - columns] == 0) {
        labels[i] = labels[i - columns];
      } else if (const Label label = locator.Find(buckets.FirstCell(column, row));
                 label <= UINT16_MAX) {
        labels[i] = static_cast<uint16_t>(label);
      }
    }
  }
  return {buckets, Array(std::move(labels))};
}

bool RegionTable::IsValid(Label max_label) const {
  return labels.size() == buckets.size() && std::ranges::max(labels) <= max_label;
}

}  // namespace gridreach

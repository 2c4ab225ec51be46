// TileTree::Find.

#include <algorithm>

#include "base/cpu.h"
#include "spatial/tile_tree.h"

namespace gridreach {
namespace {

// The value of the rectangle that holds `p`, or 0. This compiles to a few vector instructions, with
// no branch to mispredict.
uint32_t ScanNode(const TileNode& node, Point p) {
  uint32_t found = 0;
#pragma GCC unroll 1
  for (size_t i = 0; i < TileNode::kWidth; ++i) {
    const uint32_t miss =
        -static_cast<uint32_t>(p.x < node.x1[i]) | -static_cast<uint32_t>(p.x > node.x2[i]) |
        -static_cast<uint32_t>(p.y < node.y1[i]) | -static_cast<uint32_t>(p.y > node.y2[i]);
    found = std::max(found, node.value[i] & ~miss);
  }
  return found;
}

}  // namespace

// Takes a group of points down one level at a time, fetching each one's next node meanwhile.
void TileTree::Find(std::span<const Point> points, std::span<uint32_t> labels) const {
  WithBestInstructions([points, at = labels.data(), all = nodes.data(), root = nodes.size() - 1,
                        levels = level_ends.size()] {
    constexpr size_t kGroup = 64;
    std::fill_n(at, points.size(), static_cast<uint32_t>(root));
    for (size_t begin = 0; begin < points.size(); begin += kGroup) {
      const size_t end = std::min(begin + kGroup, points.size());
      for (size_t level = levels; level > 1; --level) {
        for (size_t i = begin; i < end; ++i) {
          at[i] = ScanNode(all[at[i]], points[i]);
          const TileNode& next = all[at[i]];
          for (const auto* line : {&next.x1, &next.y1, &next.x2, &next.y2}) {
            Prefetch(line);
          }
          Prefetch(&next.value);
        }
      }
      for (size_t i = begin; i < end; ++i) at[i] = ScanNode(all[at[i]], points[i]);
    }
  });
}

}  // namespace gridreach

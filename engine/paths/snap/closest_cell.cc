#include "paths/snap/closest_cell.h"

#include <array>
#include <queue>

#include "base/progress.h"
#include "base/status.h"
#include "paths/snap/surroundings.h"

namespace gridreach {
namespace {

struct NearbyBlock {
  Landing closest;
  Rect cells;

  friend bool operator>(const NearbyBlock& a, const NearbyBlock& b) {
    return b.closest < a.closest;
  }
};

// Across its longer side.
std::array<Rect, 2> HalvesOf(const Rect& block) {
  Rect low = block;
  Rect high = block;
  if (block.width() > block.height()) {
    high.x1 += static_cast<int32_t>(block.width() / 2);
    low.x2 = high.x1 - 1;
  } else {
    high.y1 += static_cast<int32_t>(block.height() / 2);
    low.y2 = high.y1 - 1;
  }
  return {low, high};
}

}  // namespace

// Blocks are judged closest first, so the first cell that suits is the answer.
absl::StatusOr<Point> ClosestThatSuits(const MapView& map, Point point, double distance,
                                       BlockJudge judge) {
  Pacer pacer("snap", 1 << 12);
  for (Surroundings around(map, point, distance); !around.is_exhausted();) {
    GR_ASSIGN(const std::vector<Rect> rooms, around.LookFurther());
    std::priority_queue<NearbyBlock, std::vector<NearbyBlock>, std::greater<>> queue;
    const auto add = [&](const Rect& cells) {
      const Landing closest = around.ClosestIn(cells);
      if (closest.move <= around.radius()) queue.push({closest, cells});
    };
    std::ranges::for_each(rooms, add);
    while (!queue.empty()) {
      const NearbyBlock block = queue.top();
      queue.pop();
      const Suits verdict = judge(block.cells, block.closest.cell);
      if (verdict == Suits::kThisCell) return block.closest.cell;
      if (verdict == Suits::kPerhapsAnother && block.cells.area() > 1) {
        std::ranges::for_each(HalvesOf(block.cells), add);
      }
      GR_TRY(pacer.Add(1));
    }
  }
  return point;
}

}  // namespace gridreach

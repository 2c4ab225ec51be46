#include <algorithm>

#include "map/obstacles.h"
#include "peers/peers.h"

namespace gridreach::bench {
namespace {

int64_t CountRegions(std::vector<uint8_t> free, int64_t width) {
  int64_t regions = 0;
  std::vector<int64_t> stack;
  const auto visit = [&](int64_t cell) {
    if (cell >= 0 && cell < std::ssize(free) && std::exchange(free[cell], 0) != 0)
      stack.push_back(cell);
  };
  for (int64_t seed = 0; seed < std::ssize(free); ++seed) {
    regions += free[seed];
    for (visit(seed); !stack.empty();) {
      const int64_t cell = stack.back();
      stack.pop_back();
      for (const int64_t next : {cell - width, cell + width, cell - 1, cell + 1}) visit(next);
    }
  }
  return regions;
}

}  // namespace

RegionCounter TextbookCompression(const Map& map) {
  return [bounds = map.bounds(), obstacles = Obstacles::Of(map).AsRects()] {
    std::vector<int32_t> xs = {bounds.x1, bounds.x2 + 1};
    std::vector<int32_t> ys = {bounds.y1, bounds.y2 + 1};
    for (const Rect& r : obstacles) {
      xs.insert(xs.end(), {r.x1, r.x2 + 1});
      ys.insert(ys.end(), {r.y1, r.y2 + 1});
    }
    for (std::vector<int32_t>* lines : {&xs, &ys}) {
      std::ranges::sort(*lines);
      lines->erase(std::unique(lines->begin(), lines->end()), lines->end());
    }
    const auto place = [](const std::vector<int32_t>& lines, int32_t at) {
      return std::ranges::lower_bound(lines, at) - lines.begin();
    };
    const int64_t width = std::ssize(xs);  // The last column stays blocked, so rows do not join.
    std::vector<uint8_t> free(width * (ys.size() - 1), 1);
    const auto block = [&](const Rect& r) {
      for (int64_t y = place(ys, r.y1); y < place(ys, r.y2 + 1); ++y) {
        std::fill(free.begin() + y * width + place(xs, r.x1),
                  free.begin() + y * width + place(xs, r.x2 + 1), 0);
      }
    };
    block({bounds.x2 + 1, bounds.y1, bounds.x2 + 1, bounds.y2});
    for (const Rect& obstacle : obstacles) block(obstacle);
    return CountRegions(std::move(free), width);
  };
}

}  // namespace gridreach::bench

#include "compress/specks.h"

#include <algorithm>

#include "base/parallel.h"
#include "map/rects.h"
#include "spatial/buckets.h"

namespace gridreach {
namespace {

// Whether each of the sorted cells has another among its eight neighbours.
std::vector<uint8_t> FindTouching(std::span<const CellKey> cells) {
  std::vector<uint8_t> touching(cells.size());
  // Two cursors, one a row behind the other. A step moves one or the other without a branch.
  struct Cursors {
    size_t above;
    size_t own;
    size_t end;
  };
  const auto step = [&, marks = touching.data()](Cursors& at) {
    const CellKey up_left = cells[at.own] - kOneRow - 1;
    for (size_t k = at.above; cells[k] - up_left <= 2; ++k) marks[k] = marks[at.own] = 1;
    const size_t behind = cells[at.above] < up_left ? 1 : 0;
    at.above += behind;
    at.own += 1 - behind;
  };
  // Each step waits for the last, so the thirds of the list take turns.
  const auto third = [&](size_t i) {
    const size_t first = cells.size() * i / 3;
    const auto above = std::ranges::lower_bound(cells, cells[first] - kOneRow - 1);
    return Cursors{static_cast<size_t>(above - cells.begin()), first, cells.size() * (i + 1) / 3};
  };
  Cursors a = third(0);
  Cursors b = third(1);
  Cursors c = third(2);
  while (a.own < a.end && b.own < b.end && c.own < c.end) {
    step(a);
    step(b);
    step(c);
  }
  for (Cursors rest : {a, b, c}) {
    while (rest.own < rest.end) step(rest);
  }
  for (size_t i = 1; i < cells.size(); ++i) {
    if (cells[i] == cells[i - 1] + 1) touching[i] = touching[i - 1] = 1;
  }
  return touching;
}

}  // namespace

std::vector<Rect> WithoutSpecks(const Rect& bounds, const Obstacles& obstacles, int threads) {
  constexpr size_t kMostBuckets = 1 << 20;
  const std::span<const CellKey> cells = obstacles.cells();
  if (cells.empty()) return obstacles.AsRects();
  const Buckets buckets(bounds,
                        obstacles.rects().empty() ? 1 : std::min(4 * cells.size(), kMostBuckets));
  const std::vector<int32_t> rects_near = buckets.CountNear(obstacles.rects(), 1);
  const Rect interior = Widen(bounds, -1, -1, bounds);

  const size_t slice_size = std::max<size_t>(cells.size() / ThreadCount(threads) + 1, 1 << 16);
  std::vector<std::vector<CellKey>> kept(cells.size() / slice_size + 1);
  const absl::Status status =
      ParallelFor(nullptr, cells.size(), slice_size, threads, [&](Slice slice) {
        // With the rows on either side of the slice.
        const auto first = std::ranges::lower_bound(cells, cells[slice.begin] - kOneRow - 1);
        const auto last = std::ranges::upper_bound(cells, cells[slice.end - 1] + kOneRow + 1);
        const std::vector<uint8_t> touching = FindTouching({first, last});
        for (size_t i = slice.begin; i < slice.end; ++i) {
          const Point cell = CellOf(cells[i]);
          if (touching[i - (first - cells.begin())] != 0 || !interior.Contains(cell) ||
              rects_near[buckets.Of(cell)] != 0) {
            kept[slice.begin / slice_size].push_back(cells[i]);
          }
        }
        return absl::OkStatus();
      });
  // A stop is seen at the caller's next checkpoint. It comes only while the last slices finish.
  if (absl::IsResourceExhausted(status)) throw std::bad_alloc();
  for (const std::vector<CellKey>& more : std::span(kept).subspan(1))
    kept[0].insert(kept[0].end(), more.begin(), more.end());
  return Obstacles{Array(std::move(kept[0])), obstacles.rects()}.AsRects();
}

}  // namespace gridreach

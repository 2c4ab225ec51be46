// A row as its runs, and the logic that all rasters share, whether they hold bits or runs.

#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "gridreach/geometry.h"

namespace gridreach {

// The runs of a row, left to right: for each, its first column and then the column after its last.
// The numbers rise strictly, so runs never touch. ".##..#" has the free runs {0, 1, 3, 5}.
using Edges = std::span<const int32_t>;

// Grows a buffer that is only ever written by position to at least `count` items.
template <typename T>
T* GrowTo(Buffer<T>& buffer, size_t count) {
  if (buffer.size() < count) [[unlikely]] {
    buffer.resize(2 * count);
  }
  return buffer.data();
}

// The runs that `edges` leave between columns x1 and x2, which hold them all. Valid until `scratch`
// changes.
inline Edges GapsBetween(Edges edges, int32_t x1, int32_t x2, Buffer<int32_t>& scratch) {
  int32_t* gaps = GrowTo(scratch, edges.size() + 2);
  gaps[0] = x1;
  std::ranges::copy(edges, gaps + 1);
  gaps[edges.size() + 1] = x2 + 1;
  const size_t begin = !edges.empty() && edges.front() == x1 ? 2 : 0;
  const size_t end = edges.size() + (!edges.empty() && edges.back() == x2 + 1 ? 0 : 2);
  return {gaps + begin, end - begin};
}

// Calls visit(run, first, last) for each run of `below`, in order: the runs of `above` from `first`
// to before `last` touch it. A `reach` of 1 counts those that touch only at a corner.
template <typename Visit>
[[gnu::always_inline]] inline void MatchRows(Edges above, Edges below, int32_t reach, Visit visit) {
  const size_t count = above.size() / 2;
  size_t first = 0;
  for (size_t run = 0; run < below.size() / 2; ++run) {
    while (first < count && above[2 * first + 1] + reach <= below[2 * run]) ++first;
    size_t last = first;
    while (last < count && above[2 * last] < below[2 * run + 1] + reach) ++last;
    visit(run, first, last);
  }
}

// Makes rectangles of rows: each run, extended down while it stays the same. They come out in order
// of y1, then x1.
class RunStacker {
 public:
  explicit RunStacker(std::vector<Rect>& rects, int32_t reach = 0) : rects_(rects), reach_(reach) {}

  // Adds the equal rows y1 to y2, below the last. For each rectangle that starts here, calls
  // touch(upper, lower) with every rectangle above that it touches.
  template <typename Touch>
  void AddRows(int32_t y1, int32_t y2, Edges edges, Touch touch) {
    assert(edges.size() % 2 == 0 && y1 <= y2);
    if (y1 != last_row_ + 1) above_.clear();
    last_row_ = y2;
    above_numbers_.swap(numbers_);
    numbers_.resize(edges.size() / 2);
    MatchRows(above_, edges, reach_, [&](size_t run, size_t first, size_t last) {
      const int32_t begin = edges[2 * run];
      const int32_t end = edges[2 * run + 1];
      if (first != last && above_[2 * first] == begin && above_[2 * first + 1] == end) {
        numbers_[run] = above_numbers_[first];
        rects_[numbers_[run]].y2 = y2;
        return;
      }
      numbers_[run] = static_cast<uint32_t>(rects_.size());
      rects_.push_back({begin, y1, end - 1, y2});
      for (size_t i = first; i < last; ++i) touch(above_numbers_[i], numbers_[run]);
    });
    above_.assign(edges.begin(), edges.end());
  }
  void AddRows(int32_t y1, int32_t y2, Edges edges) {
    AddRows(y1, y2, edges, [](uint32_t, uint32_t) {});
  }

  // The rectangle that each run of the latest row is part of.
  std::span<const uint32_t> numbers() const { return numbers_; }

 private:
  std::vector<Rect>& rects_;
  int32_t reach_;
  int32_t last_row_ = 0;
  std::vector<int32_t> above_;
  Buffer<uint32_t> above_numbers_;
  Buffer<uint32_t> numbers_;
};

}  // namespace gridreach

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "map/edges.h"

namespace gridreach {

// Goes down the rows of some obstacles, a stretch of equal rows at a time. Each stretch costs what
// the obstacles in it do, so this suits obstacles that are flat, few, or level with each other.
class RowScanner {
 public:
  struct Stretch {
    int32_t y1;
    int32_t y2;
    Edges blocked;  // Valid until the next call.
  };

  // Scans the rows y1 to y2. `obstacles` are in order of y1, then x1, and may overlap.
  RowScanner(std::span<const Rect> obstacles, int32_t y1, int32_t y2)
      : coming_(obstacles), y_(y1), last_(y2) {
    for (; !coming_.empty() && coming_.front().y1 < y1; coming_ = coming_.subspan(1)) {
      if (coming_.front().y2 >= y1) open_.push_back(coming_.front());
    }
    std::ranges::sort(open_, {}, &Rect::x1);
  }

  bool done() const { return y_ > last_; }
  // The obstacles that the stretches so far have held, and how many of those were different.
  int64_t work() const { return work_; }
  int64_t started() const { return started_; }

  Stretch Next() {
    const int32_t y = y_;
    size_t starting = 0;
    while (starting < coming_.size() && coming_[starting].y1 == y) ++starting;
    int32_t last = starting < coming_.size() ? std::min(last_, coming_[starting].y1 - 1) : last_;
    int32_t* const edges = GrowTo(edges_, 2 * (open_.size() + starting) + 1);
    int32_t* end = edges;
    kept_.clear();
    const auto take = [&](const Rect& r) {
      if (r.y2 < y) return;
      if (end != edges && r.x1 <= end[-1]) {
        end[-1] = std::max(end[-1], r.x2 + 1);
      } else {
        *end++ = r.x1;
        *end++ = r.x2 + 1;
      }
      last = std::min(last, r.y2);
      if (r.y2 > y) kept_.push_back(r);
    };
    auto old = open_.begin();
    for (const Rect& fresh : coming_.first(starting)) {
      while (old != open_.end() && old->x1 < fresh.x1) take(*old++);
      take(fresh);
    }
    while (old != open_.end()) take(*old++);
    work_ += std::ssize(open_) + static_cast<int64_t>(starting);
    started_ += static_cast<int64_t>(starting);
    open_.swap(kept_);
    coming_ = coming_.subspan(starting);
    y_ = last + 1;
    return {y, last, Edges(edges, end)};
  }

 private:
  std::span<const Rect> coming_;
  std::vector<Rect> open_;  // In order of x1.
  std::vector<Rect> kept_;
  Buffer<int32_t> edges_;
  int32_t y_;
  int32_t last_;
  int64_t work_ = 0;
  int64_t started_ = 0;
};

}  // namespace gridreach

#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "gridreach/geometry.h"

namespace gridreach {

// Makes rectangles of blocked runs: runs that touch in a row are joined, and a run is extended
// over the next rows while it stays the same.
class RunMerger {
 public:
  explicit RunMerger(std::vector<Rect>& out) : out_(out) {}

  // A row's runs come in order of x1, and may overlap.
  void AddRun(int32_t x1, int32_t x2) {
    assert(x1 <= x2 && (row_.empty() || row_.back().x1 <= x1));
    if (!row_.empty() && x1 <= row_.back().x2 + 1) {
      row_.back().x2 = std::max(row_.back().x2, x2);
    } else {
      row_.push_back({.x1 = x1, .x2 = x2});
    }
  }

  // Says that the runs added since the last call fill the rows y1 to y2. Rows come in order.
  void EndRows(int32_t y1, int32_t y2) {
    auto above = open_.begin();
    for (Rect& run : row_) {
      while (above != open_.end() && above->x1 < run.x1) out_.push_back(*above++);
      const bool goes_on =
          above != open_.end() && above->x1 == run.x1 && above->x2 == run.x2 && above->y2 + 1 == y1;
      run.y1 = goes_on ? above++->y1 : y1;
      run.y2 = y2;
    }
    out_.insert(out_.end(), above, open_.end());
    open_.swap(row_);
    row_.clear();
  }

  void Finish() { EndRows(0, 0); }

 private:
  std::vector<Rect>& out_;
  std::vector<Rect> open_;  // The rectangles that reach the latest row, left to right.
  std::vector<Rect> row_;
};

}  // namespace gridreach

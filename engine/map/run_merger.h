#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "map/edges.h"

namespace gridreach {

// Gives a RunStacker its rows, a run at a time.
class RunMerger {
 public:
  explicit RunMerger(std::vector<Rect>& out) : stacker_(out) {}

  // A row's runs come in order of x1. Those that overlap or touch are joined.
  void AddRun(int32_t x1, int32_t x2) {
    if (row_.empty() || x1 > row_.back()) row_.resize(row_.size() + 2, x1);
    row_.back() = std::max(row_.back(), x2 + 1);
  }

  // Says that the runs added since the last call fill the rows y1 to y2. Rows come in order.
  void EndRows(int32_t y1, int32_t y2) {
    stacker_.AddRows(y1, y2, row_);
    row_.clear();
  }

 private:
  RunStacker stacker_;
  std::vector<int32_t> row_;
};

}  // namespace gridreach

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/map.h"

namespace gridreach {

// Turns the rows of a grid into obstacles: each blocked run, extended down while it stays the same.
// Memory follows the obstacles, not the rows.
class RasterBuilder {
 public:
  // Any byte but 0 is blocked. The widest row sets the width; the rest of a shorter one is free.
  absl::Status AddRow(std::span<const uint8_t> blocked);

  int32_t rows() const { return rows_; }

  // With `bottom_up`, the last row added is y = 0. Fails if there was no cell.
  absl::StatusOr<Map> Finish(bool bottom_up = false);

 private:
  int64_t width_ = 0;
  int32_t rows_ = 0;
  std::vector<Rect> open_;  // The obstacles that reach the latest row, left to right.
  std::vector<Rect> next_;
  std::vector<Point> cells_;
  std::vector<Rect> rects_;

  void Close(const Rect& obstacle);
};

}  // namespace gridreach

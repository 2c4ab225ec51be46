#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gridreach/geometry.h"

namespace gridreach {

// A coarse grid of square buckets over a map, numbered row by row.
class Buckets {
 public:
  Buckets() = default;
  // The finest such grid with at most `most` buckets, and a power of two cells a side.
  Buckets(const Rect& bounds, size_t most);

  size_t columns() const { return columns_; }
  size_t size() const { return columns_ * rows_; }

  // `p` must be inside the bounds.
  size_t Of(Point p) const { return Row(p.y) * columns_ + Column(p.x); }
  Point FirstCell(size_t column, size_t row) const;

  // For each bucket, how many of `rects` come within `margin` cells of it. O(rects + buckets).
  std::vector<int32_t> CountNear(std::span<const Rect> rects, int32_t margin) const;

 private:
  size_t Column(int32_t x) const { return static_cast<uint64_t>(x - bounds_.x1) >> shift_; }
  size_t Row(int32_t y) const { return static_cast<uint64_t>(y - bounds_.y1) >> shift_; }

  Rect bounds_;
  int shift_ = 0;
  size_t columns_ = 0;
  size_t rows_ = 0;
};

}  // namespace gridreach

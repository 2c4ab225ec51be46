#include "spatial/buckets.h"

#include "map/rects.h"

namespace gridreach {

Buckets::Buckets(const Rect& bounds, size_t most) : bounds_(bounds) {
  for (;; ++shift_) {
    columns_ = Column(bounds.x2) + 1;
    rows_ = Row(bounds.y2) + 1;
    if (uint64_t{columns_} * rows_ <= std::max<size_t>(most, 1)) break;
  }
}

Point Buckets::FirstCell(size_t column, size_t row) const {
  return {bounds_.x1 + static_cast<int32_t>(column << shift_),
          bounds_.y1 + static_cast<int32_t>(row << shift_)};
}

// Marks each rectangle's corners with +1 and -1, then sums across and down.
std::vector<int32_t> Buckets::CountNear(std::span<const Rect> rects, int32_t margin) const {
  std::vector<int32_t> counts(size());
  const auto mark = [&](size_t column, size_t row, int32_t delta) {
    if (column < columns_ && row < rows_) counts[row * columns_ + column] += delta;
  };
  for (const Rect& rect : rects) {
    const Rect near = Widen(rect, margin, margin, bounds_);
    mark(Column(near.x1), Row(near.y1), 1);
    mark(Column(near.x2) + 1, Row(near.y1), -1);
    mark(Column(near.x1), Row(near.y2) + 1, -1);
    mark(Column(near.x2) + 1, Row(near.y2) + 1, 1);
  }
  for (size_t first = 0; first < counts.size(); first += columns_) {
    int32_t across = 0;
    for (size_t i = first; i < first + columns_; ++i) {
      across += counts[i];
      counts[i] = across + (first == 0 ? 0 : counts[i - columns_]);
    }
  }
  return counts;
}

}  // namespace gridreach

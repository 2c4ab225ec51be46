// A map's obstacles as flat, sorted arrays, in an order that does not depend on the hash sets.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/array.h"
#include "base/sort.h"
#include "gridreach/map.h"

namespace gridreach {

// A cell as one number, ordered by y, then x.
using CellKey = uint64_t;

inline constexpr CellKey kOneRow = CellKey{1} << 32;

constexpr CellKey KeyOf(Point p) { return CellKey{ToOrdered(p.y)} << 32 | ToOrdered(p.x); }
constexpr Point CellOf(CellKey key) { return {FromOrdered(key), FromOrdered(key >> 32)}; }

// Orders by y1, x1, y2, x2.
void SortRects(std::span<Rect> rects);

struct Obstacles {
  Array<CellKey> cells;  // Ascending, without repeats.
  Array<Rect> rects;     // In the order of SortRects.

  static Obstacles Of(const Map& map);
  // From disjoint rectangles in order of y1, then x1.
  static Obstacles OfSorted(std::span<const Rect> sorted);

  size_t size() const { return cells.size() + rects.size(); }
  // Cells and rectangles together, in order of y1, then x1.
  std::vector<Rect> AsRects() const;
  // Whether arrays that came from a file are in order and inside `bounds`.
  bool IsValid(const Rect& bounds) const;
  Map ToMap(const Rect& bounds, const Legend& legend) const;
};

}  // namespace gridreach

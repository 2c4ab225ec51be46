// All the geometry that paths at any angle need: the slope of a leg, and its length.

#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "gridreach/frame.h"
#include "gridreach/geometry.h"

namespace gridreach {

// The columns that a leg gains for each row that it crosses, whether it goes up or down. Slopes are
// compared exactly.
struct Slope {
  int32_t columns = 0;
  int32_t rows = 1;

  // The points must be on different rows.
  static Slope Of(Point from, Point to) { return {to.x - from.x, std::abs(to.y - from.y)}; }

  friend bool operator<(Slope a, Slope b) {
    return int64_t{a.columns} * b.rows < int64_t{b.columns} * a.rows;
  }
};

// The slopes from `left` to `right`, both included. By default, all of them.
struct Wedge {
  Slope left = {-INT32_MAX, 1};
  Slope right = {INT32_MAX, 1};

  bool Holds(Slope slope) const { return !(slope < left) && !(right < slope); }
};

inline Position PlaceOfCell(Point cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

inline double LegLength(Position a, Position b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}
inline double LegLength(Point a, Point b) { return LegLength(PlaceOfCell(a), PlaceOfCell(b)); }

// Where the leg from `eye` with this slope crosses row `y`.
inline Position Crossing(Point eye, Slope slope, int32_t y) {
  return {eye.x + static_cast<double>(slope.columns) / slope.rows * std::abs(y - eye.y),
          static_cast<double>(y)};
}

// Whether a path by these three cells does not turn at the second.
inline bool AreInLine(Point a, Point b, Point c) {
  return int64_t{b.x - a.x} * (c.y - b.y) == int64_t{c.x - b.x} * (b.y - a.y);
}

}  // namespace gridreach

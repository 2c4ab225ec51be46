// Small operations on rectangles, which never overflow.

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "gridreach/geometry.h"

namespace gridreach {

// The part of `within` between these corners.
inline Rect Clamped(int64_t x1, int64_t y1, int64_t x2, int64_t y2, const Rect& within) {
  const auto narrow = [](int64_t value) {
    return static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX));
  };
  return Rect{narrow(x1), narrow(y1), narrow(x2), narrow(y2)}.Intersection(within);
}

// `rect` with each side moved out by the given number of cells, and then clipped to `within`.
inline Rect Widen(const Rect& rect, int64_t dx, int64_t dy, const Rect& within) {
  return Clamped(rect.x1 - dx, rect.y1 - dy, rect.x2 + dx, rect.y2 + dy, within);
}

// Appends the parts of `rects` that are inside `window`.
inline void AddInside(std::span<const Rect> rects, const Rect& window, std::vector<Rect>& out) {
  for (const Rect& rect : rects) {
    if (rect.Overlaps(window)) out.push_back(rect.Intersection(window));
  }
}

inline std::vector<Rect> RectsOfCells(std::span<const Point> cells) {
  std::vector<Rect> rects(cells.size());
  std::ranges::transform(cells, rects.begin(), Rect::OfCell);
  return rects;
}

inline std::vector<Point> FirstCellsOf(std::span<const Rect> rects) {
  std::vector<Point> cells(rects.size());
  std::ranges::transform(rects, cells.begin(), &Rect::low);
  return cells;
}

inline bool AreAllCells(std::span<const Rect> rects) {
  return std::ranges::all_of(rects, [](const Rect& rect) { return rect.low() == rect.high(); });
}

// The place of `cell` among the cells of `bounds`, row by row.
inline size_t CellNumber(const Rect& bounds, Point cell) {
  return (cell.y - bounds.y1) * bounds.width() + cell.x - bounds.x1;
}

// The cell of `box` that is closest to `target` on the plane.
inline Point ClosestCellIn(const Rect& box, Point target) {
  return {std::clamp(target.x, box.x1, box.x2), std::clamp(target.y, box.y1, box.y2)};
}

}  // namespace gridreach

// Points and rectangles of cells.

#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace gridreach {

// Coordinates lie within ±kMaxCoordinate, so that any difference of two fits in 32 bits.
inline constexpr int32_t kMaxCoordinate = 1'073'741'823;

// A cell: its column, then its row.
struct Point {
  int32_t x = 0;
  int32_t y = 0;

  friend bool operator==(const Point&, const Point&) = default;

  template <typename H>
  friend H AbslHashValue(H hash, const Point& p) {
    return H::combine(std::move(hash),
                      uint64_t{static_cast<uint32_t>(p.y)} << 32 | static_cast<uint32_t>(p.x));
  }
};

// A rectangle of cells, with both corners included. It is empty if x1 > x2 or y1 > y2.
struct Rect {
  int32_t x1 = 0;
  int32_t y1 = 0;
  int32_t x2 = 0;
  int32_t y2 = 0;

  static constexpr Rect OfSize(int32_t width, int32_t height) {
    return {0, 0, width - 1, height - 1};
  }
  static constexpr Rect OfCell(Point p) { return {p.x, p.y, p.x, p.y}; }
  // The corners may come in any order.
  static constexpr Rect OfCorners(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }
  // The whole coordinate range.
  static constexpr Rect Open() {
    return {-kMaxCoordinate, -kMaxCoordinate, kMaxCoordinate, kMaxCoordinate};
  }

  constexpr bool empty() const { return x1 > x2 || y1 > y2; }
  constexpr int64_t width() const { return int64_t{x2} - x1 + 1; }
  constexpr int64_t height() const { return int64_t{y2} - y1 + 1; }
  constexpr int64_t area() const { return width() * height(); }
  constexpr Point low() const { return {x1, y1}; }
  constexpr Point high() const { return {x2, y2}; }

  constexpr bool Contains(Point p) const {
    return x1 <= p.x && p.x <= x2 && y1 <= p.y && p.y <= y2;
  }
  constexpr bool Contains(const Rect& r) const { return Contains(r.low()) && Contains(r.high()); }
  constexpr Rect Intersection(const Rect& r) const {
    return {std::max(x1, r.x1), std::max(y1, r.y1), std::min(x2, r.x2), std::min(y2, r.y2)};
  }
  constexpr bool Overlaps(const Rect& r) const { return !Intersection(r).empty(); }
  // The smallest rectangle that holds both.
  constexpr Rect Hull(const Rect& r) const {
    return {std::min(x1, r.x1), std::min(y1, r.y1), std::max(x2, r.x2), std::max(y2, r.y2)};
  }

  friend bool operator==(const Rect&, const Rect&) = default;

  template <typename H>
  friend H AbslHashValue(H hash, const Rect& r) {
    return H::combine(std::move(hash), r.low(), r.high());
  }
};

struct Query {
  Point from;
  Point to;

  friend bool operator==(const Query&, const Query&) = default;
};

}  // namespace gridreach

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "gridreach/model.h"
#include "map/rects.h"

namespace gridreach {

// The cells of a box that are in a band along a line.
class Swath {
 public:
  // All of `window`.
  explicit Swath(const Rect& window) : box_(window) {}

  // The cells within `margin` of the leg from `a` to `b`, in x and y.
  static Swath Along(Point a, Point b, int32_t margin) {
    return {Widen(Rect::OfCorners(a, b), margin, margin, Rect::Open()), a, b,
            margin * OneCell(a, b)};
  }
  // Those that could be in the way of that leg. They are less than 1 from it, unless the mover
  // squeezes past them.
  static Swath InTheWay(Point a, Point b, Diagonal rule) {
    const int64_t width = rule == Diagonal::kSqueeze || a == b ? 0 : OneCell(a, b) - 1;
    return {Rect::OfCorners(a, b), a, b, width};
  }

  const Rect& box() const { return box_; }

  bool Overlaps(const Rect& r) const {
    const int64_t least = Aside({dy_ > 0 ? r.x1 : r.x2, dx_ > 0 ? r.y2 : r.y1});
    const int64_t most = Aside({dy_ > 0 ? r.x2 : r.x1, dx_ > 0 ? r.y1 : r.y2});
    const int misses = int{r.x1 > box_.x2} | int{r.x2 < box_.x1} | int{r.y1 > box_.y2} |
                       int{r.y2 < box_.y1} | int{least > width_} | int{most < -width_};
    return misses == 0;
  }

 private:
  Swath(const Rect& box, Point a, Point b, int64_t width)
      : box_(box), dx_(b.x - a.x), dy_(b.y - a.y), offset_(dy_ * a.x - dx_ * a.y), width_(width) {}

  // The cross product of the leg and the way to `p`: 0 on its line, and growing to either side.
  int64_t Aside(Point p) const { return dy_ * p.x - dx_ * p.y - offset_; }
  // The most that Aside changes by a move of 1 in both x and y.
  static int64_t OneCell(Point a, Point b) {
    return int64_t{std::abs(b.x - a.x)} + std::abs(b.y - a.y);
  }

  Rect box_;
  int64_t dx_ = 0;
  int64_t dy_ = 0;
  int64_t offset_ = 0;
  int64_t width_ = 0;
};

}  // namespace gridreach

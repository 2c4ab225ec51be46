// How far an obstacle that a disc has grown reaches sideways, on the rows of a band.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "gridreach/geometry.h"

namespace gridreach {

// The rows from `top` to `bottom`.
struct Band {
  int32_t top;
  int32_t bottom;

  int32_t height() const { return bottom - top + 1; }
  // From the obstacle's rows to the nearest of these, and to the furthest.
  int32_t Nearest(const Rect& r) const { return std::max({r.y1 - bottom, top - r.y2, 0}); }
  int32_t Furthest(const Rect& r) const { return std::max({r.y1 - top, bottom - r.y2, 0}); }
};

// How far a disc reaches sideways, on each row from its centre's.
class DiscWidths {
 public:
  static constexpr int kFractionBits = 30;
  static constexpr int32_t kMostRowsAtOnce = 64;

  explicit DiscWidths(int64_t square) : square_(square) {
    for (int64_t dy = 0; dy * dy <= square; ++dy) {
      const double width = std::sqrt(static_cast<double>(square - dy * dy));
      widths_.push_back(static_cast<int64_t>(width * (1 << kFractionBits)));
    }
    centre_ = 2 * radius() + 2 * kMostRowsAtOnce;
    both_ways_.assign(2 * centre_ + 1, -1);
    for (int32_t dy = 0; dy <= radius(); ++dy)
      both_ways_[centre_ - dy] = both_ways_[centre_ + dy] = InCells(dy);
  }

  int64_t square() const { return square_; }
  int32_t radius() const { return static_cast<int32_t>(widths_.size()) - 1; }
  int32_t InCells(int32_t dy) const { return static_cast<int32_t>(widths_[dy] >> kFractionBits); }
  int64_t InFixedPoint(int32_t dy) const { return widths_[dy]; }
  // In cells, for the rows from `dy` on, which may be above the centre. It is -1 past the disc.
  // `dy` may be up to two radii and kMostRowsAtOnce either way, and so many rows may be read.
  const int32_t* From(int32_t dy) const { return &both_ways_[centre_ + dy]; }

 private:
  int64_t square_;
  std::vector<int64_t> widths_;
  std::vector<int32_t> both_ways_;
  int32_t centre_;
};

// Along a smooth shore, many obstacles stick out of a sure run, but nearly all are behind others.
//
// A disc is convex, so going down, a lower obstacle only gains on a higher one. The one that
// reaches furthest on the band's top row therefore hides the higher ones all through the band.
// Likewise, the leader on the bottom row hides the lower ones.
template <bool kRight>
class Leaders {
 public:
  // Of `members`, which are all in one sure run.
  Leaders(std::span<const Rect> members, Band band, const DiscWidths& disc)
      : band_(band), disc_(disc) {
    for (const Rect& r : members) {
      if (band.Furthest(r) > disc.radius()) continue;
      if (const int64_t reach = Reach(r, band.top); reach > top_.reach) top_ = {reach, r};
      if (const int64_t reach = Reach(r, band.bottom); reach > bottom_.reach) bottom_ = {reach, r};
    }
  }

  // On this side. `r` must reach the band.
  bool Hide(const Rect& r) const {
    if (top_.reach == INT64_MIN) return false;
    return (IsAbove(r, top_.rect) && Reach(r, band_.top) < top_.reach) ||
           (IsAbove(bottom_.rect, r) && Reach(r, band_.bottom) < bottom_.reach);
  }

 private:
  struct Leader {
    int64_t reach = INT64_MIN;
    Rect rect;
  };

  static bool IsAbove(const Rect& a, const Rect& b) { return a.y1 <= b.y1 && a.y2 <= b.y2; }
  int64_t Reach(const Rect& r, int32_t y) const {
    return (int64_t{kRight ? r.x2 : -r.x1} << DiscWidths::kFractionBits) +
           disc_.InFixedPoint(Band{y, y}.Nearest(r));
  }

  const Band band_;
  const DiscWidths& disc_;
  Leader top_;
  Leader bottom_;
};

}  // namespace gridreach

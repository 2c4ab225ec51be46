// Step costs as integers, so that every comparison of two lengths is exact.

#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <type_traits>
#include <utility>

#include "base/int128.h"
#include "gridreach/geometry.h"
#include "gridreach/model.h"

namespace gridreach {

using Narrow = int64_t;
using Wide = Int128;

// Without terrain, a length is exactly ones + roots·√2; diagonal steps that cost 1 count in `ones`.
// On terrain, and at any angle, it is `weighted` alone.
struct Length {
  int64_t ones = 0;
  int64_t roots = 0;
  double weighted = 0;

  double value() const {
    return static_cast<double>(ones) + static_cast<double>(roots) * std::numbers::sqrt2 + weighted;
  }
  bool is_whole() const { return roots == 0 && weighted == 0; }

  friend bool operator==(const Length&, const Length&) = default;
};

// A straight step costs S and a diagonal one D, where D/S is a convergent of √2: D² - 2S² = ±1. No
// fraction with a denominator below S lies between D/S and √2, so paths of fewer than S steps rank
// the same by these costs as by their true lengths.
//
// Where diagonal steps cost 1, D is S + 1: of the shortest paths, those that zigzag least win.
//
// With several sources, costs are shifted left, and a path starts at the number of its source. So
// every cost names its source, and ties go to the first.
template <typename Cost>
struct Metric {
  explicit Metric(const Model& model, size_t sources = 1)
      : diagonals(model.diagonal != Diagonal::kNever),
        cuts_corners(model.diagonal >= Diagonal::kGraze),
        whole_(IsWhole(model)),
        source_bits_(static_cast<int>(std::bit_width(sources - 1))) {
    const Cost room = GreatestInfinity() >> source_bits_;
    while (diagonals && Wide{s_ + d_} * (s_ + d_) <= room) TakeNextConvergent();
    most_steps = static_cast<int64_t>(diagonals ? s_ : std::min<Cost>(room, INT64_MAX));
    straight = s_ << source_bits_;
    slant = (whole_ ? 1 : d_ - s_) << source_bits_;
    infinity = straight * most_steps;
  }

  // Whether every step costs 1.
  static bool IsWhole(const Model& model) {
    return model.diagonal == Diagonal::kNever || model.diagonal_cost == DiagonalCost::kOne;
  }

  bool is_whole() const { return whole_; }

  // Whether a way across these bounds costs at most half of `infinity`. All arithmetic needs that.
  bool Fits(const Rect& bounds) const { return bounds.width() + bounds.height() < most_steps / 2; }

  // Across open ground.
  Cost Distance(Point a, Point b) const {
    const int32_t dx = std::abs(a.x - b.x);
    const int32_t dy = std::abs(a.y - b.y);
    return straight * std::max(dx, dy) + slant * std::min(dx, dy);
  }

  int32_t SourceOf(Cost cost) const {
    return static_cast<int32_t>(cost & ((Cost{1} << source_bits_) - 1));
  }

  // Solves cost = ones·S + roots·D. Modulo S, D is its own inverse but for the sign.
  Length Decode(Cost cost) const {
    assert(0 <= cost && cost < infinity);
    cost >>= source_bits_;
    if (whole_) return {.ones = static_cast<int64_t>(cost / s_)};
    const Cost inverse = d_ * d_ > 2 * s_ * s_ ? d_ - s_ : 2 * s_ - d_;
    const Cost roots = cost % s_ * inverse % s_;
    return {static_cast<int64_t>((cost - roots * d_) / s_), static_cast<int64_t>(roots)};
  }

  // What `slant` adds to a length.
  Length SlantLength() const {
    return whole_ ? Length{.ones = diagonals ? 0 : 1} : Length{.ones = -1, .roots = 1};
  }

  bool diagonals;
  bool cuts_corners;
  Cost straight;
  Cost slant;  // What moving one column adds to moving one row: D - S, or S with no diagonals.
  // Costs below this are exact. Sums along a path stop here, so that they cannot overflow.
  Cost infinity;
  int64_t most_steps;  // The straight steps that cost `infinity`.

 private:
  // Five times this fits in a Cost, and no expression adds up more.
  static Cost GreatestInfinity() {
    return std::is_same_v<Cost, Narrow> ? Cost{1'800'000'000'000'000'000}
                                        : Cost{INT64_MAX / 2} * (INT64_MAX / 4);
  }

  // 1/1, 3/2, 7/5, 17/12 and so on.
  void TakeNextConvergent() {
    const Cost next_d = 2 * s_ + d_;
    s_ += d_;
    d_ = next_d;
  }

  bool whole_;
  int source_bits_;
  Cost s_ = 1;
  Cost d_ = 1;
};

// The rule whose core serves this one.
inline Diagonal RuleOfCore(Diagonal rule) {
  return rule == Diagonal::kAny ? Diagonal::kClear : rule;
}

// The length of a shortest path across open ground that costs 1.
inline double OpenLength(const Model& model, Point a, Point b) {
  const double dx = std::abs(a.x - b.x);
  const double dy = std::abs(a.y - b.y);
  if (model.diagonal == Diagonal::kNever) return dx + dy;
  if (model.diagonal == Diagonal::kAny) return std::sqrt(dx * dx + dy * dy);
  const double slant = model.diagonal_cost == DiagonalCost::kOne ? 0 : std::numbers::sqrt2 - 1;
  return std::max(dx, dy) + slant * std::min(dx, dy);
}

}  // namespace gridreach

// Step costs as integers, so that every comparison of two lengths is exact.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <type_traits>

#include "gridreach/geometry.h"
#include "gridreach/model.h"

namespace gridreach {

using Narrow = int64_t;
using Wide = __int128_t;

// Without terrain, a length is exactly ones + roots·√2; diagonal steps that cost 1 count in `ones`.
// On terrain it is `weighted` alone.
struct Length {
  int64_t ones = 0;
  int64_t roots = 0;
  double weighted = 0;

  double value() const {
    return static_cast<double>(ones) + static_cast<double>(roots) * std::numbers::sqrt2 + weighted;
  }
  bool is_whole() const { return roots == 0 && weighted == 0; }
};

// A straight step costs S and a diagonal one D, where D/S is a convergent of √2: D² - 2S² = ±1. No
// fraction with a denominator below S lies between D/S and √2, so paths of fewer than S steps rank
// the same by these costs as by their true lengths.
template <typename Cost>
struct Metric {
  static constexpr bool kNarrow = std::is_same_v<Cost, Narrow>;
  static constexpr Cost kS = kNarrow ? 1'311'738'121 : 2'015'874'949'414'289'041;
  static constexpr Cost kD = kNarrow ? 1'855'077'841 : 2'850'877'693'509'864'481;
  // Above any length that a search keeps. Narrow costs are exact below it, at 10^9 steps.
  static constexpr Cost kInfinity = kNarrow ? kS * 1'000'000'000 : kS * kS;

  explicit Metric(const Model& model)
      : diagonals(model.diagonal != Diagonal::kNever),
        cuts_corners(model.diagonal >= Diagonal::kGraze),
        straight(IsWhole(model) ? 1 : kS),
        slant(!diagonals       ? straight
              : IsWhole(model) ? 0
                               : kD - kS) {}

  // Whether every step costs 1.
  static bool IsWhole(const Model& model) {
    return model.diagonal == Diagonal::kNever || model.diagonal_cost == DiagonalCost::kOne;
  }

  // Across open ground.
  Cost Distance(Point a, Point b) const {
    const int32_t dx = std::abs(a.x - b.x);
    const int32_t dy = std::abs(a.y - b.y);
    return straight * std::max(dx, dy) + slant * std::min(dx, dy);
  }

  // Solves cost = ones·S + roots·D. Modulo S, D is its own inverse but for the sign.
  Length Decode(Cost cost) const {
    if (straight == 1) return {.ones = static_cast<int64_t>(cost)};
    constexpr Wide kSign = Wide{kD} * kD - 2 * Wide{kS} * kS;
    static_assert(kSign == 1 || kSign == -1);
    constexpr Cost kInverse = kSign == 1 ? kD - kS : 2 * kS - kD;
    const Cost roots = cost % kS * kInverse % kS;
    return {static_cast<int64_t>((cost - roots * kD) / kS), static_cast<int64_t>(roots)};
  }

  bool diagonals;
  bool cuts_corners;
  Cost straight;
  Cost slant;  // What moving one column adds to moving one row: D - S, or S with no diagonals.
};

}  // namespace gridreach

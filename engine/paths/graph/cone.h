#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "compress/run.h"
#include "paths/metric.h"

namespace gridreach {

// The distances along a free row from one source.
//
//     \             /     Outside its *core*, l to r, each column adds a straight step.
//      \           /      Inside, each adds only a slant, by trading a straight step
//       `-.     .-'       for a diagonal one on the way here.
//          `-.-'
//       l    m    r       The distance at the apex m is g.
template <typename Cost>
struct Cone {
  // Values of `from` that are not rows.
  static constexpr uint32_t kSent = UINT32_MAX;         // Its neighbours have heard of it.
  static constexpr uint32_t kSeveral = UINT32_MAX - 1;  // It is news to any of them.

  int32_t l;
  int32_t m;
  int32_t r;
  uint32_t from;  // The row that sent it, which cannot gain from getting it back.
  Cost g;

  Cost At(int32_t x, const Metric<Cost>& metric) const {
    const int32_t in_core = std::clamp(x, l, r);
    return g + metric.slant * std::abs(in_core - m) + metric.straight * std::abs(x - in_core);
  }

  // The distances of paths that must pass between columns x1 and x2.
  Cone Clip(int32_t x1, int32_t x2, const Metric<Cost>& metric) const {
    const int32_t apex = std::clamp(m, x1, x2);
    return {std::clamp(l, x1, x2), apex, std::clamp(r, x1, x2), from, At(apex, metric)};
  }

  // The distances `dy` rows further on, for paths that leave this row within `leave` and arrive
  // within `arrive`, with nothing in between.
  Cone Cross(Run leave, int32_t dy, Run arrive, const Metric<Cost>& metric) const {
    const Cone left = Clip(leave.x1, leave.x2, metric);
    const int64_t spread = metric.diagonals ? dy : 0;
    const int32_t apex = std::clamp(left.m, arrive.x1, arrive.x2);  // Moves only round a corner.
    return {static_cast<int32_t>(std::clamp<int64_t>(left.l - spread, arrive.x1, arrive.x2)), apex,
            static_cast<int32_t>(std::clamp<int64_t>(left.r + spread, arrive.x1, arrive.x2)), from,
            left.g + metric.straight * dy + metric.slant * std::abs(apex - left.m)};
  }

  // The least sum of this and `other`, anywhere on the row.
  Cost Meet(const Cone& other, const Metric<Cost>& metric) const {
    const int32_t x = std::clamp(other.m, l, r);
    return g + metric.slant * std::abs(x - m) + other.At(x, metric);
  }

  // The least sum of this, on row `y`, and the way over open ground to `target`.
  Cost Toward(int32_t y, Point target, const Metric<Cost>& metric) const {
    const int32_t x = std::clamp(target.x, l, r);
    return g + metric.slant * std::abs(x - m) + metric.Distance({x, y}, target);
  }
};

}  // namespace gridreach

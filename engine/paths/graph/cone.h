#pragma once

#include <cstdint>

#include "paths/graph/row.h"
#include "paths/metric.h"

namespace gridreach {

// The distances along a free row from one source.
//
//     \             /     Outside its *bowl*, l to r, each column adds a straight step.
//      \           /      Inside, each adds only a slant, by trading a straight step
//       `-.     .-'       for a diagonal one on the way here.
//          `-.-'
//       l    m    r       The distance at the apex m is g.
template <typename Cost>
struct Cone {
  // Values of `known_to` that are not one node.
  static constexpr uint32_t kAll = UINT32_MAX;
  static constexpr uint32_t kNone = UINT32_MAX - 1;

  int32_t l;
  int32_t m;
  int32_t r;
  uint32_t known_to;  // The neighbours of its node that cannot gain from being sent it.
  Cost g;

  // On the row of a source.
  static Cone Of(int32_t x, Cost g = 0) { return {x, x, x, kNone, g}; }

  Run bowl() const { return {l, r}; }

  [[gnu::always_inline]] Cost At(int32_t x, const Metric<Cost>& metric) const {
    const int32_t in_bowl = Nearest(x, bowl());
    return g + metric.slant * std::abs(in_bowl - m) + metric.straight * std::abs(x - in_bowl);
  }

  // The distances of paths that must pass through `gap`.
  [[gnu::always_inline]] Cone Clip(Run gap, const Metric<Cost>& metric) const {
    const int32_t apex = Nearest(m, gap);
    return {Nearest(l, gap), apex, Nearest(r, gap), known_to, At(apex, metric)};
  }

  // The distances on the other side of a passage.
  [[gnu::always_inline]] Cone Cross(const Passage& passage, const Metric<Cost>& metric) const {
    const Cone left = Clip(passage.leave, metric);
    const int64_t spread = metric.diagonals ? passage.dy : 0;
    const int32_t apex = Nearest(left.m, passage.arrive);  // Moves only round a corner.
    const Cost added = metric.straight * passage.dy + metric.slant * std::abs(apex - left.m);
    return {Nearest(left.l - spread, passage.arrive), apex,
            Nearest(left.r + spread, passage.arrive), known_to,
            std::min(left.g + added, metric.infinity)};
  }

  // The least sum of this and `other`, anywhere on the row.
  [[gnu::always_inline]] Cost Meet(const Cone& other, const Metric<Cost>& metric) const {
    const int32_t x = Nearest(other.m, bowl());
    return g + metric.slant * std::abs(x - m) + other.At(x, metric);
  }

  // The least sum of this, on row `y`, and the way over open ground to `target`.
  [[gnu::always_inline]] Cost Toward(int32_t y, Point target, const Metric<Cost>& metric) const {
    const int32_t x = Nearest(target.x, bowl());
    return g + metric.slant * std::abs(x - m) + metric.Distance({x, y}, target);
  }
};

}  // namespace gridreach

#pragma once

#include <algorithm>
#include <numbers>
#include <span>

#include "paths/sparse/envelope.h"

namespace gridreach {

// Writes the lengths that an envelope gives for `columns` to `out`, just as Length::value rounds
// them. Those that cost `cutoff` or more may be left as they are.
template <typename Cost>
void WriteLengths(std::span<const Cone<Cost>> envelope, const Metric<Cost>& metric, Run columns,
                  Cost cutoff, double* out) {
  const std::span<const Cone<Cost>> cones = ConesOver(envelope, columns.x1, columns.x2);
  const Length slant = metric.SlantLength();
  int32_t x = columns.x1;
  for (size_t i = 0; i < cones.size() && x <= columns.x2; ++i) {
    const Cone<Cost>& cone = cones[i];
    int32_t last = columns.x2;
    if (i + 1 < cones.size()) {
      // Between two bowls, the flanks close at two straight steps a column.
      const Cost lead = cones[i + 1].At(cone.r, metric) - cone.At(cone.r, metric);
      const Cost won = std::min<Cost>(lead / (2 * metric.straight), cones[i + 1].l - 1 - cone.r);
      last = std::min(last, cone.r + static_cast<int32_t>(won));
    }
    const Length apex = cone.g < cutoff ? metric.Decode(cone.g) : Length{};
    // Up to column `end`, where each column adds `step` times `sign`.
    const auto write = [&](int32_t end, Length step, int64_t sign) {
      const int32_t count = std::min(end, last) - x + 1;
      if (count <= 0) return;
      const int32_t in_bowl = Nearest(x, cone.bowl());
      const int64_t slants = std::abs(in_bowl - cone.m);
      const auto ones =
          static_cast<double>(apex.ones + slants * slant.ones + std::abs(x - in_bowl));
      const auto roots = static_cast<double>(apex.roots + slants * slant.roots);
      const auto more_ones = static_cast<double>(sign * step.ones);
      const auto more_roots = static_cast<double>(sign * step.roots);
      double* lengths = out + (x - columns.x1);
      for (int32_t k = 0; k < count && cone.g < cutoff; ++k) {
        lengths[k] = ones + k * more_ones + (roots + k * more_roots) * std::numbers::sqrt2;
      }
      x += count;
    };
    write(cone.l, {.ones = 1}, -1);
    write(cone.m, slant, -1);
    write(cone.r, slant, 1);
    write(last, {.ones = 1}, 1);
  }
}

}  // namespace gridreach

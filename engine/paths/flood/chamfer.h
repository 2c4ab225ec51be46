#pragma once

#include <algorithm>
#include <cstdint>

#include "paths/terrain/step_costs.h"

namespace gridreach {

// Lowers each inner cell of `row` by a step from the row `before`, and then by steps along it:
// rightward if `kWay` is 1, and leftward if it is -1. Over open ground, a pass down to the right
// and one up to the left find every length from the cells that have one.
template <int kWay, typename Number>
void RelaxRow(Number* __restrict row, const Number* __restrict before, int64_t width,
              Pace<Number> pace) {
  const Number diagonal = pace.straight + pace.slant;
  for (int64_t x = 1; x + 1 < width; ++x) {
    const Number slanted = std::min(before[x - 1], before[x + 1]) + diagonal;
    row[x] = std::min(row[x], std::min(before[x] + pace.straight, slanted));
  }
  int64_t x = kWay > 0 ? 0 : width - 1;
  Number last = row[x];
  int64_t left = width - 2;
  // Each cell waits for the one before. So four are lowered among themselves first, and then only
  // the last of them has to wait.
  for (const Number step = pace.straight; left >= 4; left -= 4, x += 4 * kWay) {
    const Number a = row[x + kWay];
    const Number b = std::min(row[x + 2 * kWay], a + step);
    const Number c = std::min(row[x + 3 * kWay], b + step);
    const Number d = std::min(row[x + 4 * kWay], c + step);
    row[x + kWay] = std::min(a, last + step);
    row[x + 2 * kWay] = std::min(b, last + 2 * step);
    row[x + 3 * kWay] = std::min(c, last + 3 * step);
    row[x + 4 * kWay] = last = std::min(d, last + 4 * step);
  }
  for (; left > 0; --left) {
    x += kWay;
    row[x] = last = std::min(row[x], last + pace.straight);
  }
}

}  // namespace gridreach

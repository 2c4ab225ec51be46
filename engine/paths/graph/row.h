#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "compress/run.h"

namespace gridreach {

// A whole free run of one row of the map: the top or the bottom of a room, or a line across it.
struct Row {
  int32_t y = 0;
  int32_t x1 = 0;
  int32_t x2 = 0;
};

// The way from a row to a neighbour: across a room, or through a door.
struct Passage {
  Run leave;   // Where a path can leave the first row.
  Run arrive;  // Where it can arrive on the second.
  int32_t dy;  // How far apart they are.

  [[gnu::always_inline]] Passage(const Row& from, const Row& to, bool grazes_corners)
      : dy(std::abs(to.y - from.y)) {
    const int32_t corner = grazes_corners ? 1 : 0;
    leave = {std::max(from.x1, to.x1 - corner), std::min(from.x2, to.x2 + corner)};
    arrive = {std::max(to.x1, from.x1 - corner), std::min(to.x2, from.x2 + corner)};
  }
};

// The column of `run` that is nearest to `x`. Unlike std::clamp, it compiles without branches.
template <typename X>
[[gnu::always_inline]] inline int32_t Nearest(X x, Run run) {
  return static_cast<int32_t>(std::min<X>(std::max<X>(x, run.x1), run.x2));
}

// The columns from one run to the other, or 0 if they overlap.
[[gnu::always_inline]] inline int32_t Gap(Run a, Run b) {
  return std::max({0, a.x1 - b.x2, b.x1 - a.x2});
}

}  // namespace gridreach

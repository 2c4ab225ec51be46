// Where one room makes a breach from another needless.
//
// Say that a search has reached the rooms S and T. Beyond T, as seen from S, the distances from
// both grow alike. So if T is no dearer there, it is no dearer anywhere beyond. That is T's
// *shadow*, and S need not look in it.
//
//            :  shadow             S      . . . . . .
//            T . . . . .           S      T  shadow
//                                  S      T . . . . .
//      S                           S
//
// With diagonal steps, a shadow is a wedge, whose sides run aslant.

#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "gridreach/geometry.h"

namespace gridreach {

// A convex part of the plane, whose sides are level, upright or aslant. At first it is all of it.
struct Area {
  static constexpr Rect kAll = {-INT32_MAX, -INT32_MAX, INT32_MAX, INT32_MAX};

  Rect upright = kAll;  // Bounds on x and y.
  Rect turned = kAll;   // And on x + y and x - y.
};

// The bounds of some cells on x + y and x - y.
inline Rect Turned(const Rect& cells) {
  const auto [x1, y1, x2, y2] = cells;
  return {x1 + y1, x1 - y2, x2 + y2, x2 - y1};
}

using Areas = absl::InlinedVector<Area, 6>;

// Disjoint areas that make up what T's shadows leave of `area`. `slack` is what it cost to reach S,
// less what it cost to reach T. Every cell that is left out is at most that many steps further from
// T than from S.
Areas OutsideShadows(const Area& area, const Rect& s, const Rect& t, int64_t slack, bool diagonals);

}  // namespace gridreach

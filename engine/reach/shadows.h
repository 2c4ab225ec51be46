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
// With diagonal steps a shadow is a wedge. So *areas* are then given on a plane that is turned by
// 45 degrees, with the axes x + y and x - y, where a wedge is a Rect too.

#pragma once

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "gridreach/geometry.h"

namespace gridreach {

inline constexpr Rect kWholePlane = {-INT32_MAX, -INT32_MAX, INT32_MAX, INT32_MAX};

// The least area that holds `cells`.
inline Rect AreaOf(const Rect& cells, bool diagonals) {
  const auto [x1, y1, x2, y2] = cells;
  return diagonals ? Rect{x1 + y1, x1 - y2, x2 + y2, x2 - y1} : cells;
}

// An area whose every cell is at most `slack` steps further from `t` than from `s`, if one is
// found. `slack` is what S cost less what T did.
std::optional<Rect> ShadowOf(const Rect& s, const Rect& t, int64_t slack, bool diagonals);

// Disjoint areas that make up the part of `area` outside `shadow`.
absl::InlinedVector<Rect, 4> Without(Rect area, const Rect& shadow);

}  // namespace gridreach

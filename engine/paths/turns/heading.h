// Headings, and the quarter turns between them.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "gridreach/geometry.h"
#include "gridreach/model.h"

namespace gridreach {

// Those of a mover that follows `waypoints`, with its turns on the spot at both ends. Each leg is
// along a row or a column.
int64_t CountTurns(std::span<const Point> waypoints, const Turns& turns);

// Of the two ways between these cells that have at most one corner, the one with fewer turns. No
// way at all has fewer.
std::array<Point, 3> WayWithFewestTurns(Query ends, const Turns& turns);

}  // namespace gridreach

// Floors lie one after another along y, with a blocked row between each two. So a cost for each
// cell takes no more memory than the floors alone would. The rows before floor 0 are shared out
// among the floors, for the cells that are outside each.
//
//     . . . . . .     outside floor 0
//     . . . . . .     outside floor 1
//     0 0 0 0 0 0     floor 0
//     # # # # # #
//     1 1 1 1 # #     floor 1, which is narrower

#pragma once

#include "gridreach/legend.h"

namespace gridreach {

// Whether the legend's floors are laid as Map::Stack lays them.
absl::Status CheckFloors(const Rect& bounds, const Legend& legend);

// The frame of the point's floor.
const std::optional<Frame>& FrameAt(const Legend& legend, Point point);

// Where a point lies for a straight line over anything, which stays on its floor.
struct OnItsFloor {
  OnItsFloor(const Rect& bounds, const Legend& legend, Point given);

  Rect floor;   // Its cells on the grid. Without floors, the bounds.
  Point point;  // A point that is outside its floor is beside it here.
};

}  // namespace gridreach

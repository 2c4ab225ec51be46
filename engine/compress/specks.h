// A speck is a blocked cell whose eight neighbours are all free and inside the map. It separates
// nothing, so regions can be found without it. On scattered maps nearly every obstacle is one.

#pragma once

#include <vector>

#include "gridreach/geometry.h"
#include "map/obstacles.h"

namespace gridreach {

// The obstacles without the specks, in order of y1, then x1. Specks near a rectangle may stay in.
// O(obstacles).
std::vector<Rect> WithoutSpecks(const Rect& bounds, const Obstacles& obstacles, int threads = 1);

}  // namespace gridreach

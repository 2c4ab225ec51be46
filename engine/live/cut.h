#pragma once

#include <span>

#include "gridreach/geometry.h"

namespace gridreach {

// A box in two.
struct Cut {
  Rect low;
  Rect high;
};

// Cuts `box`, which has more than one cell, where few of its obstacles are in the way: those make
// rims long and are stored twice. It prefers the middle of the longer side, which does not depend
// on the order in which obstacles came.
Cut ChooseCut(const Rect& box, std::span<const Rect> obstacles);

}  // namespace gridreach

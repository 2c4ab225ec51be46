// Where the live tree splits a box in two.

#pragma once

#include <span>

#include "gridreach/legend.h"

namespace gridreach {

struct Split {
  Rect low;
  Rect high;
};

// Splits `box`, which has more than one cell, into halves that hold about as many of `pieces` each.
// It looks for a line that few of them touch, as those make rims long and are stored twice.
Split ChooseSplit(const Rect& box, std::span<const Zone> pieces);

// Whether `split` is about as good for these pieces as a new choice is likely to be.
bool IsStillGood(const Split& split, std::span<const Zone> pieces);

}  // namespace gridreach

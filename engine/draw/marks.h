#pragma once

#include "draw/canvas.h"
#include "gridreach/draw.h"
#include "map/waypoints.h"
#include "spatial/box_tree.h"

namespace gridreach {

// Paints all but the field, with `lines` for the path, and the legend's links. `mark_size` is 1 for
// 1000 pixels.
void PaintMarks(const Overlays& overlays, std::span<const Waypoints> lines, const Legend& legend,
                float mark_size, Canvas& canvas);

// The part of that which tiles have too.
void PaintCuts(const BoxTree& cuts, float mark_size, Canvas& canvas);

}  // namespace gridreach

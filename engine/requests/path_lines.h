// A path as lines for a GIS, which joins two vertices straight on a flat sheet.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gridreach/frame.h"
#include "map/globe.h"

namespace gridreach {

using Polyline = std::vector<Position>;

// In the frame's units, each with two vertices or more. There must be a waypoint. On the plane
// it is one line. On the globe, added vertices keep each leg at any angle within a tenth of a cell
// of its great circle, longitudes are from -180 to 180, and a new line starts wherever the path
// crosses 180°.
std::vector<Polyline> LinesOf(std::span<const Point> waypoints, bool has_steps, const Frame& frame,
                              const std::optional<Globe>& globe);

}  // namespace gridreach

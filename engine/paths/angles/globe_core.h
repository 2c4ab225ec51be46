// The core of a map on the globe. geometry.h says why it is transposed.

#pragma once

#include "map/globe.h"
#include "map/obstacles.h"
#include "paths/graph/core.h"
#include "reach/index_data.h"

namespace gridreach {

// What the rest must be given. Nothing on the plane.
std::optional<Globe> GlobeOfCore(const IndexData& index);

// They have a column more for each pole; and if the map wraps, a row more, which copies the first.
Rect BoundsOfCore(const Globe& globe);

// The runs of its first row, and of every quarter turn from there, are nodes; so are those of the
// copy. No funnel can then span half a turn.
absl::StatusOr<Core> BuildGlobeCore(const Globe& globe, const Obstacles& solid, int64_t max_rooms);

}  // namespace gridreach

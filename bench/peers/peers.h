// Other ways to do the same jobs. Maps must start at 0,0.

#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "gridreach/map.h"

namespace gridreach::bench {

// Each of these prepares its input from the map, and returns the work to time. That gives the
// number of regions with 4 neighbours.
using RegionCounter = std::function<int64_t()>;

// The bounds minus the obstacles, as polygons.
RegionCounter BoostPolygon(const Map& map);
// Breadth-first search over the cells.
RegionCounter BoostBfs(const Map& map);
// Every interesting row crossed with every interesting column, and then a flood fill.
RegionCounter TextbookCompression(const Map& map);
#ifdef GRIDREACH_HAVE_OPENCV
// connectedComponents, on one thread.
RegionCounter OpenCv(const Map& map);
#endif

}  // namespace gridreach::bench

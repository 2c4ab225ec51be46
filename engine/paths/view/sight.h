// Lines of sight: whether the one leg between two cells is clear, as under Diagonal::kAny.

#pragma once

#include "map/globe.h"
#include "paths/view/map_view.h"

namespace gridreach {

// kReachable if it is, and kUnreachable if it is not though both ends are usable.
Outcome SightBetween(const MapView& map, Point from, Point to);
// The same for each query. `outcomes` must be as long as `queries`.
absl::Status SightsOn(const MapView& map, std::span<const Query> queries,
                      std::span<Outcome> outcomes, int threads);

// Whether the leg is clear on the globe, for usable cells in different columns.
bool IsArcClear(const MapView& map, const Globe& globe, Point from, Point to);

// A leg between antipodes does not say which way it goes. This gives each such leg a waypoint on
// the way, which adds nothing to its length.
void SplitLegsToAntipodes(const MapView& map, const Globe& globe, std::vector<Point>& waypoints);

}  // namespace gridreach

// Floods that follow links, in rounds.
//
// Each round floods from the exits that the last one brought nearer, each at its own length, and
// reads the lengths at the entrances. So there is a round for each link on the longest of the
// shortest paths. One more flood, from all the exits at once, then answers any point.

#pragma once

#include <memory>

#include "paths/links/hops.h"
#include "paths/search.h"

namespace gridreach {

// As Searcher::Flood. `walking` floods the map without its links. Both must outlive the result.
absl::StatusOr<std::unique_ptr<const Distances>> FloodWithLinks(const MapView& map,
                                                                const Searcher& walking,
                                                                const Sources& sources,
                                                                Direction direction, double limit);

// The links of a shortest path, of which there must be one within `limit`.
absl::StatusOr<Hops> FindRouteByFloods(const MapView& map, const Searcher& walking, Query ends,
                                       double limit);

}  // namespace gridreach

#pragma once

#include "absl/status/statusor.h"
#include "paths/sparse/wavefront.h"
#include "paths/waypoints.h"

namespace gridreach {

// The path that `search` has just found, from the goal back to the start. It needs no parent
// pointers: from each row, it goes to a neighbour whose distance accounts exactly for its own.
//
// It always prefers a straight step. A fixed preference keeps the path in place when obstacles are
// added elsewhere, which the lazy search relies on.
template <typename Cost>
absl::StatusOr<Waypoints> Trace(const Wavefront<Cost>& search, const RowGraph& graph,
                                const Place& start, const Place& goal,
                                const typename Wavefront<Cost>::Arrival& arrival);

}  // namespace gridreach

// From distances to waypoints.
//
// Of several shortest paths, the one given depends on the map's cells alone: not on its core, on
// landmarks, or on obstacles that a search left out. If one with a single turn is clear, it is that
// one. Otherwise it is walked back from the goal, in one of two manners.

#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "paths/search.h"
#include "paths/sparse/ends.h"
#include "paths/sparse/walk_memo.h"

namespace gridreach {

// A node's distances from the start: upper bounds, which are exact on every shortest path.
template <typename Cost>
using EnvelopeSource = absl::FunctionRef<std::span<const Cone<Cost>>(NodeId)>;

// The shortest path, which costs `cost`, from the goal back to the start. If it keeps its heading,
// that takes O(log rows) for each turn, and O(1) for each edge. A memo must have served only
// this core and manner.
template <typename Cost>
absl::StatusOr<Waypoints> Trace(const Core& core, const Metric<Cost>& metric,
                                EnvelopeSource<Cost> envelope_of, const End<Cost>& start,
                                const End<Cost>& goal, Cost cost, Manner manner,
                                WalkMemo* memo = nullptr);

}  // namespace gridreach

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "paths/graph/row_graph.h"
#include "paths/sparse/envelope.h"

namespace gridreach {

// The exact distances from one cell, L, to every junction of its region. By the triangle
// inequality, d(x, goal) >= d(L, x) - d(L, goal). Unlike the distance over open ground, that bound
// sees walls, and it is tight when L lies behind the goal.
template <typename Cost>
struct Landmark {
  static constexpr Cost kFar = Metric<Cost>::kInfinity;

  std::vector<uint32_t> starts;  // Row n's envelope is from starts[n] to before starts[n + 1].
  std::vector<Cone<Cost>> cones;

  std::span<const Cone<Cost>> EnvelopeOf(RowId row) const {
    return {cones.data() + starts[row], cones.data() + starts[row + 1]};
  }

  // The least sum of `cone`, which is on `row`, and the distance from the landmark.
  Cost Meet(RowId row, const Cone<Cost>& cone, const Metric<Cost>& metric) const {
    Cost least = kFar;
    for (const Cone<Cost>& own : ConesOver(EnvelopeOf(row), cone.l, cone.r)) {
      least = std::min(least, cone.Meet(own, metric));
    }
    return least;
  }
};

}  // namespace gridreach

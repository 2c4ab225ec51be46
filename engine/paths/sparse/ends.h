// How the ends of a path join the core.

#pragma once

#include "absl/container/inlined_vector.h"
#include "paths/graph/core.h"

namespace gridreach {

// Some distances along the row of a node.
template <typename Cost>
struct NodeCone {
  NodeId node;
  Cone<Cost> cone;
};

// A start or a goal.
template <typename Cost>
struct End {
  Place place;
  ChainId branch = kNoId;  // Unless it is on a node.
  Cost cost = 0;           // What a path from it starts at.
  // Its distances along Core::ExitsOf, in the same order.
  absl::InlinedVector<NodeCone<Cost>, 2> exits;

  End(const Core& core, const Metric<Cost>& metric, const Place& place, Cost cost = 0)
      : place(place), cost(cost) {
    Cone<Cost> cone = Cone<Cost>::Of(place.point.x, cost);
    if (place.node != kNoId) {
      exits.push_back({place.node, cone});
      return;
    }
    const auto carried = [&](const Place& from, RowSpan span) {
      const Passage passage = core.PassageOf(core.RowThrough(from), core.rows[span.from].row);
      return core.Carry(cone.Cross(passage, metric), span, metric);
    };
    for (Place from = place; true;) {
      branch = core.rows[from.first].chain;
      const Chain& chain = core.chains[branch];
      const Cone<Cost> at_head = carried(from, {from.first, chain.first});
      if (chain.hook == kNoId) {
        exits.push_back({chain.node, at_head});
        if (branch >= core.edges.size()) return;
        const RowId tail = core.chains[branch + 1].first - 1;
        exits.push_back({core.edges[branch].lower, carried(from, {from.last, tail})});
        return;
      }
      cone = at_head;
      from = core.PlaceOn(chain.hook);
    }
  }
};

// The least cost from `start` to a place in its branch, without passing a node.
template <typename Cost>
Cost WithinBranch(const Core& core, const Metric<Cost>& metric, const End<Cost>& start,
                  const Place& goal) {
  const Cone<Cost> cone = core.Carry(Cone<Cost>::Of(start.place.point.x, start.cost),
                                     core.Between(start.place, goal), metric);
  return std::min(cone.At(goal.point.x, metric), metric.infinity);
}

}  // namespace gridreach

// Moving a cone from row to row.

#pragma once

#include <cstdlib>
#include <utility>

#include "paths/graph/cone.h"
#include "paths/graph/row_graph.h"

namespace gridreach {

// The distances from `point` along a row of its room.
template <typename Cost>
Cone<Cost> ConeFrom(Point point, const Row& row, const Metric<Cost>& metric) {
  const Cone<Cost> source = {point.x, point.x, point.x, Cone<Cost>::kSeveral, 0};
  return source.Cross({point.x, point.x}, std::abs(row.y - point.y), {row.x1, row.x2}, metric);
}

// Carries `cone` from row `from` to its neighbour `to`, and on through corridor rows for as long as
// passes(row) allows. Returns the row where it stops. A cone has nowhere else to go in a corridor,
// so this needs no envelope, estimate or agenda, and costs a tenth of what those do.
template <typename Cost, typename Passes>
RowId Carry(Cone<Cost>& cone, RowId from, RowId to, const RowGraph& graph,
            const Metric<Cost>& metric, const Passes& passes) {
  const auto onward = to > from ? &Row::below : &Row::above;
  while (true) {
    const Row& row = graph[to];
    const Passage passage(graph[from], row, metric.cuts_corners);
    cone = cone.Cross(passage.leave, std::abs(row.y - graph[from].y), passage.arrive, metric);
    if (!row.is_corridor || !passes(to)) break;
    from = std::exchange(to, (row.*onward).begin);
  }
  cone.from = from;
  return to;
}

}  // namespace gridreach

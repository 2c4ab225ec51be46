#include "paths/trace.h"

#include <optional>

namespace gridreach {
namespace {

// A cell of a row, and its distance from the start.
template <typename Cost>
struct Spot {
  RowId row;
  int32_t x;
  Cost distance;
};

// Moves along the row to the core of the cone that gives the spot its distance.
template <typename Cost>
Spot<Cost> SlideToCore(const Wavefront<Cost>& search, const Spot<Cost>& spot) {
  for (const Cone<Cost>& cone : ConesOver(search.EnvelopeOf(spot.row), spot.x, spot.x)) {
    if (cone.At(spot.x, search.metric()) != spot.distance) continue;
    const int32_t x = std::clamp(spot.x, cone.l, cone.r);
    return {spot.row, x, cone.At(x, search.metric())};
  }
  return spot;
}

// The spot on a neighbouring row that a shortest path to `spot`, which is in a core, comes from.
template <typename Cost>
std::optional<Spot<Cost>> StepBack(const Wavefront<Cost>& search, const RowGraph& graph,
                                   const Spot<Cost>& spot) {
  const Metric<Cost>& metric = search.metric();
  const Row& row = graph[spot.row];
  std::optional<Spot<Cost>> best;
  for (const Row::Neighbours side : {row.above, row.below}) {
    for (RowId id = graph.FirstReaching(side, spot.x - 1); id < side.end; ++id) {
      const Row& before = graph[id];
      if (before.x1 > spot.x + 1) break;
      const auto [leave, arrive] = Passage(before, row, metric.cuts_corners);
      if (spot.x < arrive.x1 || spot.x > arrive.x2) continue;
      const int64_t spread = metric.diagonals ? std::abs(before.y - row.y) : 0;
      const auto x1 = static_cast<int32_t>(std::max<int64_t>(leave.x1, spot.x - spread));
      const auto x2 = static_cast<int32_t>(std::min<int64_t>(leave.x2, spot.x + spread));
      for (const Cone<Cost>& cone : ConesOver(search.EnvelopeOf(id), x1, x2)) {
        const int32_t x = std::clamp(std::clamp(spot.x, cone.l, cone.r), x1, x2);
        const Cost distance = cone.At(x, metric);
        if (distance + metric.Distance({x, before.y}, {spot.x, row.y}) == spot.distance &&
            (!best || std::abs(x - spot.x) < std::abs(best->x - spot.x))) {
          best = {id, x, distance};
        }
      }
    }
  }
  return best;
}

}  // namespace

template <typename Cost>
absl::StatusOr<Waypoints> Trace(const Wavefront<Cost>& search, const RowGraph& graph,
                                const Place& start, const Place& goal,
                                const typename Wavefront<Cost>::Arrival& arrival) {
  const Metric<Cost>& metric = search.metric();
  const Point entry = {arrival.x, graph[arrival.row].y};
  Spot<Cost> spot = {arrival.row, arrival.x, arrival.length - metric.Distance(entry, goal.point)};
  Waypoints path = {goal.point};
  while (true) {
    const Point cell = {spot.x, graph[spot.row].y};
    AddOpenWay(path, cell, metric.diagonals);
    if (spot.row == start.top || spot.row == start.bottom) break;
    spot = SlideToCore(search, spot);
    AddLeg(path, {spot.x, cell.y});
    const std::optional<Spot<Cost>> before = StepBack(search, graph, spot);
    if (!before) return absl::InternalError("the search lost its path");
    spot = *before;
  }
  AddOpenWay(path, start.point, metric.diagonals);
  return path;
}

template absl::StatusOr<Waypoints> Trace(const Wavefront<Narrow>&, const RowGraph&, const Place&,
                                         const Place&, const Wavefront<Narrow>::Arrival&);
template absl::StatusOr<Waypoints> Trace(const Wavefront<Wide>&, const RowGraph&, const Place&,
                                         const Place&, const Wavefront<Wide>::Arrival&);

}  // namespace gridreach

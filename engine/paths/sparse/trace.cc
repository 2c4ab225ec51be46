#include "paths/sparse/trace.h"

#include <optional>
#include <vector>

#include "base/status.h"
#include "paths/graph/corridor.h"

namespace gridreach {
namespace {

template <typename Cost>
class Tracer {
 public:
  // Starts at column `x` of `row`, which is `distance` from the start.
  Tracer(const Wavefront<Cost>& search, const RowGraph& graph, RowId row, int32_t x, Cost distance)
      : search_(search), metric_(search.metric()), graph_(graph), spot_{row, x, distance} {}

  // Extends `path` back as far as a row of the start's room.
  absl::Status Follow(const Place& start, Waypoints& path) {
    AddOpenWay(path, cell(), metric_.diagonals);
    while (!start.Has(spot_.row)) {
      const auto cones = ConesOver(search_.EnvelopeOf(spot_.row), spot_.x, spot_.x);
      const auto cone = std::ranges::find(
          cones, spot_.distance, [&](const Cone<Cost>& c) { return c.At(spot_.x, metric_); });
      if (cone != cones.end()) SlideToCore(*cone, path);
      if (!FindTrail()) return absl::InternalError("the search lost its path");
      for (auto mark = trail_.rbegin(); mark != trail_.rend(); ++mark) {
        spot_ = StepBack(*mark);
        AddOpenWay(path, cell(), metric_.diagonals);
        if (mark + 1 != trail_.rend()) SlideToCore(mark->cone, path);
      }
    }
    return absl::OkStatus();
  }

 private:
  // A cell of a row, and its distance from the start.
  struct Spot {
    RowId row;
    int32_t x;
    Cost distance;
  };
  // A cone as it was on one row.
  struct Mark {
    RowId row;
    Cone<Cost> cone;
  };

  Point cell() const { return {spot_.x, graph_[spot_.row].y}; }

  void SlideToCore(const Cone<Cost>& cone, Waypoints& path) {
    spot_.x = std::clamp(spot_.x, cone.l, cone.r);
    spot_.distance = cone.At(spot_.x, metric_);
    AddLeg(path, cell());
  }

  // The best spot to come from, by a cone on a neighbouring row.
  Spot StepBack(const Mark& mark) const {
    const Row& before = graph_[mark.row];
    const Run leave = Passage(before, graph_[spot_.row], metric_.cuts_corners).leave;
    const int64_t spread = metric_.diagonals ? std::abs(before.y - cell().y) : 0;
    const int64_t wanted = std::clamp(spot_.x, mark.cone.l, mark.cone.r);
    const auto x = static_cast<int32_t>(std::clamp<int64_t>(
        std::clamp(wanted, spot_.x - spread, spot_.x + spread), leave.x1, leave.x2));
    return {mark.row, x, mark.cone.At(x, metric_)};
  }

  // Sets trail_ to the way of a cone that accounts exactly for the spot's distance: from the row
  // that holds it, through any corridor, to a neighbour of the spot's row.
  bool FindTrail() {
    const Row& row = graph_[spot_.row];
    int32_t least_slant = INT32_MAX;
    for (const auto away : {&Row::above, &Row::below}) {
      for (RowId id = graph_.FirstReaching(row.*away, spot_.x - 1);
           id < (row.*away).end && graph_[id].x1 <= spot_.x + 1; ++id) {
        const Run arrive = Passage(graph_[id], row, metric_.cuts_corners).arrive;
        if (spot_.x < arrive.x1 || spot_.x > arrive.x2) continue;
        RowId source = id;
        RowId first = spot_.row;
        while (graph_[source].is_corridor && !search_.IsEnd(source)) {
          first = std::exchange(source, (graph_[source].*away).begin);
        }
        const int64_t spread = metric_.diagonals ? std::abs(graph_[source].y - row.y) : 0;
        // Without a corridor, only the cones that can step straight to the spot matter.
        const int64_t x1 = source == id ? spot_.x - spread : graph_[first].x1 - 1;
        const int64_t x2 = source == id ? spot_.x + spread : graph_[first].x2 + 1;
        for (const Cone<Cost>& cone :
             ConesOver(search_.EnvelopeOf(source),
                       static_cast<int32_t>(std::max<int64_t>(x1, graph_[source].x1)),
                       static_cast<int32_t>(std::min<int64_t>(x2, graph_[source].x2)))) {
          Try({source, cone}, first, least_slant);
        }
      }
    }
    return least_slant != INT32_MAX;
  }

  // Follows a cone by way of row `first`, and keeps its trail if that is the straightest so far.
  void Try(Mark mark, RowId first, int32_t& least_slant) {
    trial_.assign(1, mark);
    Carry(mark.cone, mark.row, first, graph_, metric_, [&](RowId id) {
      if (id != spot_.row) trial_.push_back({id, mark.cone});
      return id != spot_.row;
    });
    const Spot before = StepBack(trial_.back());
    const Cost step = metric_.Distance({before.x, graph_[before.row].y}, cell());
    if (before.distance + step == spot_.distance && std::abs(before.x - spot_.x) < least_slant) {
      least_slant = std::abs(before.x - spot_.x);
      trail_.swap(trial_);
    }
  }

  const Wavefront<Cost>& search_;
  const Metric<Cost>& metric_;
  const RowGraph& graph_;
  Spot spot_;
  std::vector<Mark> trail_;
  std::vector<Mark> trial_;
};

}  // namespace

template <typename Cost>
absl::StatusOr<Waypoints> Trace(const Wavefront<Cost>& search, const RowGraph& graph,
                                const Place& start, const Place& goal,
                                const typename Wavefront<Cost>::Arrival& arrival) {
  const Metric<Cost>& metric = search.metric();
  const Cost last_leg = metric.Distance({arrival.x, graph[arrival.row].y}, goal.point);
  Waypoints path = {goal.point};
  GR_TRY(
      Tracer(search, graph, arrival.row, arrival.x, arrival.length - last_leg).Follow(start, path));
  AddOpenWay(path, start.point, metric.diagonals);
  return path;
}

template absl::StatusOr<Waypoints> Trace(const Wavefront<Narrow>&, const RowGraph&, const Place&,
                                         const Place&, const Wavefront<Narrow>::Arrival&);
template absl::StatusOr<Waypoints> Trace(const Wavefront<Wide>&, const RowGraph&, const Place&,
                                         const Place&, const Wavefront<Wide>::Arrival&);

}  // namespace gridreach

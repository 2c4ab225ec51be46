#include "paths/sparse/core_search.h"

#include <algorithm>

#include "base/status.h"
#include "reach/index_data.h"

namespace gridreach {

template <typename Cost>
absl::StatusOr<std::optional<Way>> CoreSearch::FindWith(Wavefront<Cost>& search, const Core& core,
                                                        const Place& from, const Place& to,
                                                        bool with_waypoints,
                                                        const Landmarks* landmarks) {
  const Metric<Cost>& metric = search.metric();
  if (!metric.Fits(core.bounds)) return std::nullopt;
  const End<Cost> start(core, metric, from);
  const End<Cost> goal(core, metric, to);
  // The walk needs distances from the start along every shortest path. So a search for waypoints
  // runs forward, and keeps its ties.
  bool backward = false;
  Guide<Cost> guide;
  if constexpr (std::is_same_v<Cost, Narrow>) {
    if (landmarks != nullptr) {
      const Landmarks::Steering steering = landmarks->Choose(start, goal, !with_waypoints, metric);
      backward = steering.backward;
      guide = steering.guide;
    }
  }
  GR_ASSIGN(const Cost cost, search.Search(core, backward ? goal : start, backward ? start : goal,
                                           with_waypoints, guide));
  if (cost >= metric.infinity) return std::nullopt;
  Way way = {metric.Decode(cost)};
  if (with_waypoints) {
    const auto envelope_of = [&](NodeId node) { return search.EnvelopeOf(node); };
    GR_ASSIGN(way.waypoints, Trace<Cost>(core, metric, envelope_of, start, goal, cost, manner_,
                                         landmarks != nullptr ? &memo_ : nullptr));
    std::ranges::reverse(way.waypoints);
  }
  return way;
}

// Narrow costs are faster. Wide ones take over for a path too long for those to be exact.
absl::StatusOr<Way> CoreSearch::Find(const Core& core, Point from, Point to, bool with_waypoints,
                                     const Landmarks* landmarks) {
  const std::optional<Place> start = core.PlaceOf(from);
  const std::optional<Place> goal = core.PlaceOf(to);
  if (!start || !goal) return InconsistentIndexError();
  GR_ASSIGN(std::optional<Way> way,
            FindWith(narrow_, core, *start, *goal, with_waypoints, landmarks));
  if (way) return *std::move(way);
  if (!wide_) wide_.emplace(Metric<Wide>(model_), max_bytes_);
  GR_ASSIGN(std::optional<Way> long_way,
            FindWith(*wide_, core, *start, *goal, with_waypoints, landmarks));
  if (!long_way) return InconsistentIndexError();
  return *std::move(long_way);
}

}  // namespace gridreach

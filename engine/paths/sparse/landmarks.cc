#include "paths/sparse/landmarks.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/parallel.h"
#include "base/progress.h"
#include "base/status.h"
#include "paths/graph/corridor.h"

namespace gridreach {
namespace {

constexpr Narrow kFar = Landmark<Narrow>::kFar;

// The distances from a place along the nearest junctions above and below it. Every path from
// further away comes through those.
class Exits {
 public:
  Exits(const Place& place, const RowGraph& graph, const Metric<Narrow>& metric) : metric_(metric) {
    for (const bool down : {false, true}) {
      RowId id = down ? place.bottom : place.top;
      const Row& row = graph[id];
      Cone<Narrow> cone = ConeFrom(place.point, row, metric);
      if (row.is_corridor) {
        const RowId next = (down ? row.below : row.above).begin;
        id = Carry(cone, id, next, graph, metric, [](RowId) { return true; });
      }
      exits_.at(down ? 1 : 0) = {id, cone};
    }
  }

  // Never below the true distance, and above it only for a landmark in the place's own corridor.
  // kFar if the landmark is in another region.
  Narrow DistanceTo(const Landmark<Narrow>& landmark) const {
    return std::min(landmark.Meet(exits_[0].first, exits_[0].second, metric_),
                    landmark.Meet(exits_[1].first, exits_[1].second, metric_));
  }

 private:
  const Metric<Narrow>& metric_;
  std::array<std::pair<RowId, Cone<Narrow>>, 2> exits_;
};

// Each junction's distance from the nearest landmark so far. For other rows it is -1.
class Remoteness {
 public:
  explicit Remoteness(size_t rows) : distances_(rows, kFar) {}

  void Add(const Landmark<Narrow>& landmark) {
    for (RowId row = 0; row < distances_.size(); ++row) {
      const auto envelope = landmark.EnvelopeOf(row);
      distances_[row] = envelope.empty() ? -1 : std::min(distances_[row], envelope.front().g);
    }
  }

  // The remotest row, and the remotest that is not near it over open ground. Two at a time,
  // whatever the number of threads, so that two can work and the result stays the same.
  std::vector<RowId> NextPair(const RowGraph& graph, const Metric<Narrow>& metric) const {
    const auto first =
        static_cast<RowId>(std::ranges::max_element(distances_) - distances_.begin());
    const auto place = [&](RowId id) { return Point{graph[id].x1, graph[id].y}; };
    std::pair<Narrow, RowId> second = {0, first};
    for (RowId row = 0; row < distances_.size(); ++row) {
      if (distances_[row] <= second.first) continue;
      const Narrow apart = 3 * metric.Distance(place(row), place(first)) / 2;
      second = std::max(second, {std::min(distances_[row], apart), row});
    }
    return {first, second.second};
  }

 private:
  std::vector<Narrow> distances_;
};

}  // namespace

absl::StatusOr<Landmarks> Landmarks::Spread(const RowGraph& graph, const Model& model, RowId seed,
                                            size_t count, int64_t max_bytes, int threads) {
  const Stage stage("landmarks");
  std::vector<Wavefront<Narrow>> searches(2, {model, max_bytes});
  Landmarks result;
  Remoteness remoteness(graph.size());
  int64_t bytes = 0;
  for (std::vector<RowId> sources = {seed}; result.size() < count && bytes < max_bytes / 2;
       sources = remoteness.NextPair(graph, searches[0].metric())) {
    std::vector<std::optional<Landmark<Narrow>>> floods(sources.size());
    const absl::Status status =
        ParallelFor("landmarks", sources.size(), 1, threads, [&](Slice slice) -> absl::Status {
          GR_ASSIGN(floods[slice.begin], searches[slice.worker].Flood(graph, sources[slice.begin]));
          return absl::OkStatus();
        });
    // Landmarks only save time, so a map too big for them does without.
    if (absl::IsResourceExhausted(status)) break;
    GR_TRY(status);
    for (std::optional<Landmark<Narrow>>& flood : floods) {
      if (!flood) return result;
      bytes += static_cast<int64_t>(flood->cones.size() * sizeof(Cone<Narrow>) +
                                    flood->starts.size() * sizeof(uint32_t));
      remoteness.Add(*flood);
      result.landmarks_.push_back(*std::move(flood));
    }
  }
  stage.End(result.size(), "landmarks");
  return result;
}

Landmarks::Steering Landmarks::Choose(const RowGraph& graph, const Place& start, const Place& goal,
                                      const Metric<Narrow>& metric) const {
  const Exits start_exits(start, graph, metric);
  const Exits goal_exits(goal, graph, metric);
  Steering steering;
  Narrow best_bound = -1;
  for (const Landmark<Narrow>& landmark : landmarks_) {
    const Narrow to_start = start_exits.DistanceTo(landmark);
    const Narrow to_goal = goal_exits.DistanceTo(landmark);
    if (std::max(to_start, to_goal) >= kFar || std::abs(to_start - to_goal) <= best_bound) continue;
    best_bound = std::abs(to_start - to_goal);
    // The search heads for the end that is nearer to the landmark.
    steering = {to_start < to_goal, {{&landmark, std::min(to_start, to_goal)}}};
  }
  return steering;
}

}  // namespace gridreach

#include "paths/sparse/landmarks.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/parallel.h"
#include "base/progress.h"
#include "base/status.h"

namespace gridreach {
namespace {

Point EndOfNode(const Core& core, size_t end) {
  const Row& row = core.nodes[end / 2].row;
  return {end % 2 == 0 ? row.x1 : row.x2, row.y};
}

}  // namespace

// The remotest end of a node, and the remotest that is not near it over open ground. Two at a time,
// whatever the number of threads, so that two can work and the result stays the same.
std::vector<NodeCone<Narrow>> Landmarks::NextPair(const Core& core,
                                                  const Metric<Narrow>& metric) const {
  const auto seed = [&](size_t end) {
    return NodeCone<Narrow>{static_cast<NodeId>(end / 2), Cone<Narrow>::Of(EndOfNode(core, end).x)};
  };
  if (floods_.empty()) return {seed(2 * size_t{core.summary.first_of_largest})};
  const size_t first = std::ranges::max_element(remoteness_) - remoteness_.begin();
  std::pair<Narrow, size_t> second = {0, first};
  for (size_t end = 0; end < remoteness_.size(); ++end) {
    if (remoteness_[end] <= second.first) continue;
    const Narrow apart = 3 * metric.Distance(EndOfNode(core, end), EndOfNode(core, first)) / 2;
    second = std::max(second, {std::min(remoteness_[end], apart), end});
  }
  return {seed(first), seed(second.second)};
}

void Landmarks::Add(const Core& core, const Metric<Narrow>& metric, Envelopes<Narrow> flood) {
  remoteness_.resize(2 * core.node_count(), metric.infinity);
  for (size_t end = 0; end < remoteness_.size(); ++end) {
    const std::span<const Cone<Narrow>> envelope = flood[end / 2];
    remoteness_[end] =
        envelope.empty()
            ? -1
            : std::min(remoteness_[end], (end % 2 == 0 ? envelope.front() : envelope.back())
                                             .At(EndOfNode(core, end).x, metric));
  }
  bytes_ += flood.bytes();
  floods_.push_back(std::move(flood));
}

absl::Status Landmarks::Grow(const Core& core, const Metric<Narrow>& metric, size_t count,
                             int64_t max_bytes, int threads) {
  if (size() >= count || !can_grow_) return absl::OkStatus();
  const Stage stage("landmarks");
  std::vector<Wavefront<Narrow>> searches(2, {metric, max_bytes});
  while (size() < count && can_grow_) {
    const std::vector<NodeCone<Narrow>> seeds = NextPair(core, metric);
    std::vector<Envelopes<Narrow>> floods(seeds.size());
    const absl::Status status =
        ParallelFor("landmarks", seeds.size(), 1, threads, [&](Slice slice) -> absl::Status {
          Wavefront<Narrow>& search = searches[slice.worker];
          GR_ASSIGN(floods[slice.begin],
                    search.Flood(core, {&seeds[slice.begin], 1}, metric.infinity));
          return search.was_cut_off() ? OverLimit("too far for narrow costs") : absl::OkStatus();
        });
    // Landmarks only save time, so a map too big for them does without.
    can_grow_ = !absl::IsResourceExhausted(status);
    if (!can_grow_) break;
    GR_TRY(status);
    for (Envelopes<Narrow>& flood : floods) Add(core, metric, std::move(flood));
    can_grow_ = std::cmp_less(bytes_, max_bytes / 2);
  }
  stage.End(size(), "landmarks");
  return absl::OkStatus();
}

Landmarks::Steering Landmarks::Choose(const End<Narrow>& start, const End<Narrow>& goal,
                                      bool either_way, const Metric<Narrow>& metric) const {
  Steering steering;
  Narrow best_bound = 0;
  for (const Envelopes<Narrow>& landmark : floods_) {
    const auto distance_to = [&](const End<Narrow>& end) {
      Narrow least = metric.infinity;
      for (const auto& [node, cone] : end.exits) {
        least = std::min(least, Meet(landmark[node], cone, metric));
      }
      return least;
    };
    const Narrow to_start = distance_to(start);
    const Narrow to_goal = distance_to(goal);
    const Narrow bound = either_way ? std::abs(to_start - to_goal) : to_start - to_goal;
    if (std::max(to_start, to_goal) == metric.infinity || bound <= best_bound) continue;
    best_bound = bound;
    // The search heads for the end that is nearer to the landmark.
    steering = {to_start < to_goal, {&landmark, std::min(to_start, to_goal)}};
  }
  return steering;
}

}  // namespace gridreach

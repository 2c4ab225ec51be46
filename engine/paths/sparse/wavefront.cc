#include "paths/sparse/wavefront.h"

#include <algorithm>

#include "base/progress.h"
#include "base/status.h"
#include "paths/graph/corridor.h"

namespace gridreach {

template <typename Cost>
void Wavefront<Cost>::Reset(const RowGraph& graph, const Place& start, std::optional<Place> goal) {
  for (size_t i = 1; i < states_used_; ++i) slots_[states_[i].row] = 0;
  states_used_ = 1;
  // Envelopes keep their capacity for the next search, until that could add up to much.
  cones_recycled_ += std::exchange(cones_held_, 0);
  if (cones_recycled_ * static_cast<int64_t>(sizeof(Cone<Cost>)) > max_bytes_ / 8) {
    states_.clear();
    cones_recycled_ = 0;
  }
  if (slots_.size() < graph.size()) slots_.resize(graph.size());

  graph_ = &graph;
  start_ = start;
  goal_ = goal;
  best_ = {.length = kInfinity};
  overflowed_ = false;
  // Of a room's two rows, the later in order is in the inner pocket.
  const auto order = [&](const Place& p) {
    return std::max(graph[p.top].order, graph[p.bottom].order);
  };
  start_order_ = order(start);
  goal_order_ = order(goal.value_or(start));
  agenda_.Reset(graph.size(), metric_.straight, !goal || goal->point.y >= start.point.y);
}

// A lower bound on any path to the goal that goes through `cone`.
template <typename Cost>
Cost Wavefront<Cost>::Estimate(RowId id, const Cone<Cost>& cone) const {
  if (!goal_) return cone.g;
  const Row& row = (*graph_)[id];
  const Cost over_open_ground = cone.Toward(row.y, goal_->point, metric_);
  if (!guide_ || row.is_corridor) return over_open_ground;
  return std::max(over_open_ground, guide_->landmark->Meet(id, cone, metric_) - guide_->to_goal);
}

template <typename Cost>
void Wavefront<Cost>::Send(RowId to, Cone<Cost> cone) {
  uint32_t& slot = slots_[to];
  if (slot == 0) {
    slot = static_cast<uint32_t>(states_used_++);
    if (states_.size() < states_used_) states_.resize(2 * states_used_);
    State& fresh = states_[slot];
    fresh.envelope.clear();
    fresh.key = kInfinity;
    fresh.row = to;
    fresh.phase = agenda_.phase() - 1;
  }
  State& state = states_[slot];
  const int64_t cones_before = std::ssize(state.envelope);
  if (!merger_.Lower(state.envelope, cone)) return;
  cones_held_ += std::ssize(state.envelope) - cones_before;

  const Cost estimate = Estimate(to, cone);
  if (estimate >= best_.length) {
    overflowed_ |= best_.length == kInfinity;
  } else if (goal_ && goal_->Has(to)) {
    // Inside the goal's room the estimate is exact.
    best_ = {estimate, to, std::clamp(goal_->point.x, cone.l, cone.r)};
  } else if (estimate < state.key) {
    state.key = estimate;
    agenda_.Add(to, estimate);
  }
}

// Sends each of a row's new cones to the neighbours that touch the stretch where it may be least.
template <typename Cost>
void Wavefront<Cost>::Expand(RowId id) {
  const RowGraph& graph = *graph_;
  const Row& row = graph[id];
  // Sending may move the states, but not this row's cones.
  const std::span<Cone<Cost>> envelope = states_[slots_[id]].envelope;
  for (size_t i = 0; i < envelope.size(); ++i) {
    const uint32_t sender = std::exchange(envelope[i].from, Cone<Cost>::kSent);
    if (sender == Cone<Cost>::kSent) continue;
    const int32_t x1 = i == 0 ? row.x1 - 1 : envelope[i - 1].r;
    const int32_t x2 = i + 1 == envelope.size() ? row.x2 + 1 : envelope[i + 1].l;
    for (const Row::Neighbours side : {row.above, row.below}) {
      for (RowId to = i == 0 ? side.begin : graph.FirstReaching(side, x1); to < side.end; ++to) {
        const Row& next = graph[to];
        if (next.x1 > x2) break;
        if (to == sender) continue;
        if (goal_ && !next.PocketHolds(goal_order_) && !next.PocketHolds(start_order_)) continue;
        Cone<Cost> cone = envelope[i];
        const RowId end = Carry(cone, id, to, graph, metric_, [&](RowId r) { return !IsEnd(r); });
        Send(end, cone);
      }
    }
  }
}

template <typename Cost>
absl::Status Wavefront<Cost>::Spread() {
  for (const RowId id : {start_.top, start_.bottom}) {
    Send(id, ConeFrom(start_.point, (*graph_)[id], metric_));
  }
  const auto key_of = [this](RowId id) { return states_[slots_[id]].key; };
  for (RowId id = 0; (id = agenda_.Next(best_.length, key_of)) != RowSet::kNone;) {
    State& state = states_[slots_[id]];
    if (std::exchange(state.key, kInfinity) >= best_.length) continue;
    agenda_.Count(std::exchange(state.phase, agenda_.phase()) == agenda_.phase());
    Expand(id);

    // Sizes, not capacities, so that earlier searches have no say; doubled, to allow for them.
    const size_t bytes =
        states_used_ * sizeof(State) + cones_held_ * sizeof(Cone<Cost>) + agenda_.bytes();
    if (std::cmp_greater(2 * bytes, max_bytes_)) return SearchMemoryError(max_bytes_);
    if (++expansions_ % (1 << 14) == 0) GR_TRY(Checkpoint("search", expansions_));
  }
  return absl::OkStatus();
}

template <typename Cost>
absl::StatusOr<std::optional<typename Wavefront<Cost>::Arrival>> Wavefront<Cost>::Search(
    const RowGraph& graph, const Place& start, const Place& goal,
    const std::optional<Guide>& guide) {
  Reset(graph, start, goal);
  guide_ = guide;
  GR_TRY(Spread());
  if (best_.length == kInfinity) return std::nullopt;
  return best_;
}

template <typename Cost>
absl::StatusOr<std::optional<Landmark<Cost>>> Wavefront<Cost>::Flood(const RowGraph& graph,
                                                                     RowId source) {
  const Row& row = graph[source];
  const Place start = {{(row.x1 + row.x2) / 2, row.y}, source, source};
  Reset(graph, start, std::nullopt);
  GR_TRY(Spread());
  if (overflowed_) return std::nullopt;

  Landmark<Cost> landmark;
  landmark.starts.reserve(graph.size() + 1);
  landmark.cones.reserve(cones_held_);
  landmark.starts.push_back(0);
  for (RowId id = 0; id < graph.size(); ++id) {
    for (const Cone<Cost>& cone : EnvelopeOf(id)) landmark.cones.push_back(cone);
    landmark.starts.push_back(static_cast<uint32_t>(landmark.cones.size()));
  }
  return landmark;
}

template class Wavefront<Narrow>;
template class Wavefront<Wide>;

}  // namespace gridreach

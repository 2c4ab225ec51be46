#include "paths/sparse/wavefront.h"

#include <algorithm>
#include <cassert>

#include "base/progress.h"
#include "base/status.h"
#include "paths/search.h"

namespace gridreach {

template <typename Cost>
void Wavefront<Cost>::Reset(const Core& core, NodeId origin, bool down_first) {
  for (size_t i = 1; i < states_used_; ++i) slots_[states_[i].node] = 0;
  states_used_ = 1;
  // Envelopes keep their capacity for the next search, until that could add up to much.
  cones_recycled_ += std::exchange(cones_held_, 0);
  constexpr int64_t kSpareShareOfLimit = 8;
  if (cones_recycled_ * static_cast<int64_t>(sizeof(Cone<Cost>)) >
      max_bytes_ / kSpareShareOfLimit) {
    states_.clear();
    cones_recycled_ = 0;
  }
  if (states_.empty()) states_.resize(64);
  if (slots_.size() < core.node_count()) slots_.resize(core.node_count());
  core_ = &core;
  was_cut_off_ = false;
  agenda_.Reset(core.node_count(), metric_.straight, origin, down_first);
}

template <typename Cost>
void Wavefront<Cost>::Admit(NodeId id, const Cone<Cost>& cone) {
  uint32_t& slot = slots_[id];
  if (slot == 0) {
    if (states_used_ == states_.size()) states_.resize(2 * states_used_);
    slot = static_cast<uint32_t>(states_used_++);
    State& fresh = states_[slot];
    fresh.envelope.clear();
    fresh.node = id;
    fresh.phase = agenda_.phase() - 1;
  }
  std::vector<Cone<Cost>>& envelope = states_[slot].envelope;
  const int64_t cones_before = std::ssize(envelope);
  if (!merger_.Lower(envelope, cone)) return;
  cones_held_ += std::ssize(envelope) - cones_before;
  agenda_.MarkDue(id);
}

// A lower bound on any path to the goal through `cone`.
template <typename Cost>
[[gnu::always_inline]] inline Cost Wavefront<Cost>::KeyOf(NodeId id, const Cone<Cost>& cone) const {
  if (goal_ == nullptr) return cone.g;
  const Cost key = cone.Toward(core_->nodes[id].row.y, goal_->place.point, metric_);
  if (guide_.landmark == nullptr || key >= cutoff_) return key;
  return std::max(key, Meet((*guide_.landmark)[id], cone, metric_) - guide_.to_goal);
}

template <typename Cost>
void Wavefront<Cost>::Send(NodeId to, const Cone<Cost>& cone) {
  assert(0 <= cone.g && cone.g <= metric_.infinity && cone.l <= cone.m && cone.m <= cone.r);
  ++work_;
  if (merger_.IsCovered(EnvelopeOf(to), cone)) return;
  const Cost key = KeyOf(to, cone);
  // The goal is never expanded. A cone that reaches one of its exits completes a path, which lowers
  // the cutoff, and the search ends when no key is below that.
  if (to == goal_nodes_[0] || to == goal_nodes_[1]) {
    const Cone<Cost>& exit = goal_->exits[to == goal_nodes_[0] ? 0 : 1].cone;
    cutoff_ = std::min(cutoff_, cone.Meet(exit, metric_) + tie_);
  }
  if (key >= cutoff_) {
    was_cut_off_ = true;
  } else if (key > agenda_.bound()) {
    agenda_.Defer(key, {.node = to, .cone = cone});
  } else {
    Admit(to, cone);
  }
}

template <typename Cost>
template <bool kDown>
[[gnu::always_inline]] inline void Wavefront<Cost>::SendAlong(NodeId id, const Cone<Cost>& cone,
                                                              const Core::Fan<kDown>& fan,
                                                              uint32_t i) {
  const Node& next = core_->nodes[fan.other(i)];
  if (goal_ != nullptr && !next.PocketHolds(goal_order_) && !next.PocketHolds(start_order_)) return;
  Cone<Cost> carried = fan.tube(i).Carry(cone, metric_);
  carried.known_to = id;
  Send(fan.other(i), carried);
}

// Takes the edges from `first` on, away from the bowl. Every path to a further one passes the
// nearer ones, so on a long row the rest can wait as one cone, and most never get their turn.
template <typename Cost>
template <bool kDown>
void Wavefront<Cost>::SendOutward(NodeId id, const Cone<Cost>& cone, int64_t first, int8_t dx,
                                  Run stretch) {
  const Core::Fan<kDown> fan = core_->FanOf<kDown>(id);
  for (int64_t i = first; fan.begin <= i && i < fan.end; i += dx) {
    const int32_t x = dx > 0 ? fan.entry(i).x1 : fan.entry(i).x2;
    if (dx > 0 ? x > stretch.x2 : x < stretch.x1) return;
    if (std::abs(i - first) % kEdgesAtOnce == kEdgesAtOnce - 1) {
      const Cone<Cost> rest = cone.Clip({x, x}, metric_);
      if (const Cost key = KeyOf(id, rest); key > agenda_.bound()) {
        if (key < cutoff_) agenda_.Defer(key, {id, dx, kDown, rest});
        was_cut_off_ = was_cut_off_ || key >= cutoff_;
        return;
      }
    }
    SendAlong(id, cone, fan, i);
  }
}

// Goes on with a SendOutward that was deferred, unless a cheaper cone has since reached its column.
template <typename Cost>
template <bool kDown>
void Wavefront<Cost>::Resume(NodeId id, const Cone<Cost>& cone, int8_t dx) {
  const std::span<const Cone<Cost>> envelope = EnvelopeOf(id);
  if (Meet(envelope, Cone<Cost>::Of(cone.m), metric_) < cone.g) return;
  const auto right = std::ranges::upper_bound(envelope, cone.m, {}, &Cone<Cost>::l);
  // Only the end of it on the side `dx` is read.
  const Run stretch = {right == envelope.begin() ? INT32_MIN : right[-1].r,
                       right == envelope.end() ? INT32_MAX : right->l};
  const Core::Fan<kDown> fan = core_->FanOf<kDown>(id);
  // An edge that was sent to before may be again, which does no harm.
  const uint32_t first =
      dx > 0 ? fan.FirstReaching(cone.m) : std::min(fan.FirstReaching(cone.m + 1), fan.end - 1);
  SendOutward<kDown>(id, cone, first, dx, stretch);
}

template <typename Cost>
template <bool kDown>
[[gnu::always_inline]] inline void Wavefront<Cost>::SendThrough(NodeId id, const Cone<Cost>& cone,
                                                                Run stretch) {
  const Core::Fan<kDown> fan = core_->FanOf<kDown>(id);
  const bool is_long = fan.end - fan.begin > 4 * kEdgesAtOnce;
  const Run middle = is_long ? cone.bowl() : stretch;
  const uint32_t first = fan.FirstReaching(middle.x1);
  uint32_t i = first;
  for (; i < fan.end && fan.entry(i).x1 <= middle.x2; ++i) {
    if (fan.other(i) != cone.known_to) SendAlong(id, cone, fan, i);
  }
  if (!is_long) return;
  SendOutward<kDown>(id, cone, int64_t{first} - 1, -1, stretch);
  SendOutward<kDown>(id, cone, i, 1, stretch);
}

// Sends each of a node's new cones along the edges that leave the stretch where it may be least.
template <typename Cost>
void Wavefront<Cost>::Expand(NodeId id) {
  const Row& row = core_->nodes[id].row;
  // Sending may move the states, but not this node's cones.
  const std::span<Cone<Cost>> envelope = states_[slots_[id]].envelope;
  for (size_t i = 0; i < envelope.size(); ++i) {
    const Cone<Cost> cone = envelope[i];
    if (cone.known_to == Cone<Cost>::kAll) continue;
    envelope[i].known_to = Cone<Cost>::kAll;
    const Run stretch = {i == 0 ? row.x1 : envelope[i - 1].r + 1,
                         i + 1 == envelope.size() ? row.x2 : envelope[i + 1].l - 1};
    SendThrough<true>(id, cone, stretch);
    SendThrough<false>(id, cone, stretch);
  }
}

template <typename Cost>
absl::Status Wavefront<Cost>::Spread() {
  constexpr int64_t kWorkPerCheckpoint = 1 << 16;
  int64_t checkpoint = work_ + kWorkPerCheckpoint;
  const auto admit = [this](const Waiting<Cost>& waiting) {
    if (waiting.dx != 0) {
      waiting.down ? Resume<true>(waiting.node, waiting.cone, waiting.dx)
                   : Resume<false>(waiting.node, waiting.cone, waiting.dx);
    } else if (!merger_.IsCovered(EnvelopeOf(waiting.node), waiting.cone)) {
      Admit(waiting.node, waiting.cone);
    }
  };
  do {
    for (NodeId id = 0; (id = agenda_.Next()) != kNoId;) {
      agenda_.Count(std::exchange(states_[slots_[id]].phase, agenda_.phase()) == agenda_.phase());
      Expand(id);
      // Sizes, not capacities, so that earlier searches have no say; doubled, to allow for them.
      const size_t bytes =
          states_used_ * sizeof(State) + cones_held_ * sizeof(Cone<Cost>) + agenda_.bytes();
      if (std::cmp_greater(2 * bytes, max_bytes_)) return SearchMemoryError(max_bytes_);
      if (work_ > checkpoint) {
        checkpoint = work_ + kWorkPerCheckpoint;
        GR_TRY(Checkpoint("search", work_));
      }
    }
  } while (agenda_.StartPhase(cutoff_, admit));
  return absl::OkStatus();
}

template <typename Cost>
absl::StatusOr<Cost> Wavefront<Cost>::Search(const Core& core, const End<Cost>& start,
                                             const End<Cost>& goal, bool keep_ties,
                                             Guide<Cost> guide) {
  assert(metric_.Fits(core.bounds));
  Reset(core, start.exits.front().node, goal.place.point.y >= start.place.point.y);
  goal_ = &goal;
  goal_nodes_ = {goal.exits.front().node, goal.exits.back().node};
  guide_ = guide;
  tie_ = keep_ties ? 1 : 0;
  const bool together = start.branch == goal.branch && start.branch != kNoId;
  cutoff_ = tie_ + (together ? WithinBranch(core, metric_, start, goal.place) : metric_.infinity);
  // Of an edge's two nodes, the later in order is in the inner pocket.
  const auto order = [&](const End<Cost>& end) {
    return std::max(core.nodes[end.exits.front().node].order,
                    core.nodes[end.exits.back().node].order);
  };
  start_order_ = order(start);
  goal_order_ = order(goal);
  for (const NodeCone<Cost>& exit : start.exits) Send(exit.node, exit.cone);
  GR_TRY(Spread());
  return cutoff_ - tie_;
}

template <typename Cost>
absl::StatusOr<Envelopes<Cost>> Wavefront<Cost>::Flood(const Core& core,
                                                       std::span<const NodeCone<Cost>> seeds,
                                                       Cost cutoff) {
  assert(metric_.Fits(core.bounds) && cutoff <= metric_.infinity);
  Reset(core, seeds.empty() ? 0 : seeds[seeds.size() / 2].node, /*down_first=*/true);
  goal_ = nullptr;
  goal_nodes_ = {kNoId, kNoId};
  cutoff_ = cutoff;
  for (const NodeCone<Cost>& seed : seeds) Admit(seed.node, seed.cone);
  GR_TRY(Spread());

  Envelopes<Cost> all;
  all.starts.reserve(core.node_count() + 1);
  all.cones.reserve(cones_held_);
  all.starts.push_back(0);
  for (NodeId id = 0; id < core.node_count(); ++id) {
    for (const Cone<Cost>& cone : EnvelopeOf(id)) all.cones.push_back(cone);
    all.starts.push_back(static_cast<uint32_t>(all.cones.size()));
  }
  return all;
}

template class Wavefront<Narrow>;
template class Wavefront<Wide>;

}  // namespace gridreach

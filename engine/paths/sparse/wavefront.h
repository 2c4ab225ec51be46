// The sparse search: A* over the nodes of a core, where what spreads is cones.
// docs/how-it-works.md explains it.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "paths/sparse/agenda.h"
#include "paths/sparse/ends.h"
#include "paths/sparse/envelope.h"

namespace gridreach {

// A landmark to steer by: the distances from one cell, L, to every node of its region. By the
// triangle inequality, d(x, goal) >= d(L, x) - d(L, goal). Unlike the distance over open ground,
// that bound sees walls, and it is tight when L lies behind the goal.
template <typename Cost>
struct Guide {
  const Envelopes<Cost>* landmark = nullptr;
  Cost to_goal = 0;
};

template <typename Cost>
class Wavefront {
 public:
  Wavefront(const Metric<Cost>& metric, int64_t max_bytes)
      : metric_(metric), merger_(metric), max_bytes_(max_bytes) {}

  // The cost of a shortest path, or `infinity` if none is below that. With `keep_ties`, EnvelopeOf
  // is then exact on every shortest path, whatever the guide.
  absl::StatusOr<Cost> Search(const Core& core, const End<Cost>& start, const End<Cost>& goal,
                              bool keep_ties, Guide<Cost> guide = {});

  // The distances from the seeds: exact where they are below `cutoff`.
  absl::StatusOr<Envelopes<Cost>> Flood(const Core& core, std::span<const NodeCone<Cost>> seeds,
                                        Cost cutoff);
  // Whether the last flood stopped at its cutoff anywhere.
  bool was_cut_off() const { return was_cut_off_; }

  // The upper bounds that the last search found for a node.
  std::span<const Cone<Cost>> EnvelopeOf(NodeId node) const {
    return states_[slots_[node]].envelope;
  }
  const Metric<Cost>& metric() const { return metric_; }
  // The cones sent, in all searches so far.
  int64_t work() const { return work_; }

 private:
  static constexpr uint32_t kEdgesAtOnce = 4;

  struct State {
    std::vector<Cone<Cost>> envelope;
    NodeId node = 0;
    uint32_t phase = 0;  // When it was last expanded.
  };

  void Reset(const Core& core, NodeId origin, bool down_first);
  absl::Status Spread();
  void Expand(NodeId id);
  // In these, the cone is on the node `id`.
  template <bool kDown>
  void SendThrough(NodeId id, const Cone<Cost>& cone, Run stretch);
  template <bool kDown>
  void SendOutward(NodeId id, const Cone<Cost>& cone, int64_t first, int8_t dx, Run stretch);
  template <bool kDown>
  void SendAlong(NodeId id, const Cone<Cost>& cone, const Core::Fan<kDown>& fan, uint32_t i);
  template <bool kDown>
  void Resume(NodeId id, const Cone<Cost>& cone, int8_t dx);
  Cost KeyOf(NodeId id, const Cone<Cost>& cone) const;
  void Send(NodeId to, const Cone<Cost>& cone);
  void Admit(NodeId id, const Cone<Cost>& cone);

  const Metric<Cost> metric_;
  EnvelopeMerger<Cost> merger_;
  const int64_t max_bytes_;

  const Core* core_ = nullptr;
  const End<Cost>* goal_ = nullptr;  // Null in a flood.
  std::array<NodeId, 2> goal_nodes_{};
  Guide<Cost> guide_;
  uint32_t start_order_ = 0;
  uint32_t goal_order_ = 0;
  Cost tie_ = 0;     // 1 to keep ties.
  Cost cutoff_ = 0;  // In a search, the best cost so far plus tie_.
  bool was_cut_off_ = false;

  // Only the nodes that a search touches get a state, so its memory follows its work.
  std::vector<uint32_t> slots_;  // By node: its place in states_, or 0.
  std::vector<State> states_;    // The first stays empty.
  size_t states_used_ = 1;
  int64_t cones_held_ = 0;
  int64_t cones_recycled_ = 0;
  Agenda<Cost> agenda_;
  int64_t work_ = 0;
};

extern template class Wavefront<Narrow>;
extern template class Wavefront<Wide>;

}  // namespace gridreach

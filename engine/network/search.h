// Dijkstra's algorithm and A*, from several seeds at once.
//
// The graph is a network::Graph, or anything else with these two members, so its arcs can be made
// on first use:
//
//   size_t node_count();
//   void ForEachArc(NodeId tail, visit);  // Calls visit(head, weight).
//
// An estimate is a function of a node. It gives no more than the rest of the best way from there,
// with the target's cost; and it may give kNoWay if there is none. It is called once for each node
// that the search meets.

#pragma once

#include <algorithm>
#include <cstdint>
#include <queue>
#include <span>
#include <type_traits>
#include <vector>

#include "base/min_heap.h"
#include "base/progress.h"
#include "base/status.h"
#include "base/zeroed_array.h"
#include "network/graph.h"

namespace gridreach::network {

// With this, A* is Dijkstra's algorithm.
struct NoEstimate {};

// What to do with a node whose turn has come.
enum class Turn { kExpand, kSkip, kStop };

struct Waiting {
  double key;  // The node's cost, plus its estimate.
  NodeId node;
};

// Scratch space for one thread, and for any number of graphs. A search costs what it explores.
template <typename Queue>
class BasicSearch {
 public:
  // Progress is reported under the name `stage`.
  explicit BasicSearch(const char* stage) : stage_(stage) {}

  // The best way from a seed to a target, among those that are shorter than `limit`.
  template <typename AnyGraph, typename Estimate = NoEstimate>
  absl::StatusOr<Best> Find(AnyGraph& graph, std::span<const Terminal> seeds,
                            std::span<const Terminal> targets, const Estimate& estimate = {},
                            double limit = kNoWay) {
    Best best;
    if (targets.empty()) return best;
    Start(graph.node_count(), limit);
    MarkTargets(targets);
    GR_TRY(Run(graph, seeds, estimate, [&](NodeId node, double cost) {
      const uint32_t place = PlaceAmong(targets, node);
      if (place != kNoNode && cost + targets[place].cost < limit_) {
        limit_ = best.length = cost + targets[place].cost;
        best.target = place;
      }
      return Turn::kExpand;
    }));
    if (best.found()) best.seed = SeedOf(targets[best.target].node, seeds);
    return best;
  }

  // Calls visit(node, cost), which returns a Turn, once for each node in order of cost.
  template <typename AnyGraph, typename Visit>
  absl::Status Explore(AnyGraph& graph, std::span<const Terminal> seeds, const Visit& visit) {
    Start(graph.node_count(), kNoWay);
    return Run(graph, seeds, NoEstimate(), visit);
  }

  // Whether the last search gave the node its turn.
  bool IsSettled(NodeId node) const { return states_[node].stamp == settled_; }

  // These are for such a node. A seed's parent is kNoNode, unless a way from another is shorter.
  double CostOf(NodeId node) const { return states_[node].cost; }
  NodeId ParentOf(NodeId node) const { return states_[node].parent; }
  // Sets `nodes` to those of its way, from the seed to itself.
  void WayTo(NodeId node, std::vector<NodeId>& nodes) const {
    for (nodes.clear(); node != kNoNode; node = ParentOf(node)) nodes.push_back(node);
    std::ranges::reverse(nodes);
  }
  // The place among `seeds` of the one that its way starts from.
  uint32_t SeedOf(NodeId node, std::span<const Terminal> seeds) const {
    while (ParentOf(node) != kNoNode) node = ParentOf(node);
    const auto seed = std::ranges::find_if(
        seeds, [&](const Terminal& t) { return t.node == node && t.cost == CostOf(node); });
    return static_cast<uint32_t>(seed - seeds.begin());
  }

 private:
  struct State {
    double cost;
    NodeId parent;
    uint32_t stamp;  // Below waiting_, the rest is left over from an earlier search.
  };

  void Start(size_t node_count, double limit) {
    if (node_count > capacity_ || settled_ == UINT32_MAX) {
      capacity_ = 0;  // In case memory runs out.
      states_ = ZeroedArray<State>(node_count);
      estimates_ = ZeroedArray<double>(node_count);
      target_places_ = ZeroedArray<uint32_t>(node_count);
      capacity_ = node_count;
      settled_ = 1;
    }
    waiting_ = settled_ + 1;
    settled_ += 2;
    limit_ = limit;
    queue_.clear();
  }

  // Of several on one node, the cheapest counts.
  void MarkTargets(std::span<const Terminal> targets) {
    for (uint32_t i = 0; i < targets.size(); ++i) {
      const uint32_t other = PlaceAmong(targets.first(i), targets[i].node);
      if (other == kNoNode || targets[i].cost < targets[other].cost) {
        target_places_[targets[i].node] = i;
      }
    }
  }

  // A place that is left from an earlier search fails this check, so none needs clearing.
  uint32_t PlaceAmong(std::span<const Terminal> targets, NodeId node) const {
    const uint32_t place = target_places_[node];
    return place < targets.size() && targets[place].node == node ? place : kNoNode;
  }

  template <typename AnyGraph, typename Estimate, typename Visit>
  absl::Status Run(AnyGraph& graph, std::span<const Terminal> seeds, const Estimate& estimate,
                   const Visit& visit) {
    constexpr int64_t kNodesPerCheckpoint = 1 << 14;
    for (const Terminal& seed : seeds) Offer(graph, seed.node, seed.cost, kNoNode, estimate);
    for (int64_t done = 0; !queue_.empty() && queue_.top().key < limit_;) {
      const NodeId node = queue_.top().node;
      queue_.pop();
      if (IsSettled(node)) continue;  // A node is queued again each time that it is improved.
      states_[node].stamp = settled_;
      if (++done % kNodesPerCheckpoint == 0) GR_TRY(Checkpoint(stage_, done));
      const double cost = CostOf(node);
      const Turn turn = visit(node, cost);
      if (turn == Turn::kStop) break;
      if (turn == Turn::kSkip) continue;
      graph.ForEachArc(node, [&](NodeId head, double weight) {
        Offer(graph, head, cost + weight, node, estimate);
      });
    }
    return absl::OkStatus();
  }

  // A settled node can still be improved where an estimate falls faster than the arcs' weights, and
  // then it gets another turn.
  template <typename AnyGraph, typename Estimate>
  [[gnu::always_inline]] void Offer(AnyGraph& graph, NodeId node, double cost, NodeId parent,
                                    const Estimate& estimate) {
    State& state = states_[node];
    const bool is_new = state.stamp < waiting_;
    if (!is_new && cost >= state.cost) return;
    state = {cost, parent, waiting_};
    double key = cost;
    if constexpr (!std::is_same_v<Estimate, NoEstimate>) {
      if (is_new) estimates_[node] = estimate(node);
      key += estimates_[node];
    }
    if (key >= limit_) return;
    queue_.push({key, node});
    // With no estimate, nearly every node that is queued gets a turn.
    if constexpr (std::is_same_v<Estimate, NoEstimate> && std::is_same_v<AnyGraph, const Graph>) {
      graph.FetchArcs(node, [&](NodeId head) { Prefetch(&states_[head]); });
    }
  }

  const char* stage_;
  size_t capacity_ = 0;
  ZeroedArray<State> states_;
  ZeroedArray<double> estimates_;
  ZeroedArray<uint32_t> target_places_;
  uint32_t waiting_ = 0;  // This search's two stamps.
  uint32_t settled_ = 1;
  double limit_ = kNoWay;  // No key that is this high gets a turn.
  Queue queue_;
};

using Search = BasicSearch<MinHeap<Waiting>>;

struct OldestFirst : std::queue<Waiting> {
  const Waiting& top() const { return front(); }
  void clear() { c.clear(); }
};

// Breadth-first search. Every arc must weigh the same, every seed cost the same, and there must be
// no estimate.
using UnitSearch = BasicSearch<OldestFirst>;

}  // namespace gridreach::network

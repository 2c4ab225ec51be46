// Shortest ways with no search, by hub labels.
//
// Each node has a *label*: its distances to a few other nodes, its *hubs*. They are chosen so that
// any two nodes share a hub that lies on a shortest way between them. So a query only compares
// labels. In a one-way graph a node has two: one of ways out to hubs, and one of ways in from them.
//
// Labels are short where a few nodes carry most of the traffic, as on roads or among rooms. On
// open noise they are not, so making them has a budget.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/array.h"
#include "base/blocks.h"
#include "network/graph.h"

namespace gridreach::network {

struct HubOptions {
  // Of the labels. Making them takes up to three times as much for a while.
  int64_t max_bytes = INT64_MAX;
  // In units of about what a search spends on one arc. See Hubs::WorkPerNode.
  int64_t max_work = INT64_MAX;
  // A way that is longer than another by no more than this share of it counts as equal. Where
  // weights are irrational and many ways tie, about 1e-14 keeps rounding from lengthening labels.
  double tolerance = 0;
};

// Every node's label. An *entry* is one hub of one node, and has a place in the last three arrays.
struct HubLabels {
  // The next node on the way to the hub, and its entry for that hub. At the hub, both are kNoNode.
  struct Step {
    NodeId node;
    uint32_t entry;
  };
  static constexpr size_t kBytesPerEntry = sizeof(uint32_t) + sizeof(double) + sizeof(Step);

  Array<uint32_t> starts;  // Of each node's entries, and their end.
  Array<uint32_t> ranks;   // Which hub: its place in the order that they were chosen.
  Array<double> lengths;
  Array<Step> steps;
};

// Immutable, cheap to copy, and safe to share between threads. It does not need its graph.
struct Hubs {
  HubLabels out;
  HubLabels in;  // In a two-way graph, the same arrays.

  // Nothing if they would not fit the budget, which is usually plain long before it is spent. The
  // outcome depends only on the arguments.
  static absl::StatusOr<std::optional<Hubs>> Build(const Graph& graph, const HubOptions& options);

  // What it costs a search to settle one node of `graph`, in the units of HubOptions::max_work.
  static int64_t WorkPerNode(const Graph& graph);
  // About what Build takes for a graph that is drawn on a plane, in the same units. There a label
  // has nearly the square root of the number of nodes.
  static double LikelyWork(const Graph& graph);
  // About the least that the hubs of such a graph take.
  static double LikelyBytes(const Graph& graph);

  // These hubs must outlive the writer.
  void Save(BlockWriter& blocks) const;
  // Nothing unless the blocks are safe to ask about `node_count` nodes.
  static std::optional<Hubs> Load(BlockReader& blocks, size_t node_count);

  size_t node_count() const { return out.starts.size() - 1; }
  bool is_two_way() const { return in.starts.data() == out.starts.data(); }
};

// Scratch space for one thread, and for any number of Hubs.
class HubQuery {
 public:
  // The best way from a seed to a target. It costs the sum of their labels' sizes.
  Best Find(const Hubs& hubs, std::span<const Terminal> seeds, std::span<const Terminal> targets);

  // Sets `nodes` to those of the way that the last call found, from its seed to its target. It
  // fails only for hubs from a forged file.
  absl::Status Way(const Hubs& hubs, std::vector<NodeId>& nodes);

 private:
  void RemoveLoops(std::vector<NodeId>& nodes);

  std::vector<double> from_seeds_;  // By rank. Between calls, all are kNoWay.
  std::vector<uint32_t> places_;    // By node: where it is in the way, if it is.
  HubLabels::Step seed_ = {};       // The ends of the last way, and their entries for its hub.
  HubLabels::Step target_ = {};
};

}  // namespace gridreach::network

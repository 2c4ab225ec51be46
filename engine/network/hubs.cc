// Asking hubs, and storing them.

#include "network/hubs.h"

#include <algorithm>

#include "reach/index_data.h"

namespace gridreach::network {
namespace {

// Appends the nodes from the step's to its hub. False if the steps go round in a circle.
bool WalkToHub(const HubLabels& labels, HubLabels::Step step, std::vector<NodeId>& nodes) {
  for (size_t count = 0; count < labels.starts.size(); ++count) {
    nodes.push_back(step.node);
    step = labels.steps[step.entry];
    if (step.node == kNoNode) return true;
  }
  return false;
}

// Calls visit(entry, rank, length) for each of the node's hubs.
template <typename Visit>
void ForEachHub(const HubLabels& labels, NodeId node, const Visit& visit) {
  const uint32_t* const ranks = labels.ranks.data();
  const double* const lengths = labels.lengths.data();
  for (uint32_t i = labels.starts[node], end = labels.starts[node + 1]; i < end; ++i) {
    visit(i, ranks[i], lengths[i]);
  }
}

HubLabels NextLabels(BlockReader& blocks) {
  return {blocks.Next<uint32_t>(), blocks.Next<uint32_t>(), blocks.Next<double>(),
          blocks.Next<HubLabels::Step>()};
}

bool AreValid(const HubLabels& labels, size_t node_count) {
  const size_t entries = labels.ranks.size();
  const bool sizes_agree = labels.starts.size() == node_count + 1 &&
                           labels.lengths.size() == entries && labels.steps.size() == entries;
  const auto is_rank = [&](uint32_t rank) { return rank < node_count; };
  const auto is_length = [](double length) { return length >= 0; };
  const auto is_step = [&](HubLabels::Step step) {
    return step.node == kNoNode || (step.node < node_count && step.entry < entries);
  };
  return sizes_agree && std::ranges::is_sorted(labels.starts) && labels.starts.back() == entries &&
         std::ranges::all_of(labels.ranks, is_rank) &&
         std::ranges::all_of(labels.lengths, is_length) &&
         std::ranges::all_of(labels.steps, is_step);
}

}  // namespace

// Four blocks for the labels out, and four for those in, which are empty if they are the same.
void Hubs::Save(BlockWriter& blocks) const {
  for (const HubLabels& labels : {out, is_two_way() ? HubLabels() : in}) {
    blocks.Add(labels.starts);
    blocks.Add(labels.ranks);
    blocks.Add(labels.lengths);
    blocks.Add(labels.steps);
  }
}

std::optional<Hubs> Hubs::Load(BlockReader& blocks, size_t node_count) {
  const HubLabels out = NextLabels(blocks);
  const HubLabels in = NextLabels(blocks);
  if (!blocks.ok() || !AreValid(out, node_count)) return std::nullopt;
  if (in.starts.empty()) return Hubs{out, out};
  return AreValid(in, node_count) ? std::optional(Hubs{out, in}) : std::nullopt;
}

Best HubQuery::Find(const Hubs& hubs, std::span<const Terminal> seeds,
                    std::span<const Terminal> targets) {
  if (from_seeds_.size() < hubs.node_count()) from_seeds_.resize(hubs.node_count(), kNoWay);
  double* const from_seeds = from_seeds_.data();
  for (const Terminal seed : seeds) {
    ForEachHub(hubs.out, seed.node, [&](uint32_t /*entry*/, uint32_t rank, double length) {
      from_seeds[rank] = std::min(from_seeds[rank], seed.cost + length);
    });
  }

  Best best;
  uint32_t best_rank = kNoNode;
  for (uint32_t i = 0; i < targets.size(); ++i) {
    const Terminal target = targets[i];
    ForEachHub(hubs.in, target.node, [&](uint32_t entry, uint32_t rank, double length) {
      const double whole = from_seeds[rank] + length + target.cost;
      if (whole >= best.length) return;
      best = {.length = whole, .target = i};
      best_rank = rank;
      target_ = {target.node, entry};
    });
  }

  // Clearing up also finds the seed that is nearest to the best hub.
  double to_hub = kNoWay;
  for (uint32_t i = 0; i < seeds.size(); ++i) {
    ForEachHub(hubs.out, seeds[i].node, [&](uint32_t entry, uint32_t rank, double length) {
      from_seeds[rank] = kNoWay;
      if (rank != best_rank || seeds[i].cost + length >= to_hub) return;
      to_hub = seeds[i].cost + length;
      best.seed = i;
      seed_ = {seeds[i].node, entry};
    });
  }
  return best;
}

absl::Status HubQuery::Way(const Hubs& hubs, std::vector<NodeId>& nodes) {
  nodes.clear();
  if (!WalkToHub(hubs.out, seed_, nodes)) return InconsistentIndexError();
  const NodeId hub = nodes.back();
  nodes.pop_back();
  const ptrdiff_t before_hub = std::ssize(nodes);
  if (!WalkToHub(hubs.in, target_, nodes) || nodes.back() != hub) {
    return InconsistentIndexError();
  }
  std::reverse(nodes.begin() + before_hub, nodes.end());
  places_.resize(from_seeds_.size());
  RemoveLoops(nodes);
  return absl::OkStatus();
}

// Where arcs weigh nothing, the way to the hub and the way on can share nodes.
void HubQuery::RemoveLoops(std::vector<NodeId>& nodes) {
  uint32_t kept = 0;
  for (const NodeId node : nodes) {
    uint32_t& place = places_[node];
    if (place >= kept || nodes[place] != node) place = kept;
    nodes[place] = node;
    kept = place + 1;
  }
  nodes.resize(kept);
}

}  // namespace gridreach::network

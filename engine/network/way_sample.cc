#include "network/way_sample.h"

#include <algorithm>

namespace gridreach::network {

WaySample::WaySample(size_t node_count, std::span<const Way> ways)
    : branches_(BranchesOf(ways)),
      places_(node_count,
              [&](const auto& add) {
                for (uint32_t i = 0; i < branches_.size(); ++i) add(branches_[i].node, i);
              }),
      ways_left_(ways.size()),
      traffic_(node_count) {
  // A root is on every way of its tree only because it was sampled. So where trees are few, each
  // counts for no more than it would among many.
  constexpr size_t kFewestTrees = 256;
  most_from_one_tree_ = static_cast<uint32_t>(ways.size() / kFewestTrees + 1);
  for (const Branch& branch : branches_) {
    traffic_[branch.node] += std::min(branch.left, most_from_one_tree_);
  }
  for (NodeId node = 0; node < node_count; ++node) {
    if (traffic_[node] > 0) busiest_.emplace(traffic_[node], node);
  }
}

std::vector<WaySample::Branch> WaySample::BranchesOf(std::span<const Way> ways) {
  std::vector<uint32_t> sizes(ways.size(), 1);
  for (size_t i = ways.size(); i-- > 0;) {
    if (ways[i].parent != kNoNode) sizes[ways[i].parent] += sizes[i];
  }
  std::vector<Branch> branches(ways.size());
  std::vector<uint32_t> places(ways.size());
  std::vector<uint32_t> next_child(ways.size());
  uint32_t next_root = 0;
  for (size_t i = 0; i < ways.size(); ++i) {
    const auto [node, parent] = ways[i];
    uint32_t& next = parent == kNoNode ? next_root : next_child[parent];
    places[i] = next;
    next_child[i] = next + 1;
    branches[next] = {node, parent == kNoNode ? kNoNode : places[parent], sizes[i], sizes[i]};
    next += sizes[i];
  }
  return branches;
}

NodeId WaySample::TakeBusiest() {
  while (true) {
    const auto [count, node] = busiest_.top();
    busiest_.pop();
    if (count == traffic_[node]) {
      for (const uint32_t place : places_[node]) Remove(place);
      return node;
    }
    if (traffic_[node] > 0) busiest_.emplace(traffic_[node], node);
  }
}

void WaySample::Remove(uint32_t place) {
  const Branch top = branches_[place];
  if (top.left == 0) return;
  ways_left_ -= top.left;
  for (uint32_t above = top.parent; above != kNoNode; above = branches_[above].parent) {
    Reduce(branches_[above], top.left);
  }
  for (uint32_t below = place; below < place + top.size;) {
    Branch& branch = branches_[below];
    below += branch.left == 0 ? branch.size : 1;  // It skips a subtree that has gone already.
    Reduce(branch, branch.left);
  }
}

void WaySample::Reduce(Branch& branch, uint32_t ways) {
  traffic_[branch.node] -= std::min(branch.left, most_from_one_tree_);
  branch.left -= ways;
  traffic_[branch.node] += std::min(branch.left, most_from_one_tree_);
}

}  // namespace gridreach::network

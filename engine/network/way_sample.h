#pragma once

#include <cstdint>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "network/graph.h"
#include "reach/groups.h"

namespace gridreach::network {

// Some shortest ways, from which to take in turn the node that is on most of those that are left.
// They are held as trees, so the ways through a node are its subtrees.
class WaySample {
 public:
  // The way from its tree's root to `node`.
  struct Way {
    NodeId node;
    uint32_t parent;  // The place of the way that is one node shorter; or kNoNode for a root.
  };

  // Each way comes after its parent.
  WaySample(size_t node_count, std::span<const Way> ways);

  size_t ways_left() const { return ways_left_; }

  // Removes the ways through that node. Some must be left.
  NodeId TakeBusiest();

 private:
  // In depth-first order.
  struct Branch {
    NodeId node;
    uint32_t parent;
    uint32_t size;  // Of its subtree, at first.
    uint32_t left;  // And now.
  };

  static std::vector<Branch> BranchesOf(std::span<const Way> ways);
  void Remove(uint32_t place);
  void Reduce(Branch& branch, uint32_t ways);

  std::vector<Branch> branches_;
  Groups<uint32_t> places_;  // By node, in branches_.
  size_t ways_left_;
  uint32_t most_from_one_tree_ = UINT32_MAX;
  std::vector<uint32_t> traffic_;                             // By node.
  std::priority_queue<std::pair<uint32_t, NodeId>> busiest_;  // Its counts may be too high.
};

}  // namespace gridreach::network

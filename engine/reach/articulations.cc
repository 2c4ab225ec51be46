#include "reach/articulations.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/progress.h"
#include "base/status.h"

namespace gridreach {
namespace {

// The trees of a depth-first search.
class DepthFirstForest {
 public:
  DepthFirstForest(size_t node_count, std::span<const Link> links)
      : nodes_(node_count), first_(node_count + 1), neighbours_(2 * links.size()) {
    for (const Link& link : links) {
      ++first_[link.a];
      ++first_[link.b];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (const Link& link : links) {
      neighbours_[--first_[link.a]] = link.b;
      neighbours_[--first_[link.b]] = link.a;
    }
  }

  // Adds the tree of a `root` that is in none yet. Its parent is itself.
  absl::Status Grow(uint32_t root) {
    constexpr uint32_t kNodesACheckpoint = 1 << 18;
    Visit(root, root);
    for (uint32_t at = root;;) {
      Node& node = nodes_[at];
      if (node.next == first_[at + 1]) {
        if (at == root) return absl::OkStatus();
        at = node.parent;
        nodes_[at].lowest = std::min(nodes_[at].lowest, node.lowest);
      } else if (const uint32_t other = neighbours_[node.next++]; IsVisited(other)) {
        node.lowest = std::min(node.lowest, nodes_[other].order);
      } else {
        Visit(other, at);
        at = other;
        if (visits_ % kNodesACheckpoint == 0)
          GR_TRY(Checkpoint("cuts", visits_, std::ssize(nodes_)));
      }
    }
  }

  bool IsVisited(uint32_t node) const { return nodes_[node].order != 0; }
  uint32_t Parent(uint32_t node) const { return nodes_[node].parent; }
  // Whether only its parent joins `node` and its descendants to the rest.
  bool HangsByParent(uint32_t node) const {
    return nodes_[node].lowest >= nodes_[Parent(node)].order;
  }

 private:
  struct Node {
    uint32_t order = 0;   // Of its visit, from 1.
    uint32_t lowest = 0;  // The least order among the neighbours of it and of its descendants.
    uint32_t parent = 0;
    uint32_t next = 0;  // The place of the next neighbour to try.
  };

  void Visit(uint32_t node, uint32_t parent) {
    ++visits_;
    nodes_[node] = {.order = visits_, .lowest = visits_, .parent = parent, .next = first_[node]};
  }

  std::vector<Node> nodes_;
  std::vector<uint32_t> first_;  // Node n's neighbours are from first_[n] to before first_[n + 1].
  std::vector<uint32_t> neighbours_;
  uint32_t visits_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<uint32_t>> Articulations(size_t node_count,
                                                    std::span<const Link> links) {
  DepthFirstForest forest(node_count, links);
  // How many parts each node's removal leaves: one above it, and one for each child that hangs by
  // it.
  std::vector<uint32_t> parts(node_count);
  for (uint32_t node = 0; node < node_count; ++node) {
    if (!forest.IsVisited(node)) {
      GR_TRY(forest.Grow(node));
      continue;
    }
    ++parts[node];
    if (forest.HangsByParent(node)) ++parts[forest.Parent(node)];
  }
  std::vector<uint32_t> found;
  for (uint32_t node = 0; node < node_count; ++node) {
    if (parts[node] >= 2) found.push_back(node);
  }
  return found;
}

absl::StatusOr<std::vector<uint32_t>> ArticulationsBetween(size_t node_count,
                                                           std::span<const Link> links, Link ends) {
  DepthFirstForest forest(node_count, links);
  GR_TRY(forest.Grow(ends.a));
  std::vector<uint32_t> found;
  for (uint32_t node = ends.b; forest.IsVisited(node) && forest.Parent(node) != ends.a;
       node = forest.Parent(node)) {
    if (forest.HangsByParent(node)) found.push_back(forest.Parent(node));
  }
  assert(forest.IsVisited(ends.b));
  return found;
}

}  // namespace gridreach

#include "paths/graph/pockets.h"

#include <algorithm>
#include <vector>

namespace gridreach {

// By depth-first search: a subtree is a pocket if no edge from it passes above its parent.
void FindPockets(std::span<const Edge> edges, std::span<const ChainId> edges_up,
                 std::span<Node> nodes, Core::Summary& summary) {
  struct Visit {
    NodeId id;
    ChainId next_down;
    uint32_t next_up;
    uint32_t lowest_reached;
  };
  std::vector<Visit> stack;
  std::vector<NodeId> unassigned;
  stack.reserve(nodes.size());
  unassigned.reserve(nodes.size());
  uint32_t visited = 0;
  const auto enter = [&](NodeId id) {
    nodes[id].order = ++visited;
    stack.push_back({id, nodes[id].first_down, nodes[id].first_up, visited});
    unassigned.push_back(id);
  };
  const auto next_neighbour = [&](Visit& visit) {
    if (visit.next_up < nodes[visit.id + 1].first_up) return edges[edges_up[visit.next_up++]].upper;
    return visit.next_down < nodes[visit.id + 1].first_down ? edges[visit.next_down++].lower
                                                            : kNoId;
  };
  const auto leave = [&] {
    const uint32_t order = nodes[stack.back().id].order;
    const uint32_t lowest = stack.back().lowest_reached;
    stack.pop_back();
    if (!stack.empty() && lowest < nodes[stack.back().id].order) {
      stack.back().lowest_reached = std::min(stack.back().lowest_reached, lowest);
      return;
    }
    for (; !unassigned.empty() && nodes[unassigned.back()].order >= order; unassigned.pop_back()) {
      nodes[unassigned.back()].pocket_begin = order;
      nodes[unassigned.back()].pocket_size = visited + 1 - order;
    }
  };

  for (NodeId root = 0; root + 1 < nodes.size(); ++root) {
    if (nodes[root].order != 0) continue;
    for (enter(root); !stack.empty();) {
      Visit& visit = stack.back();
      if (const NodeId next = next_neighbour(visit); next == kNoId) {
        leave();
      } else if (nodes[next].order == 0) {
        enter(next);
      } else {
        visit.lowest_reached = std::min(visit.lowest_reached, nodes[next].order);
      }
    }
    if (nodes[root].pocket_size > summary.nodes_in_largest) {
      summary.first_of_largest = root;
      summary.nodes_in_largest = nodes[root].pocket_size;
    }
  }
}

}  // namespace gridreach

#include "paths/graph/pockets.h"

#include <algorithm>
#include <vector>

#include "base/buffer.h"

namespace gridreach {
namespace {

// The search wanders over the whole core, so it gets a copy that is small enough to stay in cache.
struct Sketch {
  struct Place {
    uint32_t first;  // In `neighbours`. Its list ends where the next one's starts.
    uint32_t order;  // 0 until it is visited.
    uint32_t pocket_begin;
    uint32_t pocket_size;
  };

  Sketch(std::span<const Edge> edges, std::span<const ChainId> edges_up,
         std::span<const Node> nodes)
      : places(nodes.size()), neighbours(2 * edges.size()) {
    uint32_t count = 0;
    for (NodeId id = 0; id + 1 < nodes.size(); ++id) {
      places[id] = {.first = count};
      for (uint32_t i = nodes[id].first_up; i < nodes[id + 1].first_up; ++i) {
        neighbours[count++] = edges[edges_up[i]].upper;
      }
      for (ChainId i = nodes[id].first_down; i < nodes[id + 1].first_down; ++i) {
        neighbours[count++] = edges[i].lower;
      }
    }
    places.back() = {.first = count};
  }

  Buffer<Place> places;
  Buffer<NodeId> neighbours;
};

}  // namespace

// By depth-first search: a subtree is a pocket if no edge from it passes above its parent.
void FindPockets(std::span<const Edge> edges, std::span<const ChainId> edges_up,
                 std::span<Node> nodes, Core::Summary& summary) {
  struct Visit {
    uint32_t next;  // In `neighbours`.
    uint32_t end;
    uint32_t order;
    uint32_t lowest_reached;
  };
  Sketch sketch(edges, edges_up, nodes);
  const std::span places(sketch.places);
  std::vector<Visit> stack;
  std::vector<NodeId> unassigned;
  ReserveBig(stack, nodes.size());
  ReserveBig(unassigned, nodes.size());
  uint32_t visited = 0;
  const auto enter = [&](NodeId id) {
    places[id].order = ++visited;
    stack.push_back({places[id].first, places[id + 1].first, visited, visited});
    unassigned.push_back(id);
  };
  const auto leave = [&] {
    const Visit left = stack.back();
    stack.pop_back();
    if (!stack.empty() && left.lowest_reached < stack.back().order) {
      stack.back().lowest_reached = std::min(stack.back().lowest_reached, left.lowest_reached);
      return;
    }
    for (; !unassigned.empty() && places[unassigned.back()].order >= left.order;
         unassigned.pop_back()) {
      places[unassigned.back()].pocket_begin = left.order;
      places[unassigned.back()].pocket_size = visited + 1 - left.order;
    }
  };

  for (NodeId root = 0; root + 1 < nodes.size(); ++root) {
    if (places[root].order != 0) continue;
    for (enter(root); !stack.empty();) {
      Visit& visit = stack.back();
      if (visit.next == visit.end) {
        leave();
      } else if (const NodeId next = sketch.neighbours[visit.next++]; places[next].order == 0) {
        enter(next);
      } else {
        visit.lowest_reached = std::min(visit.lowest_reached, places[next].order);
      }
    }
    if (places[root].pocket_size > summary.nodes_in_largest) {
      summary.first_of_largest = root;
      summary.nodes_in_largest = places[root].pocket_size;
    }
  }
  for (NodeId id = 0; id < nodes.size(); ++id) {
    nodes[id].order = places[id].order;
    nodes[id].pocket_begin = places[id].pocket_begin;
    nodes[id].pocket_size = places[id].pocket_size;
  }
}

}  // namespace gridreach

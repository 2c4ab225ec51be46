// One search of a road graph, from a node to any number of others.
#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "gridreach/model.h"
#include "roads/node_names.h"

namespace gridreach {

struct Arc {
  double weight;
};
using Arcs = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                boost::no_property, NodeId, uint32_t>;

// Scratch space for one thread. After the first, a search costs what it explores.
class RouteSearch {
 public:
  // Searches from `root` until every target is settled, by kBfs or kDijkstra.
  absl::Status Run(const Arcs& arcs, NodeId root, std::span<const NodeId> targets, Method method);

  // For a target of the last run.
  bool Reached(NodeId node) const { return colours_[node] != kUnseen; }
  // The last arc of the shortest route to a target that was reached, or to a node on that route
  // other than the root.
  Arcs::edge_descriptor WayIn(NodeId node) const { return nodes_[node].way_in; }

 private:
  static constexpr uint8_t kUnseen = 0;
  struct Node {
    double distance;
    Arcs::edge_descriptor way_in;
  };
  struct Colours;
  template <typename Queue>
  class Frontier;

  std::vector<Node> nodes_;
  std::vector<uint8_t> colours_;
  std::vector<NodeId> seen_;  // The nodes whose colour is not kUnseen.
};

}  // namespace gridreach

// A weighted graph, and nothing about how it is searched. The rest of this folder asks it
// questions:
//
//   search.h     Needs no preparation, and works on any graph that can list a node's arcs.
//   landmarks.h  A few floods give that search a better estimate.
//   hubs.h       Far more preparation leaves no search at all.

#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "base/cpu.h"

namespace gridreach::network {

using NodeId = uint32_t;  // From 0.
inline constexpr NodeId kNoNode = UINT32_MAX;

// The length of a way that does not exist.
inline constexpr double kNoWay = std::numeric_limits<double>::infinity();

// The weight is finite, and 0 or more.
struct Arc {
  NodeId tail;
  NodeId head;
  double weight;
};

// A node where a way may start or end, and what it costs to do so: 0 or more.
struct Terminal {
  NodeId node = 0;
  double cost = 0;
};

// The best of the ways from some seeds to some targets.
struct Best {
  double length = kNoWay;  // With the costs of both its terminals.
  uint32_t seed = 0;       // Their places in the lists that were given.
  uint32_t target = 0;

  bool found() const { return length != kNoWay; }
};

enum class Direction : bool { kOneWay, kTwoWay };

// Immutable, cheap to copy, and safe to share between threads. An arc takes 12 bytes.
class Graph {
 public:
  // Arcs may repeat and loop. With kTwoWay, each also stands for its reverse. O(nodes + arcs).
  Graph(size_t node_count, std::vector<Arc> arcs, Direction direction);

  size_t node_count() const { return num_vertices(*rows_); }
  size_t arc_count() const { return num_edges(*rows_); }
  bool is_two_way() const { return direction_ == Direction::kTwoWay; }

  // Calls visit(head, weight), in order of head.
  template <typename Visit>
  void ForEachArc(NodeId tail, const Visit& visit) const {
    const Rows& rows = *rows_;
    for (auto [arc, end] = out_edges(tail, rows); arc != end; ++arc) {
      visit(target(*arc, rows), rows[*arc].value);
    }
  }

  // Starts to fetch what ForEachArc will read. Calls visit(head) for the first few arcs.
  template <typename Visit>
  void FetchArcs(NodeId tail, const Visit& visit) const {
    constexpr int kMostFetched = 4;
    const Rows& rows = *rows_;
    auto [arc, end] = out_edges(tail, rows);
    for (int i = 0; i < kMostFetched && arc != end; ++i, ++arc) {
      Prefetch(&rows[*arc]);
      visit(target(*arc, rows));
    }
  }

  // That of the lightest arc between them, or kNoWay. O(log arcs).
  double Weight(NodeId tail, NodeId head) const;

  // With every arc turned round. O(1) if it is two-way.
  Graph Reversed() const;

 private:
  struct ArcWeight {
    double value;
  };
  using Rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, ArcWeight,
                                                  boost::no_property, NodeId, uint32_t>;

  std::shared_ptr<const Rows> rows_;
  Direction direction_;
};

}  // namespace gridreach::network

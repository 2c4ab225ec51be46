#include "network/graph.h"

#include <algorithm>
#include <boost/iterator/transform_iterator.hpp>
#include <utility>

#include "reach/groups.h"

namespace gridreach::network {

Graph::Graph(size_t node_count, std::vector<Arc> arcs, Direction direction)
    : direction_(direction) {
  // Boost groups them by tail, and keeps their order within each group.
  const Groups<Arc> by_head(node_count, [&](const auto& add) {
    for (const Arc& arc : arcs) {
      add(arc.head, arc);
      if (is_two_way()) add(arc.tail, {arc.head, arc.tail, arc.weight});
    }
  });
  arcs = std::vector<Arc>();
  const auto ends_of = [](const Arc& arc) { return std::pair(arc.tail, arc.head); };
  const auto weight_of = [](const Arc& arc) { return ArcWeight{arc.weight}; };
  const Arc* const first = by_head.items().data();
  rows_ = std::make_shared<const Rows>(
      boost::edges_are_unsorted_multi_pass, boost::make_transform_iterator(first, ends_of),
      boost::make_transform_iterator(first + by_head.items().size(), ends_of),
      boost::make_transform_iterator(first, weight_of), static_cast<NodeId>(node_count));
}

double Graph::Weight(NodeId tail, NodeId head) const {
  const auto [first, end] = adjacent_vertices(tail, *rows_);
  auto place = std::lower_bound(first, end, head);
  double least = kNoWay;
  for (auto arc = out_edges(tail, *rows_).first + (place - first); place != end && *place == head;
       ++place, ++arc) {
    least = std::min(least, (*rows_)[*arc].value);
  }
  return least;
}

Graph Graph::Reversed() const {
  if (is_two_way()) return *this;
  std::vector<Arc> arcs;
  arcs.reserve(arc_count());
  for (NodeId tail = 0; tail < node_count(); ++tail) {
    ForEachArc(tail, [&](NodeId head, double weight) { arcs.push_back({head, tail, weight}); });
  }
  return {node_count(), std::move(arcs), Direction::kOneWay};
}

}  // namespace gridreach::network

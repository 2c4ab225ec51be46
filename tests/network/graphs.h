// Random graphs, and their distances by the slow and obvious way.

#pragma once

#include <set>

#include "network/graph.h"
#include "support/scenes.h"

namespace gridreach::network {

// Weights and costs are halves, so that every sum is exact. Many are 0, and many ways tie.
class RandomGraph {
 public:
  explicit RandomGraph(Dice& dice)
      : dice_(dice),
        size_(dice.Between(1, 40)),
        weights_(size_, std::vector<double>(size_, kNoWay)),
        graph_(Draw()),
        distances_(weights_) {
    for (int via = 0; via < size_; ++via) {
      distances_[via][via] = 0;
      for (std::vector<double>& row : distances_) {
        for (int to = 0; to < size_; ++to)
          row[to] = std::min(row[to], row[via] + distances_[via][to]);
      }
    }
  }

  const Graph& graph() const { return graph_; }
  double Weight(NodeId tail, NodeId head) const { return weights_[tail][head]; }

  // There may be none, or several on one node.
  std::vector<Terminal> Terminals() {
    std::vector<Terminal> terminals(dice_.Between(0, 4));
    for (Terminal& terminal : terminals) terminal = {AnyNode(), AnyWeight()};
    return terminals;
  }

  double Shortest(std::span<const Terminal> seeds, std::span<const Terminal> targets) const {
    double least = kNoWay;
    for (const Terminal& seed : seeds) {
      for (const Terminal& target : targets) {
        least = std::min(least, seed.cost + distances_[seed.node][target.node] + target.cost);
      }
    }
    return least;
  }

  // Whether `way` joins the two terminals that `best` names, at its length.
  void CheckWay(const Best& best, std::span<const NodeId> way, std::span<const Terminal> seeds,
                std::span<const Terminal> targets) const {
    ASSERT_LT(best.seed, seeds.size());
    ASSERT_LT(best.target, targets.size());
    ASSERT_FALSE(way.empty());
    ASSERT_EQ(way.front(), seeds[best.seed].node);
    ASSERT_EQ(way.back(), targets[best.target].node);
    double length = seeds[best.seed].cost + targets[best.target].cost;
    for (size_t i = 1; i < way.size(); ++i) length += Weight(way[i - 1], way[i]);
    ASSERT_EQ(length, best.length);
    ASSERT_EQ(std::set(way.begin(), way.end()).size(), way.size());
  }

 private:
  NodeId AnyNode() { return dice_.Between(0, size_ - 1); }
  double AnyWeight() { return dice_.OneIn(5) ? 0 : dice_.Between(1, 20) / 2.0; }

  Graph Draw() {
    const bool two_way = dice_.OneIn(2);
    std::vector<Arc> arcs(dice_.Between(0, 3 * size_));
    for (Arc& arc : arcs) {
      arc = {AnyNode(), AnyNode(), AnyWeight()};
      double& weight = weights_[arc.tail][arc.head];
      weight = std::min(weight, arc.weight);
      if (two_way) weights_[arc.head][arc.tail] = weight;
    }
    return {weights_.size(), arcs, two_way ? Direction::kTwoWay : Direction::kOneWay};
  }

  Dice& dice_;
  int size_;
  std::vector<std::vector<double>> weights_;
  Graph graph_;
  std::vector<std::vector<double>> distances_;
};

// A square of streets with random lengths.
inline Graph Streets(NodeId side, Dice& dice) {
  std::vector<Arc> arcs;
  for (NodeId node = 0; node < side * side; ++node) {
    if (node % side > 0) arcs.push_back({node, node - 1, 1.0 * dice.Between(1, 9)});
    if (node >= side) arcs.push_back({node, node - side, 1.0 * dice.Between(1, 9)});
  }
  return {size_t{side} * side, arcs, Direction::kTwoWay};
}

}  // namespace gridreach::network

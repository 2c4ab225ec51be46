// Estimates for A*, from landmarks and the triangle inequality (ALT, by Goldberg and Harrelson).
//
// In a two-way graph, the way from a node v to the target t is no shorter than the difference
// between their distances from a landmark.

#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/array.h"
#include "base/blocks.h"
#include "network/graph.h"

namespace gridreach::network {

// Immutable, cheap to copy, and safe to share between threads.
class Landmarks {
 public:
  static constexpr size_t kCount = 16;
  // One node's distances. As floats they fill just a cache line.
  using Row = std::array<float, kCount>;
  // A bound gives up this share of each length in it, which outweighs the rounding of floats.
  static constexpr double kSlack = 0x1p-21;

  // For Search::Find. The landmarks must outlive it.
  struct Estimate {
    double operator()(NodeId node) const {
      const Row& own = rows[node];
      // Where a landmark is cut off from both ends, its bound is not a number. std::max then keeps
      // its first argument. There are several maxima, so that no step waits for the last.
      std::array<float, 4> most{};
      for (size_t i = 0; i < kCount; ++i) {
        most[i % 4] = std::max(most[i % 4], least_to_goal[i] - own[i]);
        most[i % 4] = std::max(most[i % 4], own[i] - most_to_goal[i]);
      }
      return std::max(std::max(most[0], most[1]), std::max(most[2], most[3])) * (1 - kSlack);
    }

    const Row* rows;
    // Each is that of the target which gives the weakest bound, allowing for its cost.
    Row least_to_goal;
    Row most_to_goal;
  };

  // The estimate between two nodes that a search has without landmarks.
  using Rival = absl::FunctionRef<double(NodeId a, NodeId b)>;

  // Spreads landmarks over the largest part of a two-way graph, each as far as can be from the
  // others. It takes about kCount floods and a Row for each node, and no way may be over 10^37
  // long. Up to two threads work, and their number does not change the outcome. It gives nothing if
  // the first flood shows that they could hardly beat the rival.
  static absl::StatusOr<std::optional<Landmarks>> Build(const Graph& graph, Rival rival,
                                                        int threads = 1);

  // These landmarks must outlive the writer.
  void Save(BlockWriter& blocks) const { blocks.Add(rows_); }
  // Nothing unless the blocks are safe to ask about `node_count` nodes.
  static std::optional<Landmarks> Load(BlockReader& blocks, size_t node_count);

  Estimate Toward(std::span<const Terminal> targets) const;

 private:
  explicit Landmarks(Array<Row> rows) : rows_(std::move(rows)) {}

  Array<Row> rows_;  // By node.
};

}  // namespace gridreach::network

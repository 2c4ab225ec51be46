// Estimates for A*, from landmarks and the triangle inequality (ALT, by Goldberg and Harrelson).
//
// No way from a landmark L to the target t is shorter than the best, so the way on from a node v is
// at least d(L, t) - d(L, v). Likewise it is at least d(v, L) - d(t, L).

#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "base/array.h"
#include "base/blocks.h"
#include "network/graph.h"

namespace gridreach::network {

// Immutable, cheap to copy, and safe to share between threads.
class Landmarks {
 public:
  static constexpr size_t kCount = 16;
  using Row = std::array<double, kCount>;  // One node's distances.

  // For Search::Find. It may be too high by the rounding of a sum. The landmarks must outlive it.
  struct Estimate {
    double operator()(NodeId node) const {
      const Row& from = from_landmarks[node];
      const Row& to = to_landmarks[node];
      // Where a landmark is cut off from both ends, its bound is not a number. std::max then keeps
      // its first argument. There are several maxima, so that no step waits for the last.
      std::array<double, 4> most{};
      for (size_t i = 0; i < kCount; ++i) {
        most[i % 4] = std::max(most[i % 4], landmark_to_goal[i] - from[i]);
        most[i % 4] = std::max(most[i % 4], to[i] - goal_to_landmark[i]);
      }
      return std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
    }

    const Row* from_landmarks;
    const Row* to_landmarks;
    // Each is that of the target which gives the weakest bound, allowing for its cost.
    Row landmark_to_goal;
    Row goal_to_landmark;
  };

  // Spreads landmarks over the graph's largest part, each as far as can be from the others. It
  // takes about kCount floods of the graph and a Row for each node; twice that if it is one-way.
  // Up to two threads work, and their number does not change the outcome.
  static absl::StatusOr<Landmarks> Build(const Graph& graph, int threads = 1);

  // These landmarks must outlive the writer.
  void Save(BlockWriter& blocks) const;
  // Nothing unless the blocks are safe to ask about `node_count` nodes.
  static std::optional<Landmarks> Load(BlockReader& blocks, size_t node_count);

  Estimate Toward(std::span<const Terminal> targets) const;

 private:
  // By node. In a two-way graph they are one array.
  Array<Row> from_landmarks_;
  Array<Row> to_landmarks_;
};

}  // namespace gridreach::network

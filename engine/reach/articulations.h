// The nodes whose removal disconnects a graph, by Hopcroft and Tarjan's search. O(nodes + edges).

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"

namespace gridreach {

// Joins two different nodes, both ways. Edges may repeat.
struct Link {
  uint32_t a = 0;
  uint32_t b = 0;
};

// Those that split their component, in ascending order.
absl::StatusOr<std::vector<uint32_t>> Articulations(size_t node_count, std::span<const Link> links);

// Those other than the two `ends` that lie on every way between them. The ends must be connected.
absl::StatusOr<std::vector<uint32_t>> ArticulationsBetween(size_t node_count,
                                                           std::span<const Link> links, Link ends);

}  // namespace gridreach

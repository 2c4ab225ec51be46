// Finds what hangs from the rest of a graph by one node, by Hopcroft and Tarjan's search.

#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "reach/groups.h"

namespace gridreach {

// A node of a depth-first forest. Its *place* is its turn in the search, so its subtree is the
// `size` places from its own.
struct DepthFirstVisit {
  uint32_t node;
  uint32_t parent;  // A place. That of a root is its own.
  uint32_t size;
  bool hangs;  // Only the parent joins the subtree to the rest. This holds for a root too.
};

// Every node, by place. The first tree grows from `first_root`. O(nodes + edges).
absl::StatusOr<Buffer<DepthFirstVisit>> SearchDepthFirst(const Groups<uint32_t>& neighbours,
                                                         uint32_t first_root, const char* stage);

}  // namespace gridreach

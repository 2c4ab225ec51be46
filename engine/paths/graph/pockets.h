#pragma once

#include <span>

#include "paths/graph/core.h"

namespace gridreach {

// Sets each node's order and pocket, and what the summary says of the largest region.
void FindPockets(std::span<const Edge> edges, std::span<const ChainId> edges_up,
                 std::span<Node> nodes, Core::Summary& summary);

}  // namespace gridreach

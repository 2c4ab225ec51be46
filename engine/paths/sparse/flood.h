#pragma once

#include <memory>
#include <span>

#include "paths/graph/core.h"
#include "paths/search.h"

namespace gridreach {

// As Searcher::Flood, for an index with no terrain: on `core`, which is its own, or on its patches.
absl::StatusOr<std::unique_ptr<const Distances>> FloodPlainMap(const IndexData& index,
                                                               const Core& core,
                                                               std::span<const Point> sources,
                                                               double limit, int64_t max_bytes);

}  // namespace gridreach

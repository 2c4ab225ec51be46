#pragma once

#include <memory>
#include <span>

#include "paths/graph/core.h"
#include "paths/search.h"

namespace gridreach {

// As Searcher::Flood, on `core`, which is that of `index`.
absl::StatusOr<std::unique_ptr<const Distances>> FloodCore(const IndexData& index, const Core& core,
                                                           std::span<const Point> sources,
                                                           double limit, int64_t max_bytes);

}  // namespace gridreach

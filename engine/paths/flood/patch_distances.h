#pragma once

#include <memory>
#include <span>

#include "paths/search.h"

namespace gridreach {

// As Searcher::Flood, over the patches of `index`, which has no raster of costs. Without zones or
// starts, the lengths are exact.
absl::StatusOr<std::unique_ptr<const Distances>> FloodPatches(const IndexData& index,
                                                              const Sources& sources,
                                                              Direction direction, double limit,
                                                              int64_t max_bytes);

}  // namespace gridreach

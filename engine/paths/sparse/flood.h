#pragma once

#include <memory>
#include <span>

#include "paths/search.h"

namespace gridreach {

// As Searcher::Flood, for an index with no terrain: on its core, or on its patches.
absl::StatusOr<std::unique_ptr<const Distances>> FloodPlainMap(const IndexData& index,
                                                               const Sources& sources, double limit,
                                                               int64_t max_bytes);

}  // namespace gridreach

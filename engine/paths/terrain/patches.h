// The sparse method on a map with zones.
#pragma once

#include <cstdint>
#include <memory>

#include "paths/search.h"

namespace gridreach {

// The index must have no raster of costs. Its patches are built on the first search.
std::unique_ptr<Searcher> MakePatchSearcher(const IndexData& index, int64_t max_bytes);

}  // namespace gridreach

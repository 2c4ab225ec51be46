// The sparse method, on maps without terrain.

#pragma once

#include <cstdint>
#include <memory>

#include "paths/graph/core.h"
#include "paths/search.h"

namespace gridreach {

// The core of the whole map.
struct MapCore {
  Core core;

  static absl::StatusOr<MapCore> Build(const IndexData& index);
};

std::unique_ptr<Searcher> MakeSparseSearcher(const IndexData& index, Manner manner,
                                             int64_t max_bytes);

}  // namespace gridreach

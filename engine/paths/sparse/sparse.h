// The sparse method, on maps without terrain.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/blocks.h"
#include "paths/graph/core.h"
#include "paths/search.h"

namespace gridreach {

// In an index's cache, the section of its file that holds a T, if it had one. A short path needs
// none, so each is checked only when it is first used.
template <typename T>
struct Saved {
  std::optional<BlockReader> blocks;

  static absl::StatusOr<Saved> Build(const IndexData& /*index*/) { return Saved{}; }
};

// The core of the whole map.
struct MapCore {
  Core core;

  static absl::StatusOr<MapCore> Build(const IndexData& index);
};

std::unique_ptr<Searcher> MakeSparseSearcher(const IndexData& index, Manner manner,
                                             int64_t max_bytes);

}  // namespace gridreach

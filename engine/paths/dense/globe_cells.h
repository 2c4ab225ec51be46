// The dense method on the globe, where a step's length depends on its latitude.

#pragma once

#include <memory>

#include "paths/search.h"

namespace gridreach {

// For a rule that has steps, on at most kMaxGlobeCells cells. No leg of a path spans half a turn.
absl::StatusOr<std::unique_ptr<Searcher>> MakeGlobeCellSearcher(const IndexData& index,
                                                                int64_t max_bytes);

}  // namespace gridreach

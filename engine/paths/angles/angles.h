// The sparse method under Diagonal::kAny.

#pragma once

#include <cstdint>
#include <memory>

#include "base/blocks.h"
#include "paths/search.h"

namespace gridreach {

struct Guides;

// The corners are found on the first search.
std::unique_ptr<Searcher> MakeAngleSearcher(const IndexData& index, int64_t max_bytes);

// Makes the guides that many searches would repay, and adds them to `blocks`, which must not
// outlive the index.
absl::Status SaveGuides(const IndexData& index, BlockWriter& blocks);

}  // namespace gridreach

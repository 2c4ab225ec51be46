// Edits that make a new Index, which is quicker than the trees when they are big.

#pragma once

#include <span>

#include "gridreach/index.h"

namespace gridreach {

// The rectangles must be inside the bounds.
absl::StatusOr<Index> RebuildBlocked(const Index& index, std::span<const Rect> rects);
absl::StatusOr<Index> RebuildCleared(const Index& index, std::span<const Rect> rects);
absl::StatusOr<Index> RebuildFor(const Index& index, const Model& model, const Legend& legend);

}  // namespace gridreach

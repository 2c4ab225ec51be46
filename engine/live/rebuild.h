// An edit that makes a new Index, which is quicker than the trees when it is big.

#pragma once

#include "gridreach/index.h"
#include "live/groups.h"

namespace gridreach {

// The obstacles of `index` after `edit`, with this model and legend.
absl::StatusOr<Index> Rebuild(const Index& index, const CellEdit& edit, const Model& model,
                              const Legend& legend);

}  // namespace gridreach

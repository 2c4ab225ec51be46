// The section of a .gri file that says what belongs to each group.

#pragma once

#include "absl/status/status.h"
#include "gridreach/legend.h"
#include "store/sections.h"

namespace gridreach {

inline constexpr SectionKind kGroups = {{'G', 'R', 'P', 'S'}, 1, 0};

// Adds the section, if the legend has groups.
void WriteGroups(const Legend& legend, SectionWriter& file);
// `legend` must have its zones already.
absl::Status ReadGroups(BlockReader& blocks, const Rect& bounds, Legend& legend);

}  // namespace gridreach

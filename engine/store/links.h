// The sections of a .gri for links and for floors.

#pragma once

#include "gridreach/legend.h"
#include "store/sections.h"

namespace gridreach {

inline constexpr SectionKind kLinks = {{'L', 'I', 'N', 'K'}, 1, 0};
inline constexpr SectionKind kFloors = {{'F', 'L', 'O', 'R'}, 1, 0};

// Each adds its section, if the legend has any.
void WriteLinks(const Legend& legend, SectionWriter& file);
void WriteFloors(const Legend& legend, SectionWriter& file);

// They leave the rest of the checks to CheckLegend. Floors need the legend's frame.
absl::Status ReadLinks(BlockReader& blocks, Legend& legend);
absl::Status ReadFloors(BlockReader& blocks, Legend& legend);

}  // namespace gridreach

// The part of a .gri file that is the map. Every later release must go on reading each version.

#pragma once

#include "reach/index_data.h"
#include "store/sections.h"

namespace gridreach {

void WriteSource(const IndexSource& source, SectionWriter& file);
absl::StatusOr<IndexSource> ReadSource(SectionReader& file);
absl::StatusOr<IndexSource> ReadVersion1(const Array<char>& file);

void WriteObstacles(const Obstacles& obstacles, BlockWriter& blocks);
absl::StatusOr<Obstacles> ReadObstacles(BlockReader& blocks, const Rect& bounds);

}  // namespace gridreach

// The writers that io.h does not declare. save_map.cc chooses among those of maps.

#pragma once

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "gridreach/files.h"
#include "gridreach/map.h"
#include "gridreach/units.h"

namespace gridreach {

absl::Status SendMovingAi(const Map& map, ByteSink sink);
absl::Status SendMaskPng(const Map& map, ByteSink sink);
absl::Status SendMaskNpy(const Map& map, ByteSink sink);

// As SaveQueries, with the columns for floors if the units have them.
absl::Status SaveQueryTable(std::span<const Query> queries, const Units& units,
                            const std::string& path, Files& files);

// Whether the legend has nothing that changes answers, and so would be missed in a file of
// obstacles.
inline bool HasOnlyObstacles(const Legend& legend) {
  return !legend.has_terrain() && !legend.frame && !legend.links && !legend.floors;
}

// Refuses a window that is empty, or has too many cells to write one by one.
absl::Status CheckWrittenSize(const Rect& window);

// Cuts `window` into parts of at most `most_cells`, in the order of its cells: bands of whole rows,
// or pieces of one row.
absl::Status ForEachPart(const Rect& window, int64_t most_cells,
                         absl::FunctionRef<absl::Status(const Rect&)> visit);

// Gives each row from the lowest y, as 1 for an obstacle and 0 for a free cell.
absl::Status ForEachMaskRow(const Map& map,
                            absl::FunctionRef<absl::Status(std::span<const uint8_t>)> visit);

}  // namespace gridreach

#pragma once

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "gridreach/legend.h"
#include "live/groups.h"

namespace gridreach {

// The edit that LiveIndex::SetTiles makes on a map with these bounds and legend.
absl::StatusOr<CellEdit> EditOfChunk(std::span<const uint8_t> blocked, int64_t width,
                                     int64_t height, Point origin, const Rect& bounds,
                                     const Legend& legend);

}  // namespace gridreach

#pragma once

#include <span>

#include "compress/compress.h"

namespace gridreach {

// As Compress, for obstacles in order of y1, then x1. It never looks at a room that does not
// change, so it is O((obstacles + rooms) log obstacles) whatever their shapes.
absl::StatusOr<RoomGraph> SweepRooms(const Rect& bounds, std::span<const Rect> obstacles,
                                     Diagonal diagonal, int64_t max_rooms);

}  // namespace gridreach

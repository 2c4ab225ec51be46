// The compression stage on threads: each takes a band of rows, and then the seams are joined.

#pragma once

#include <vector>

#include "compress/compress.h"

namespace gridreach {

// Gives what Compress does, for obstacles in order of y1, then x1.
absl::StatusOr<RoomGraph> CompressInBands(const Rect& bounds, std::vector<Rect> obstacles,
                                          Diagonal diagonal, int64_t max_rooms, int threads);

}  // namespace gridreach

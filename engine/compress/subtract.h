#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "map/obstacles.h"

namespace gridreach {

// What `obstacles` block, less `rects`, which are inside the map's bounds. An obstacle that none of
// them touches stays as it is.
absl::StatusOr<Obstacles> Subtract(const Obstacles& obstacles, std::span<const Rect> rects,
                                   int64_t max_rooms, int threads);

}  // namespace gridreach

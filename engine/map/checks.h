// What makes a map or a model valid.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "gridreach/map.h"
#include "gridreach/model.h"

namespace gridreach {

absl::Status CheckBounds(const Rect& bounds);
absl::Status CheckObstacleCount(int64_t count);
absl::Status CheckLegend(const Rect& bounds, const Legend& legend);
absl::Status CheckModel(const Model& model);
// Whether `bounds` is small enough to have a cost for every cell.
absl::Status CheckTerrainSize(const Rect& bounds);

// Rect::OfSize for numbers that may be out of range.
absl::StatusOr<Rect> BoundsOfSize(int64_t width, int64_t height);

// Whether an array of `size` items has exactly one for each cell of `window`.
absl::Status CheckWindow(const Rect& window, size_t size);

// As users type them: "3,4" and "0,0,9,9".
std::string ToString(Point point);
std::string ToString(const Rect& rect);

}  // namespace gridreach

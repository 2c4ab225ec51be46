// Growing obstacles by a disc on the globe, where a disc spans more columns nearer to a pole.

#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "map/globe.h"

namespace gridreach {

// The cells within `radius` of an obstacle's cell, or of one that is just outside the map.
// `obstacles` are in order of y1. Each costs its rows, and the radius twice.
absl::StatusOr<std::vector<Rect>> GrowOnGlobe(const Globe& globe, std::vector<Rect> obstacles,
                                              double radius);

}  // namespace gridreach

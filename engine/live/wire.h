#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/legend.h"
#include "gridreach/model.h"
#include "gridreach/path.h"

namespace gridreach {

// The cells that are within `spacing` of a path in x and y, and on its floors, as rectangles. No
// step that `rule` allows can cross them. Of a link that it takes, only the ends count.
absl::StatusOr<std::vector<Rect>> WireAlong(std::span<const Point> waypoints,
                                            std::span<const LinkTaken> links, int32_t spacing,
                                            const Rect& bounds, const Legend& legend,
                                            Diagonal rule);

}  // namespace gridreach

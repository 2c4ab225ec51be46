// Rasterizing for the readers of vector files, which know more than a Map does.

#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/shapes.h"

namespace gridreach {

inline constexpr Position kNoFarCorner = {HUGE_VAL, HUGE_VAL};

struct ShapeGrid {
  Rect bounds;
  std::optional<Frame> frame;
  // Where the data ends, on the grid's own plane. The last column and row may stick out beyond it,
  // and then only their parts inside it count.
  Position far_corner = kNoFarCorner;
};

absl::StatusOr<std::vector<Rect>> Rasterize(std::span<const Shape> shapes, const ShapeGrid& grid,
                                            Cover cover);

// The cells that are not wholly covered by the polygons, taken together.
absl::StatusOr<std::vector<Rect>> RasterizeOutside(std::span<const Polygon> polygons,
                                                   const ShapeGrid& grid);

}  // namespace gridreach

// From the shapes of a vector file, whatever its format, to cells.

#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "formats/readers.h"

namespace gridreach {

struct Features {
  Format format = Format::kGeoJson;
  std::string path;
  std::vector<Shape> shapes;  // Polygons and lines.
  std::vector<double> costs;  // One for each shape, if they are read as terrain.
  Crs crs;
  std::optional<Extent> box;  // If the file states one.
};

// Files round their numbers to a little beyond the limits.
inline bool CouldBeDegrees(Position p) {
  return std::abs(p.x) <= 360.001 && std::abs(p.y) <= 90.001;
}

// A line's points, or a polygon's outline.
const std::vector<Position>& PointsOf(const Shape& shape);

// The cells that the shapes block; or with `invert`, that they free.
absl::StatusOr<std::vector<Rect>> CellsOfShapes(std::vector<Shape> shapes, const ShapeGrid& grid,
                                                const ReadOptions& options);

// The first map is on the grid that the options ask for, and any other on the grid of `first`.
absl::StatusOr<DecodedMap> MapOfFeatures(Features features, const ReadOptions& options, Role role,
                                         const DecodedMap* first);

}  // namespace gridreach

// Polygons, lines and discs as obstacles.
//
//   gridreach::BlockShape(map, gridreach::Disc{.centre = {500, 500}, .radius = 80});
//
// Positions and lengths are in the map's units: those of its frame, and otherwise cells, with the
// centre of cell (x, y) at x, y. A shape's cost follows the rows that it spans, not its area.
// On the globe, edges are straight in longitude and latitude, and nothing has a width or a radius.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/frame.h"
#include "gridreach/map.h"

namespace gridreach {

// Which cells a polygon or a disc blocks. A line always blocks those that it touches, and so
// does a polygon with no area.
enum class Cover : uint8_t {
  // Every cell that it reaches into, however little. No step of any diagonal rule crosses it.
  kTouched,
  kCentre,  // The cells whose centres it holds, as GDAL does. Thin parts may leave gaps.
};

// From "touched" or "centre".
absl::StatusOr<Cover> ParseCoverRule(const std::string& name);

// A box in the world. On the globe it runs east from `low`, across 180° if need be.
struct Extent {
  Position low;
  Position high;
};

struct Polygon {
  // The outline, and then its holes. A ring may run either way, and need not repeat its first
  // point.
  std::vector<std::vector<Position>> rings;
};

// Everything within half of `width` of the legs between `points`.
struct Line {
  std::vector<Position> points;
  double width = 0;
};

struct Disc {
  Position centre;
  double radius = 0;
};

using Shape = std::variant<Polygon, Line, Disc>;

// The cells inside `bounds` that the shapes block, as rectangles, which may overlap.
absl::StatusOr<std::vector<Rect>> Rasterize(std::span<const Shape> shapes, const Rect& bounds,
                                            const std::optional<Frame>& frame = {},
                                            Cover cover = Cover::kTouched);

// After an error, the map is as it was.
absl::Status BlockShape(Map& map, const Shape& shape, Cover cover = Cover::kTouched);

}  // namespace gridreach

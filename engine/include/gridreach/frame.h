// Where a map's cells lie in the world.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"

namespace gridreach {

// A place in the world, in a frame's units: metres for ROS, and perhaps degrees for GeoJSON.
struct Position {
  double x = 0;
  double y = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

// On the globe, x is the longitude and y the latitude, in degrees. Longitudes count modulo 360, and
// a map that spans 360° wraps. A length of one cell is then an arc of one resolution.
enum class Surface : uint8_t { kPlane, kGlobe };

// Of lengths on the globe, which is a sphere with a radius of 6,371.0088 km.
enum class LengthUnit : uint8_t { kKilometre, kMetre, kNauticalMile, kMile };

// "plane" and "globe"; "km", "m", "nmi" and "mi".
const char* Name(Surface surface);
const char* Name(LengthUnit unit);
absl::StatusOr<Surface> ParseSurface(const std::string& name);
absl::StatusOr<LengthUnit> ParseLengthUnit(const std::string& name);

// Cell (0, 0) has its outer corner at `origin`, and the grid is turned about it by `yaw`.
struct Frame {
  double resolution = 1;  // A cell's side.
  Position origin;
  double yaw = 0;  // Radians, anticlockwise.
  Surface surface = Surface::kPlane;

  // Fails unless the resolution is from 1e-12 to 1e12, and the rest is finite. To give a map a
  // frame: map.legend().frame = Frame{.resolution = 0.05, .origin = {-10, -10}}.
  absl::Status Check() const;

  // What a length of one cell is: the resolution; or on the globe, that arc in `unit`.
  double CellSize(LengthUnit unit = LengthUnit::kKilometre) const;

  // To and from the grid's own plane, where cell (x, y) is the unit square from x, y.
  Position ToGrid(Position position) const;
  Position FromGrid(Position on_grid) const;

  // The cell that holds `position`. Fails if that is beyond the coordinate range.
  absl::StatusOr<Point> CellAt(Position position) const;
  // The cells that a box with these opposite corners reaches into: a far border that lies between
  // two cells takes no further one. Fails if the yaw turns the box so far that it is no rectangle
  // of cells, or if it crosses the longitude where a globe's columns start. On the globe, corners
  // that come east first, and are over 180° apart, mean the box across 180°.
  absl::StatusOr<Rect> RectAt(Position a, Position b) const;
  // The least rectangle that covers the same box, whatever the yaw.
  absl::StatusOr<Rect> CoverOf(Position a, Position b) const;
  // Rounded to a millionth of a cell or finer, so that 0.525 prints as 0.525. A longitude is
  // from -180 to 180.
  Position CentreOf(Point cell) const;

  friend bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace gridreach

#include "gridreach/frame.h"

#include <array>
#include <cmath>
#include <numbers>

#include "base/names.h"
#include "base/status.h"

namespace gridreach {
namespace {

constexpr std::array kSurfaces = {"plane", "globe"};
constexpr std::array kLengthUnits = {"km", "m", "nmi", "mi"};

// So that 0.3 at 0.1 a cell is on a border between cells, though the quotient is 2.999...
double SnappedToBorder(double cells, double tolerance) {
  const double whole = std::floor(cells + 0.5);
  return std::abs(cells - whole) < tolerance ? whole : cells;
}

// The cells that the box round `corners` reaches into. Its far borders take no further cell, unless
// it has no width or no height.
absl::StatusOr<Rect> CellsAround(const Frame& frame, std::initializer_list<Position> corners) {
  Point low = {kMaxCoordinate, kMaxCoordinate};
  Point high = {-kMaxCoordinate, -kMaxCoordinate};
  for (const Position corner : corners) {
    GR_ASSIGN(const Point cell, frame.CellAt(corner));
    const Position on_grid = frame.ToGrid(corner);
    low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
    high.x = std::max(high.x, on_grid.x == cell.x ? cell.x - 1 : cell.x);
    high.y = std::max(high.y, on_grid.y == cell.y ? cell.y - 1 : cell.y);
  }
  return Rect{low.x, low.y, std::max(low.x, high.x), std::max(low.y, high.y)};
}

// The same longitude, from the frame's first to before a turn after it.
double InFirstTurn(const Frame& frame, double longitude) {
  const double turns = (longitude - frame.origin.x + 1e-9 * frame.resolution) / 360;
  return longitude - 360 * std::floor(turns);
}

// A pole, and what is left of a row whose centre would be beyond it, belong to the row before.
absl::StatusOr<double> OffThePoles(const Frame& frame, Position position) {
  if (!(std::abs(position.y) <= 90)) {
    return Invalid("the point ", position.x, ",", position.y,
                   " is beyond a pole; on the globe, a point is longitude, latitude");
  }
  const double row = std::floor(frame.ToGrid(position).y);
  const double centre = frame.origin.y + (row + 0.5) * frame.resolution;
  const bool is_past = std::abs(centre) >= 90 - 1e-6 * frame.resolution;
  return is_past ? centre - std::copysign(frame.resolution, centre) : position.y;
}

absl::StatusOr<Rect> BoxOnGlobe(Frame frame, Position a, Position b) {
  if (a.x > b.x && (a.x - b.x <= 180 || a.x - b.x >= 360)) std::swap(a, b);
  const double span = b.x - a.x + (b.x < a.x ? 360 : 0);
  const double west = span >= 360 ? frame.origin.x : InFirstTurn(frame, a.x);
  const double east = west + std::min(span, 360.0);
  if (east - frame.origin.x > 360 + 1e-9 * frame.resolution) {
    return Invalid("the box crosses the longitude ", frame.origin.x, ", where the map's columns ",
                   "start; give the part on each side of it by itself");
  }
  GR_ASSIGN(const double one, OffThePoles(frame, a));
  GR_ASSIGN(const double other, OffThePoles(frame, b));
  frame.surface = Surface::kPlane;
  return CellsAround(frame, {{west, one}, {east, other}});
}

}  // namespace

const char* Name(Surface surface) { return kSurfaces.at(static_cast<size_t>(surface)); }
const char* Name(LengthUnit unit) { return kLengthUnits.at(static_cast<size_t>(unit)); }

absl::StatusOr<Surface> ParseSurface(const std::string& name) {
  return ParseName<Surface>(name, kSurfaces);
}

absl::StatusOr<LengthUnit> ParseLengthUnit(const std::string& name) {
  return ParseName<LengthUnit>(name, kLengthUnits);
}

double Frame::CellSize(LengthUnit unit) const {
  constexpr double kMetresPerDegree = 6'371'008.8 * std::numbers::pi / 180;
  constexpr std::array kMetres = {1000.0, 1.0, 1852.0, 1609.344};
  if (surface == Surface::kPlane) return resolution;
  return resolution * kMetresPerDegree / kMetres.at(static_cast<size_t>(unit));
}

absl::Status Frame::Check() const {
  if (!(resolution >= 1e-12 && resolution <= 1e12)) {
    return Invalid("the resolution must be between 1e-12 and 1e12, not ", resolution);
  }
  if (!(std::abs(origin.x) + std::abs(origin.y) + std::abs(yaw) <= 1e18)) {
    return Invalid("the origin and the yaw must be finite, and below 1e18");
  }
  return absl::OkStatus();
}

Position Frame::ToGrid(Position position) const {
  const double dx = position.x - origin.x;
  const double dy = position.y - origin.y;
  const double x = yaw == 0 ? dx : std::cos(yaw) * dx + std::sin(yaw) * dy;
  const double y = yaw == 0 ? dy : std::cos(yaw) * dy - std::sin(yaw) * dx;
  // Far from zero, as in UTM, the numbers themselves are rounded by more than 1e-9 of a cell.
  const double rounding = 1e-15 * (std::abs(origin.x) + std::abs(origin.y)) / resolution;
  const double tolerance = std::clamp(rounding, 1e-9, 1e-3);
  return {SnappedToBorder(x / resolution, tolerance), SnappedToBorder(y / resolution, tolerance)};
}

Position Frame::FromGrid(Position on_grid) const {
  const double x = on_grid.x * resolution;
  const double y = on_grid.y * resolution;
  return {origin.x + std::cos(yaw) * x - std::sin(yaw) * y,
          origin.y + std::sin(yaw) * x + std::cos(yaw) * y};
}

absl::StatusOr<Point> Frame::CellAt(Position position) const {
  if (surface == Surface::kGlobe) {
    GR_ASSIGN(position.y, OffThePoles(*this, position));
    position.x = InFirstTurn(*this, position.x);
  }
  const Position on_grid = ToGrid(position);
  const double x = std::floor(on_grid.x);
  const double y = std::floor(on_grid.y);
  if (std::abs(x) <= kMaxCoordinate && std::abs(y) <= kMaxCoordinate) {
    return Point{static_cast<int32_t>(x), static_cast<int32_t>(y)};
  }
  return Invalid("the point ", position.x, ",", position.y, " is beyond the coordinate limit of ±",
                 kMaxCoordinate, " cells");
}

absl::StatusOr<Rect> Frame::RectAt(Position a, Position b) const {
  if (surface == Surface::kGlobe) return BoxOnGlobe(*this, a, b);
  GR_ASSIGN(const Rect rect, CellsAround(*this, {a, b}));
  GR_ASSIGN(const Rect cover, CoverOf(a, b));
  // A yaw of 3.14 for a half turn is off by a cell in six hundred, and that may pass.
  if (cover.width() > rect.width() + 1 || cover.height() > rect.height() + 1) {
    return Invalid("the map has a yaw, so this box is not a rectangle of cells; use `units=cells`");
  }
  return rect;
}

absl::StatusOr<Rect> Frame::CoverOf(Position a, Position b) const {
  if (surface == Surface::kGlobe) return BoxOnGlobe(*this, a, b);
  return CellsAround(*this, {a, b, {a.x, b.y}, {b.x, a.y}});
}

Position Frame::CentreOf(Point cell) const {
  Position centre = FromGrid({cell.x + 0.5, cell.y + 0.5});
  if (surface == Surface::kGlobe) centre.x = std::remainder(centre.x, 360);
  const double scale = std::pow(10.0, std::ceil(6 - std::log10(resolution)));
  // Adding 0 turns -0 into 0.
  const auto tidy = [scale](double value) { return std::round(value * scale) / scale + 0.0; };
  return {tidy(centre.x), tidy(centre.y)};
}

}  // namespace gridreach

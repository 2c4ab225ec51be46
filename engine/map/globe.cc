#include "map/globe.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/status.h"
#include "gridreach/limits.h"
#include "map/rects.h"

namespace gridreach {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kRadiansPerDegree = kPi / 180;
constexpr double kSliverOfCell = 1e-6;  // Less than this is rounding.

double Square(double value) { return value * value; }

double RowOfEquator(const Frame& frame) {
  const double row = -frame.origin.y / frame.resolution - 0.5;
  const double nearest = std::round(2 * row) / 2;
  return std::abs(row - nearest) < kSliverOfCell ? nearest : row;
}

}  // namespace

Globe::Globe(const Rect& bounds, const Frame& frame)
    : bounds_(bounds),
      wraps_(std::abs(360 / frame.resolution - static_cast<double>(bounds.width())) < 0.01),
      cell_angle_(wraps_ ? 2 * kPi / static_cast<double>(bounds.width())
                         : frame.resolution * kRadiansPerDegree),
      equator_(RowOfEquator(frame)),
      half_turn_(static_cast<int32_t>(std::min(kPi / cell_angle_ + kSliverOfCell, 2e9))),
      has_south_pole_(Latitude(bounds.y1 - 1 - kSliverOfCell) <= -kPi / 2),
      has_north_pole_(Latitude(bounds.y2 + 1 + kSliverOfCell) >= kPi / 2) {}

std::optional<Globe> Globe::Of(const Rect& bounds, const Legend& legend) {
  if (!legend.is_globe()) return std::nullopt;
  return Globe(bounds, *legend.frame);
}

Globe Globe::ForLegs(absl::FunctionRef<bool(const Rect& row)> is_usable) const {
  const auto [x1, y1, x2, y2] = bounds_;
  Globe globe = *this;
  globe.has_south_pole_ = has_south_pole_ && wraps_ && is_usable({x1, y1, x2, y1});
  globe.has_north_pole_ = has_north_pole_ && wraps_ && is_usable({x1, y2, x2, y2});
  return globe;
}

int32_t Globe::ColumnsEast(int32_t from, int32_t to) const {
  const int32_t east = to - from;
  if (!wraps_ || std::abs(east) <= half_turn_) return east;
  return east - static_cast<int32_t>(east > 0 ? bounds_.width() : -bounds_.width());
}

int32_t Globe::Wrapped(int64_t x) const {
  if (!wraps_) return static_cast<int32_t>(x);
  const int64_t offset = (x - bounds_.x1) % bounds_.width();
  return bounds_.x1 + static_cast<int32_t>(offset < 0 ? offset + bounds_.width() : offset);
}

bool Globe::AreHalfATurnApart(Point a, Point b) const {
  return std::abs(std::abs(a.x - b.x) - kPi / cell_angle_) < kSliverOfCell;
}

// The haversine formula, and the same for the antipode, which keeps it accurate at any distance.
double Globe::Distance(Point a, Point b) const {
  const double north = Latitude(a.y);
  const double other_north = Latitude(b.y);
  const double cosines = std::cos(north) * std::cos(other_north);
  const double half_east = std::abs(ColumnsEast(Wrapped(a.x), Wrapped(b.x))) * cell_angle_ / 2;
  const double half_north = (static_cast<double>(a.y) - b.y) * cell_angle_ / 2;
  const double near = Square(std::sin(half_north)) + cosines * Square(std::sin(half_east));
  const double far =
      Square(std::sin((north + other_north) / 2)) + cosines * Square(std::cos(half_east));
  return 2 * std::atan2(std::sqrt(std::max(near, 0.0)), std::sqrt(std::max(far, 0.0))) /
         cell_angle_;
}

// On any row, the closest column is that with the nearest longitude. Along a meridian, the distance
// has one least, which may lie beyond a pole.
Point Globe::ClosestIn(const Rect& box, Point target) const {
  std::pair<double, std::pair<int32_t, int32_t>> best = {INFINITY, {}};
  const double north = Latitude(target.y);
  const int32_t column = Wrapped(target.x);
  for (const int32_t x : {box.x1, box.x2}) {
    const int32_t nearest = box.x1 <= column && column <= box.x2 ? column : x;
    const double east = static_cast<double>(nearest - column) * cell_angle_;
    const double row = RowAt(std::atan2(std::sin(north), std::cos(north) * std::cos(east)));
    const bool may_be_either_end = std::cos(east) < 0;
    for (const double y : {std::floor(row), std::ceil(row), may_be_either_end ? box.y1 : row,
                           may_be_either_end ? box.y2 : row}) {
      const Point cell = {nearest,
                          static_cast<int32_t>(std::clamp<double>(std::round(y), box.y1, box.y2))};
      best = std::min(best, {Distance(cell, target), {cell.y, cell.x}});
    }
    if (nearest == column) break;
  }
  return {best.second.second, best.second.first};
}

absl::InlinedVector<Rect, 2> Globe::Around(Point centre, double radius) const {
  const auto rows = static_cast<int64_t>(std::min(radius + 1, 4e9));
  const double angle = radius * cell_angle_;
  const double north = std::abs(Latitude(centre.y));
  const Rect band = Widen({bounds_.x1, centre.y, bounds_.x2, centre.y}, 0, rows, bounds_);
  if (north + angle >= kPi / 2) return {band};
  const double columns = std::asin(std::sin(angle) / std::cos(north)) / cell_angle_ + 1;
  const double turn = 2 * kPi / cell_angle_;
  absl::InlinedVector<Rect, 2> parts;
  for (const double x : {centre.x - turn, centre.x + 0.0, centre.x + turn}) {
    const Rect part = Clamped(static_cast<int64_t>(std::floor(x - columns)), band.y1,
                              static_cast<int64_t>(std::ceil(x + columns)), band.y2, bounds_);
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

// Along a great circle, the tangent of the latitude is a sine wave in the longitude.
double Globe::RowOfLeg(Point a, Point b, int32_t span, double columns) const {
  if (columns <= 0 || columns >= span) return columns <= 0 ? a.y : b.y;
  if (AreAntipodes(a, b))
    return RowAt(std::atan(std::tan(Latitude(a.y)) * std::cos(columns * cell_angle_)));
  const double tangent = (std::tan(Latitude(a.y)) * std::sin((span - columns) * cell_angle_) +
                          std::tan(Latitude(b.y)) * std::sin(columns * cell_angle_)) /
                         std::max(std::sin(span * cell_angle_), kSineOfHalfTurn);
  return RowAt(std::atan(tangent));
}

double StraightDistance(const std::optional<Globe>& globe, Point a, Point b) {
  if (globe) return globe->Distance(a, b);
  return std::hypot(static_cast<double>(a.x) - b.x, static_cast<double>(a.y) - b.y);
}

Uint128 Remoteness(const std::optional<Globe>& globe, Point a, Point b) {
  if (globe) return std::bit_cast<uint64_t>(globe->Distance(a, b));
  const Uint128 dx = std::abs(int64_t{a.x} - b.x);
  const Uint128 dy = std::abs(int64_t{a.y} - b.y);
  return dx * dx + dy * dy;
}

absl::Status CheckGlobe(const Rect& bounds, const Frame& frame) {
  const char* const cure = "; if it is not in degrees, use `surface=plane`";
  if (frame.yaw != 0) return Invalid("a map on the globe cannot have a yaw", cure);
  if (bounds.x1 != 0) return Invalid("on the globe, a map's first column must be 0", cure);
  const double south = frame.origin.y + (bounds.y1 + 0.5 - kSliverOfCell) * frame.resolution;
  const double north = frame.origin.y + (bounds.y2 + 0.5 + kSliverOfCell) * frame.resolution;
  if (south <= -90 || north >= 90) return Invalid("the map reaches past a pole", cure);
  if (static_cast<double>(bounds.width()) > 360 / frame.resolution + 0.01) {
    return Invalid("the map spans more than 360° of longitude", cure);
  }
  if (frame.resolution > 90) return Invalid("on the globe, a cell can be at most 90°", cure);
  if (std::max(bounds.width(), bounds.height()) <= kMaxGlobeSide) return absl::OkStatus();
  return OverLimit("a map on the globe is limited to ", kMaxGlobeSide,
                   " cells a side; use a coarser `resolution`, or `surface=plane`");
}

}  // namespace gridreach

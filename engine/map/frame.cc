#include "gridreach/frame.h"

#include <cmath>

#include "base/status.h"

namespace gridreach {

absl::StatusOr<Point> Frame::CellAt(Position position) const {
  const double dx = position.x - origin.x;
  const double dy = position.y - origin.y;
  const double x = std::floor((std::cos(yaw) * dx + std::sin(yaw) * dy) / resolution);
  const double y = std::floor((std::cos(yaw) * dy - std::sin(yaw) * dx) / resolution);
  if (std::abs(x) <= kMaxCoordinate && std::abs(y) <= kMaxCoordinate) {
    return Point{static_cast<int32_t>(x), static_cast<int32_t>(y)};
  }
  return Invalid("the point ", position.x, ",", position.y, " is beyond the coordinate limit of ±",
                 kMaxCoordinate, " cells");
}

Position Frame::CentreOf(Point cell) const {
  const double x = (cell.x + 0.5) * resolution;
  const double y = (cell.y + 0.5) * resolution;
  const double scale = std::pow(10.0, std::ceil(6 - std::log10(resolution)));
  // Adding 0 turns -0 into 0.
  const auto tidy = [scale](double value) { return std::round(value * scale) / scale + 0.0; };
  return {tidy(origin.x + std::cos(yaw) * x - std::sin(yaw) * y),
          tidy(origin.y + std::sin(yaw) * x + std::cos(yaw) * y)};
}

}  // namespace gridreach

#include "paths/angles/geometry.h"

#include <algorithm>

namespace gridreach {

Geometry::Geometry(const Globe& globe)
    : globe_(globe), first_column_(globe.bounds().y1 - 1), first_row_(globe.bounds().x1) {
  constexpr double kTangentOfPole = 1e30;  // Steeper than any leg, even one over the pole.
  const Rect& bounds = globe.bounds();
  if (globe.wraps()) copied_row_ = bounds.x2 + 1;
  for (int32_t y = bounds.y1 - 1; y <= bounds.y2 + 1; ++y)
    parallels_.push_back({std::tan(globe.Latitude(y)), std::cos(globe.Latitude(y))});
  if (globe.has_south_pole()) {
    poles_[0] = bounds.y1 - 1;
    parallels_.front() = {-kTangentOfPole, 0};
  }
  if (globe.has_north_pole()) {
    poles_[1] = bounds.y2 + 1;
    parallels_.back() = {kTangentOfPole, 0};
  }
  for (int64_t cells = 0; cells <= std::max(bounds.width(), bounds.height()); ++cells) {
    // Both ways round get the very same numbers, so no slope depends on where the seam is.
    const int64_t least = globe.wraps() ? std::min(cells, bounds.width() - cells) : cells;
    const double angle = static_cast<double>(least) * globe.cell_angle();
    const double half_sine = std::sin(angle / 2);
    spans_.push_back(
        {2 * half_sine * half_sine, 1 / std::max(std::abs(std::sin(angle)), kSineOfHalfTurn)});
  }
}

// The haversine formula, from the tables; but it loses digits near the antipode.
double Geometry::ArcLength(Point a, Point b) const {
  const double versine =
      spans_[std::abs(a.x - b.x)].versine +
      parallel(a).cosine * parallel(b).cosine * spans_[std::abs(a.y - b.y)].versine;
  if (versine > 1.9) return globe_->Distance(Turned(a), Turned(b));
  return 2 * std::asin(std::sqrt(versine / 2)) / globe_->cell_angle();
}

double Geometry::LeastLength(Point from, const Rect& box) const {
  return FlatLength(from.x - std::clamp(from.x, box.x1, box.x2),
                    globe_ ? 0 : from.y - std::clamp(from.y, box.y1, box.y2));
}

double Geometry::LengthToCrossing(Point from, Point eye, Slope slope, int32_t y) const {
  if (slope.rows == 0) return NAN;
  const int32_t rows = std::abs(y - eye.y);
  if (!globe_) {
    const double aside =
        static_cast<double>(slope.columns) / static_cast<double>(slope.rows) * rows;
    return FlatLength(eye.x - from.x + aside, y - from.y);
  }
  const double tangent =
      parallel(eye).tangent * (1 - spans_[rows].versine) + slope.AsDouble() / spans_[rows].cosecant;
  // The chord between two points of the unit sphere.
  const double cosine = 1 / std::sqrt(1 + tangent * tangent);
  const Parallel& own = parallel(from);
  const double flat = FlatLength(cosine - own.cosine, tangent * cosine - own.tangent * own.cosine);
  const double chord =
      std::sqrt(flat * flat + 2 * cosine * own.cosine * spans_[std::abs(y - from.y)].versine);
  return 2 * std::asin(std::min(chord / 2, 1.0)) / globe_->cell_angle();
}

bool Geometry::AreInLine(Point a, Point b, Point c) const {
  if (globe_) return a.y == b.y && b.y == c.y;
  return int64_t{b.x - a.x} * (c.y - b.y) == int64_t{c.x - b.x} * (b.y - a.y);
}

}  // namespace gridreach

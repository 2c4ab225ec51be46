#include "map/mover.h"

#include <algorithm>
#include <cmath>

#include "base/status.h"
#include "gridreach/limits.h"
#include "map/rects.h"

namespace gridreach {
namespace {

// So that 0.3 m at 0.05 m a cell is 6 cells, though the quotient is 5.999...
constexpr double kRadiusTolerance = 1e-9;

struct Reach {
  int64_t dx;
  int64_t dy;
};

// The outer corners of one quarter of the disc's stepped outline.
std::vector<Reach> DiscCorners(double radius) {
  const auto limit = static_cast<int64_t>(static_cast<long double>(radius) * radius);
  std::vector<Reach> corners;
  auto dx = static_cast<int64_t>(radius);
  for (int64_t dy = 0; dy * dy <= limit; ++dy) {
    while (dx * dx + dy * dy > limit) --dx;
    if (!corners.empty() && corners.back().dx == dx) corners.pop_back();
    corners.push_back({dx, dy});
  }
  return corners;
}

}  // namespace

Mover::Mover(const Rect& bounds, const Model& model)
    : bounds_(bounds),
      radius_(std::min(model.radius * (1 + kRadiusTolerance), 2.0 * kMaxCoordinate)),
      before_(model.agent - 1 + static_cast<int64_t>(radius_)),
      after_(static_cast<int64_t>(radius_)) {}

Rect Mover::Extend(const Rect& rect, int64_t before, int64_t after) const {
  return Clamped(rect.x1 - before, rect.y1 - before, rect.x2 + after, rect.y2 + after, bounds_);
}

absl::StatusOr<std::vector<Rect>> Mover::Grow(std::span<const Rect> obstacles,
                                              const Rect& window) const {
  const Rect fits = Extend(bounds_, -after_, -before_);
  if (fits.empty()) return std::vector{window};

  std::vector<Rect> grown;
  const auto add = [&](const Rect& rect) {
    if (rect.Overlaps(window)) grown.push_back(rect.Intersection(window));
  };
  add({bounds_.x1, bounds_.y1, bounds_.x2, fits.y1 - 1});
  add({bounds_.x1, fits.y2 + 1, bounds_.x2, bounds_.y2});
  add({bounds_.x1, fits.y1, fits.x1 - 1, fits.y2});
  add({fits.x2 + 1, fits.y1, bounds_.x2, fits.y2});

  if (after_ == 0) {
    for (const Rect& obstacle : obstacles) add(AffectedBy(obstacle));
  } else if (!obstacles.empty()) {
    if (0.6 * radius_ * static_cast<double>(obstacles.size()) > kMaxObstacles) {
      return OverLimit("a radius of ", after_, " cells grows the map past the limit of ",
                       kMaxObstacles, " obstacles; a square agent costs the same at any size");
    }
    for (const Reach corner : DiscCorners(radius_)) {
      for (const Rect& obstacle : obstacles) add(Widen(obstacle, corner.dx, corner.dy, bounds_));
    }
  }
  return grown;
}

}  // namespace gridreach

#include "map/mover.h"

#include <algorithm>
#include <cmath>

#include "base/status.h"
#include "map/disc_growth.h"
#include "map/globe_growth.h"
#include "map/rects.h"

namespace gridreach {
namespace {

// So that 0.3 m at 0.05 m a cell is 6 cells, though the quotient is 5.999...
constexpr double kRadiusTolerance = 1e-9;

}  // namespace

Mover::Mover(const Rect& bounds, const Model& model)
    : bounds_(bounds),
      radius_(std::min(model.radius * (1 + kRadiusTolerance), 2.0 * kMaxCoordinate)),
      before_(model.agent - 1 + static_cast<int64_t>(radius_)),
      after_(static_cast<int64_t>(radius_)) {}

Rect Mover::Extend(const Rect& rect, int64_t before, int64_t after) const {
  return Clamped(rect.x1 - before, rect.y1 - before, rect.x2 + after, rect.y2 + after, bounds_);
}

absl::StatusOr<std::vector<Rect>> Mover::Grow(std::span<const Rect> obstacles, const Rect& window,
                                              int threads) const {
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
    GR_TRY(GrowByDisc(obstacles, radius_, window, grown, threads));
  }
  return grown;
}

absl::StatusOr<Obstacles> Mover::Grow(const Obstacles& obstacles, int threads) const {
  // A word takes three steps for each cell of the radius, where an outline's cost does not grow.
  constexpr int64_t kMostRadiusForBits = 64;
  if (obstacles.bitmap() != nullptr && after_ > 0 && after_ <= kMostRadiusForBits) {
    GR_ASSIGN(const Bitmap grown, GrowByDisc(*obstacles.bitmap(), radius_, threads));
    return Obstacles::InBitmap(grown);
  }
  GR_ASSIGN(std::vector<Rect> grown, Grow(obstacles.AsRects(), bounds_, threads));
  return Obstacles::OfRects(std::move(grown), threads);
}

absl::StatusOr<Obstacles> Mover::Grow(const Obstacles& obstacles, const Globe& globe,
                                      int threads) const {
  if (before_ > after_)
    return Invalid("on the globe cells are not square, so there is no `agent`; use `radius`");
  GR_ASSIGN(std::vector<Rect> grown, GrowOnGlobe(globe, obstacles.AsRects(), radius_));
  return Obstacles::OfRects(std::move(grown), threads);
}

}  // namespace gridreach

#include "paths/snap/surroundings.h"

#include <cmath>
#include <numbers>

#include "base/progress.h"
#include "base/status.h"
#include "map/rects.h"
#include "paths/view/rooms_in.h"

namespace gridreach {

absl::Status CheckSnapDistance(double distance) {
  return distance >= 0 ? absl::OkStatus() : Invalid("`snap` must be 0 or more");
}

Surroundings::Surroundings(const MapView& map, Point centre, double distance)
    : map_(map),
      globe_(Globe::Of(map.bounds(), map.legend())),
      centre_(map.bounds(), map.legend(), centre),
      furthest_(distance * (1 + 1e-9)) {
  if (!globe_) return;
  centre_.point.x = globe_->Wrapped(centre.x);
  // A row beyond a pole is no place at all.
  if (std::abs(globe_->Latitude(centre.y)) > std::numbers::pi / 2) furthest_ = 0;
}

absl::InlinedVector<Rect, 2> Surroundings::Windows() const {
  if (globe_) return globe_->Around(centre_.point, radius_);
  const auto cells = static_cast<int64_t>(std::min(radius_, 0x1p32));
  return {Widen(Rect::OfCell(centre_.point), cells, cells, centre_.floor)};
}

absl::StatusOr<std::vector<Rect>> Surroundings::LookFurther() {
  // Not a whole number, so that the edge of a look seldom ties with a move.
  constexpr double kFirstRadius = 2.3;
  GR_TRY(Checkpoint("snap", 0));
  radius_ = std::min(std::max(2 * radius_, kFirstRadius), furthest_);
  std::vector<Rect> rooms;
  for (const Rect& window : Windows()) {
    if (window.empty()) continue;
    if (window == centre_.floor) radius_ = furthest_;
    GR_ASSIGN(const std::vector<Rect> more, RoomsIn(map_, window));
    rooms.insert(rooms.end(), more.begin(), more.end());
  }
  return rooms;
}

Landing Surroundings::ClosestIn(const Rect& box) const {
  if (globe_) {
    const Point cell = globe_->ClosestIn(box, centre_.point);
    return {globe_->Distance(cell, centre_.point), cell};
  }
  const Point cell = ClosestCellIn(box, centre_.point);
  // Equal squares have equal roots, which std::hypot does not promise.
  const double dx = static_cast<double>(cell.x) - centre_.point.x;
  const double dy = static_cast<double>(cell.y) - centre_.point.y;
  return {std::sqrt(dx * dx + dy * dy), cell};
}

}  // namespace gridreach

// What is round a point that may move, on the plane or the globe.

#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "map/floors.h"
#include "map/globe.h"
#include "paths/view/map_view.h"

namespace gridreach {

// A cell that a point could move to. The nearer is the lesser; then the lower y, and the lower x.
struct Landing {
  double move = 0;
  Point cell;

  friend bool operator<(const Landing& a, const Landing& b) {
    return std::tie(a.move, a.cell.y, a.cell.x) < std::tie(b.move, b.cell.y, b.cell.x);
  }
};

// Fails unless it is 0 or more.
absl::Status CheckSnapDistance(double distance);

// Looks round a point, twice as far each time, so all looks together cost about what the last does.
class Surroundings {
 public:
  // `map` must outlive it.
  Surroundings(const MapView& map, Point centre, double distance);

  // How far it has looked. That is 0 at first.
  double radius() const { return radius_; }
  bool is_exhausted() const { return radius_ >= furthest_; }

  // Widens the radius, and gives rooms that hold every usable cell within it, and perhaps others.
  absl::StatusOr<std::vector<Rect>> LookFurther();
  Landing ClosestIn(const Rect& box) const;

 private:
  absl::InlinedVector<Rect, 2> Windows() const;

  const MapView& map_;
  std::optional<Globe> globe_;
  OnItsFloor centre_;
  double furthest_;
  double radius_ = 0;
};

}  // namespace gridreach

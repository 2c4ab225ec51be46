// The lazy search looks at only some of the obstacles. If the path that it finds among those is
// clear of all the others too, none can be shorter. If not, it takes in the obstacles along that
// path and tries again. It gives the very path that a search of the whole map would.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "map/rects.h"
#include "paths/sparse/core_search.h"

namespace gridreach {

// The cells within `margin` of a leg, in x and y; or a few more, past the ends of a diagonal one.
class Swath {
 public:
  Swath(const Leg& leg, int32_t margin) : Swath(leg, margin, 2 * int64_t{margin}) {}
  // The leg's own cells, and those beside each diagonal step.
  static Swath WithSides(const Leg& leg) { return {leg, 0, 1}; }

  bool Overlaps(const Rect& r) const {
    // Along a diagonal, x - slope·y stays the same.
    const int64_t least = r.x1 - slope_ * (slope_ > 0 ? r.y2 : r.y1) - offset_;
    const int64_t most = r.x2 - slope_ * (slope_ > 0 ? r.y1 : r.y2) - offset_;
    const int misses = int{r.x1 > box_.x2} | int{r.x2 < box_.x1} | int{r.y1 > box_.y2} |
                       int{r.y2 < box_.y1} | int{least > width_} | int{most < -width_};
    return misses == 0;
  }

 private:
  Swath(const Leg& leg, int32_t margin, int64_t width)
      : box_(Widen(Rect::OfCorners(leg.from, leg.At(leg.steps)), margin, margin, Rect::Open())),
        slope_(leg.step.x * leg.step.y),
        offset_(leg.from.x - slope_ * leg.from.y),
        width_(slope_ == 0 ? INT64_MAX : width) {}

  Rect box_;
  int64_t slope_;
  int64_t offset_;
  int64_t width_;
};

// Appends the obstacles that overlap a swath, whole. It may stop once the list is longer than
// `most`.
using ObstaclesAlong =
    absl::FunctionRef<void(const Swath& swath, size_t most, std::vector<Rect>& found)>;

class LazySearch {
 public:
  LazySearch(const Rect& bounds, const Model& model, Manner manner, int64_t max_bytes)
      : bounds_(bounds), model_(model), search_(model, manner, max_bytes) {}

  // `from` must be able to reach `to`. Gives up rather than handle more than `budget` obstacles, in
  // all its rounds.
  absl::StatusOr<std::optional<Way>> Find(Point from, Point to, ObstaclesAlong obstacles_along,
                                          int64_t budget);

  // Takes out turns of a shortest path, where no obstacle is near the shorter way.
  absl::Status Straighten(Waypoints& path, ObstaclesAlong obstacles_along);

  // In all calls so far.
  int64_t obstacles_handled() const { return handled_; }

 private:
  Swath Touching(const Leg& leg) const;
  bool TakeInAlong(const Waypoints& path, const Waypoints& last, int32_t margin,
                   ObstaclesAlong obstacles_along, size_t most);

  const Rect bounds_;
  const Model model_;
  CoreSearch search_;
  std::vector<Rect> known_;  // In the order of SortRects.
  std::vector<Rect> found_;
  int64_t handled_ = 0;
};

}  // namespace gridreach

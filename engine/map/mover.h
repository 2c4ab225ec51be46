#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/model.h"
#include "map/globe.h"
#include "map/obstacles.h"

namespace gridreach {

// A mover with a size, on one map. It moves among the map's obstacles exactly as a point does among
// the grown ones. A square grows each obstacle into one rectangle; map/disc_growth.h has the disc.
class Mover {
 public:
  // `model` must be valid.
  Mover(const Rect& bounds, const Model& model);

  bool is_point() const { return before_ == 0 && after_ == 0; }

  // The cells whose use can depend on `rect`.
  Rect AffectedBy(const Rect& rect) const { return Extend(rect, before_, after_); }
  // The cells that the use of `rect` can depend on.
  Rect Affecting(const Rect& rect) const { return Extend(rect, after_, before_); }

  // The cells of `window` where the mover would meet `obstacles` or stick out of the bounds.
  absl::StatusOr<std::vector<Rect>> Grow(std::span<const Rect> obstacles, const Rect& window,
                                         int threads = 1) const;
  // The same for the whole map.
  absl::StatusOr<Obstacles> Grow(const Obstacles& obstacles, int threads) const;
  absl::StatusOr<Obstacles> Grow(const Obstacles& obstacles, const Globe& globe, int threads) const;

 private:
  Rect Extend(const Rect& rect, int64_t before, int64_t after) const;

  Rect bounds_;
  double radius_ = 0;  // With its tolerance.
  // How far an obstacle grows towards lower coordinates, and towards higher ones.
  int64_t before_ = 0;
  int64_t after_ = 0;
};

}  // namespace gridreach

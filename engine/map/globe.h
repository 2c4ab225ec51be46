// A map whose frame is on the globe: x runs east and y north. Lengths are arcs of great circles, in
// cells: the angle, over the resolution.

#pragma once

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "base/int128.h"
#include "gridreach/legend.h"

namespace gridreach {

// Cheap to copy.
class Globe {
 public:
  // Nothing unless the map is on the globe. The legend must be valid.
  static std::optional<Globe> Of(const Rect& bounds, const Legend& legend);

  const Rect& bounds() const { return bounds_; }
  // Whether the last column is beside the first.
  bool wraps() const { return wraps_; }
  // Whether there is no row beyond the map's first, or beyond its last.
  bool has_south_pole() const { return has_south_pole_; }
  bool has_north_pole() const { return has_north_pole_; }
  // The globe as legs see it. One may pass between a pole and the nearest row only if all of that
  // row is usable, and goes round; otherwise the map ends there as at any other edge.
  Globe ForLegs(absl::FunctionRef<bool(const Rect& row)> is_usable) const;

  // In radians.
  double cell_angle() const { return cell_angle_; }
  double Latitude(double y) const { return (y - equator_) * cell_angle_; }
  double RowAt(double latitude) const { return equator_ + latitude / cell_angle_; }
  // Whether a path along row `y` may need to turn at a wall that runs beside it. A leg bulges
  // towards the nearer pole, so that is a wall on the pole's side. On the equator it is either
  // wall: a path that follows it for over half a turn needs a waypoint there.
  bool HoldsBackLegs(int32_t y, bool is_to_north) const {
    return is_to_north ? y >= equator_ : y <= equator_;
  }
  // The most columns that a leg can span.
  int32_t half_turn() const { return half_turn_; }
  // From one column to the other, the shorter way. It is negative to the west.
  int32_t ColumnsEast(int32_t from, int32_t to) const;
  // Column `x` of a map that wraps, from any number of turns away.
  int32_t Wrapped(int64_t x) const;

  bool AreHalfATurnApart(Point a, Point b) const;
  bool AreAntipodes(Point a, Point b) const {
    return AreHalfATurnApart(a, b) && a.y + b.y == 2 * equator_;
  }

  double Distance(Point a, Point b) const;
  // Ties go to the lowest y, then the lowest x.
  Point ClosestIn(const Rect& box, Point target) const;
  // The parts of the map that hold every cell within `radius` of `centre`.
  absl::InlinedVector<Rect, 2> Around(Point centre, double radius) const;
  // The row at which the leg from `a` to `b` crosses the meridian `columns` from that of `a`,
  // counting towards `b`. The leg spans `span` columns: at least one, and at most half_turn().
  // Between antipodes, it is the leg that starts due east or west.
  double RowOfLeg(Point a, Point b, int32_t span, double columns) const;

 private:
  Globe(const Rect& bounds, const Frame& frame);

  Rect bounds_;
  bool wraps_;
  double cell_angle_;
  double equator_;  // Its row, which is exact if the rows are symmetric about it.
  int32_t half_turn_;
  bool has_south_pole_;
  bool has_north_pole_;
};

// The straight distance between two cells, on whichever surface the map has.
double StraightDistance(const std::optional<Globe>& globe, Point a, Point b);

// A number that grows with that distance, and on the plane is exact.
Uint128 Remoteness(const std::optional<Globe>& globe, Point a, Point b);

// Whether these bounds can have this frame, which is on the globe.
absl::Status CheckGlobe(const Rect& bounds, const Frame& frame);

// A leg over a pole is taken as just short of half a turn, with this for the sine of its span.
inline constexpr double kSineOfHalfTurn = 1e-12;

}  // namespace gridreach

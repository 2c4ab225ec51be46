// All the geometry that paths at any angle need: the slope of a leg, and its length.
//
// On the globe, meridians are great circles, and a great circle never turns back in longitude. So
// there the map is transposed, and the rows of its core are meridians. With v for the tangent of
// the latitude, a leg that spans the longitude Δ leaves p with the slope dv/dΔ, which is
// (q.v − p.v·cos Δ) / |sin Δ|. That holds for up to half a turn, and no shortest leg spans more.

#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "map/globe.h"

namespace gridreach {

// How fast a leg moves to the right as it crosses rows, whether it goes up or down. On the plane it
// is an exact fraction. On the globe it is rounded, so two that are within `slack` count as equal:
// cells on one great circle must be in line as seen from each of them.
struct Slope {
  int64_t columns = 0;
  int32_t rows = 1;
  int32_t slack = 0;

  // The bits of a double keep its order. Adding 1 first spaces them evenly near 0.
  static Slope OfDouble(double slope) {
    const int64_t size = std::bit_cast<int64_t>(1 + std::abs(slope)) - std::bit_cast<int64_t>(1.0);
    return {slope < 0 ? -size : size, 1, 1 << 16};
  }
  double AsDouble() const {
    const double size = std::bit_cast<double>(std::abs(columns) + std::bit_cast<int64_t>(1.0)) - 1;
    return columns < 0 ? -size : size;
  }

  friend bool operator<(Slope a, Slope b) {
    return a.columns * b.rows + (a.slack & b.slack) < b.columns * a.rows;
  }
};

// The slopes from `left` to `right`, both included. By default, all of them.
struct Wedge {
  Slope left = {-1, 0};
  Slope right = {1, 0};

  bool Holds(Slope slope) const { return !(slope < left) && !(right < slope); }
};

// Its points are those of the core, but where it says cells.
class Geometry {
 public:
  Geometry() = default;  // The plane.
  explicit Geometry(const Globe& globe);

  const std::optional<Globe>& globe() const { return globe_; }
  // From a cell of the map to a point of the core, and back.
  Point Turned(Point p) const { return globe_ ? Point{p.y, p.x} : p; }
  // A core that wraps has a copy of its first row after its last. This names both alike.
  int32_t Row(int32_t y) const { return y == copied_row_ ? first_row_ : y; }
  // The core of a globe has a column beyond the map for each pole, which no path needs to turn at.
  bool IsPole(Point p) const { return p.x == poles_[0] || p.x == poles_[1]; }
  int32_t RowBefore(int32_t y) const {
    return y == first_row_ && copied_row_ != INT32_MAX ? copied_row_ - 1 : y - 1;
  }
  // Whether a path may turn at any cell of a wall beside this column.
  bool Bulges(Point p, bool is_on_right) const {
    return globe_ && globe_->HoldsBackLegs(p.x, /*is_to_north=*/is_on_right);
  }
  // On the globe: whether every leg of the wedge stays strictly between two columns, all the way
  // from one row to a further one. Neither is the eye's, nor too far from it.
  bool StaysBetween(Point eye, const Wedge& wedge, int32_t left, int32_t right, int32_t near,
                    int32_t far) const {
    return SlopeOf(eye, {left, near}) < wedge.left && wedge.right < SlopeOf(eye, {right, near}) &&
           SlopeOf(eye, {left, far}) < wedge.left && wedge.right < SlopeOf(eye, {right, far}) &&
           !HasApexBeyond(eye, {left, near}, far, false, wedge.left) &&
           !HasApexBeyond(eye, {right, near}, far, true, wedge.right);
  }

  // The points must be on different rows.
  [[gnu::always_inline]] Slope SlopeOf(Point from, Point to) const {
    if (!globe_) [[likely]] {
      return {to.x - from.x, std::abs(to.y - from.y)};
    }
    const Span& span = spans_[std::abs(to.y - from.y)];
    const double v = parallel(from).tangent;
    return Slope::OfDouble((parallel(to).tangent - v + v * span.versine) * span.cosecant);
  }
  // With which the leg from `before` would go on from `at`.
  Slope Onward(Point before, Point at) const {
    const Slope back = SlopeOf(at, before);
    return {-back.columns, back.rows, back.slack};
  }
  // Whether a leg can go from one row to the other in that direction, or is level.
  bool MayGo(int32_t from, int32_t to, bool down) const {
    const bool is_ahead = down ? from <= to : from >= to;
    return (is_ahead || copied_row_ != INT32_MAX) && !IsTooFar(from, to, down);
  }
  // For a row that is ahead in that direction: whether it is over half a turn away.
  [[gnu::always_inline]] bool IsTooFar(int32_t from, int32_t to, bool down) const {
    if (!globe_) [[likely]] {
      return false;
    }
    const int32_t rows = down ? to - from : from - to;
    return (rows < 0 ? rows + copied_row_ - first_row_ : rows) > globe_->half_turn();
  }

  double Length(Point a, Point b) const {
    return globe_ ? ArcLength(a, b) : FlatLength(a.x - b.x, a.y - b.y);
  }
  // No leg from `from` into the box is shorter.
  double LeastLength(Point from, const Rect& box) const;
  // From `from` to where the leg from `eye` with this slope crosses row `y`.
  double LengthToCrossing(Point from, Point eye, Slope slope, int32_t y) const;
  // Whether a path by these three does not turn at the second, and can do without it.
  bool AreInLine(Point a, Point b, Point c) const;

  static double FlatLength(double dx, double dy) { return std::sqrt(dx * dx + dy * dy); }

 private:
  struct Parallel {
    double tangent;
    double cosine;
  };
  // For an angle of so many cells.
  struct Span {
    double versine;   // 1 − cos.
    double cosecant;  // 1 / |sin|.
  };

  const Parallel& parallel(Point p) const { return parallels_[p.x - first_column_]; }
  // Whether the leg turns back between the wall's row and `far`, and might reach its column there.
  bool HasApexBeyond(Point eye, Point wall, int32_t far, bool is_on_right, Slope slope) const {
    if (!Bulges(wall, is_on_right)) return false;
    const double v = parallel(eye).tangent;
    const double w = parallel(wall).tangent;
    // The leg that only touches the wall's column does so where the cosine of its span is v / w.
    const double versine = 1 - v / w;
    const double s = slope.AsDouble();
    return spans_[std::abs(wall.y - eye.y)].versine < versine &&
           versine < spans_[std::abs(far - eye.y)].versine && s * s + v * v > w * w * (1 - 1e-9);
  }
  double ArcLength(Point a, Point b) const;

  std::optional<Globe> globe_;
  int32_t first_column_ = 0;
  int32_t first_row_ = 0;
  int32_t copied_row_ = INT32_MAX;
  std::array<int32_t, 2> poles_ = {INT32_MAX, INT32_MAX};
  std::vector<Parallel> parallels_;
  std::vector<Span> spans_;
};

}  // namespace gridreach

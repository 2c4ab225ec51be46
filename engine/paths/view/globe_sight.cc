// Lines of sight along great circles.

#include <algorithm>
#include <cmath>

#include "map/globe.h"
#include "paths/view/sight.h"

namespace gridreach {
namespace {

// Halves the leg until the box round each part is free, so the cost follows the obstacles near it.
class ArcSight {
 public:
  // The leg runs east from `west`, for `span` columns.
  ArcSight(const MapView& map, const Globe& globe, Point west, Point east, int32_t span)
      : map_(map), globe_(globe), west_(west), east_(east), span_(span) {}

  // Between two columns, counted from the west end.
  bool IsClear(int32_t first, int32_t last) const {
    const double one = RowOn(first);
    const double other = RowOn(last);
    const bool is_one_step = last - first == 1;
    const bool has_apex = (RowOn(first + 1) - one) * (other - RowOn(last - 1)) < 0;
    if (!has_apex && IsFree(first, last, std::min(one, other), std::max(one, other))) return true;
    const int32_t middle = first + (last - first) / 2;
    return !is_one_step && IsClear(first, middle) && IsClear(middle, last);
  }

 private:
  double RowOn(int32_t column) const { return globe_.RowOfLeg(west_, east_, span_, column); }

  bool IsFree(int32_t first, int32_t last, double low, double high) const {
    constexpr double kRounding = 1e-9;
    const Rect& bounds = globe_.bounds();
    const auto south = static_cast<int32_t>(std::floor(low + kRounding));
    const auto north = static_cast<int32_t>(std::ceil(high - kRounding));
    if (south < bounds.y1 || north > bounds.y2) {
      const Globe open = globe_.ForLegs([&](const Rect& row) { return IsFree(row); });
      if (!(south < bounds.y1 ? open.has_south_pole() : open.has_north_pole())) return false;
    }
    const int32_t x = west_.x;
    const int32_t turned = x - static_cast<int32_t>(bounds.width());
    return IsFree({x + first, south, x + last, north}) &&
           IsFree({turned + first, south, turned + last, north});
  }

  bool IsFree(const Rect& box) const {
    std::vector<Rect> found;
    if (box.Overlaps(map_.bounds()))
      map_.SolidAlong(Swath(box.Intersection(map_.bounds())), 0, found);
    return found.empty();
  }

  const MapView& map_;
  const Globe& globe_;
  const Point west_;
  const Point east_;
  const int32_t span_;
};

// A cell near either half of the circle through both, from which both are in sight.
std::optional<Point> CellBetween(const MapView& map, const Globe& globe, Point from, Point to) {
  const int32_t span = globe.half_turn();
  for (int32_t tried = 0; tried < span - 1; ++tried) {
    const int32_t columns = 1 + (tried + span / 2) % (span - 1);
    const double row = globe.RowOfLeg(from, to, span, columns);
    for (const int32_t x : {from.x + columns, from.x - columns}) {
      for (const double y : {std::floor(row), std::ceil(row)}) {
        const Point cell = {globe.Wrapped(x), static_cast<int32_t>(y)};
        if (SightBetween(map, from, cell) == Outcome::kReachable &&
            SightBetween(map, cell, to) == Outcome::kReachable) {
          return cell;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void SplitLegsToAntipodes(const MapView& map, const Globe& globe, std::vector<Point>& waypoints) {
  for (auto to = waypoints.begin() + 1; to < waypoints.end(); ++to) {
    if (!globe.AreAntipodes(to[-1], *to)) continue;
    if (const std::optional<Point> cell = CellBetween(map, globe, to[-1], *to))
      to = waypoints.insert(to, *cell);
  }
}

bool IsArcClear(const MapView& map, const Globe& globe, Point from, Point to) {
  const int32_t east = globe.ColumnsEast(from.x, to.x);
  if (east < 0) std::swap(from, to);
  const int32_t span = std::abs(east);
  if (span > globe.half_turn()) return false;  // The great circle leaves the map.
  // Across exactly half a turn, neither way round is the shorter.
  const bool has_two_ways = globe.wraps() && globe.AreHalfATurnApart(from, to);
  return ArcSight(map, globe, from, to, span).IsClear(0, span) ||
         (has_two_ways && ArcSight(map, globe, to, from, span).IsClear(0, span));
}

}  // namespace gridreach

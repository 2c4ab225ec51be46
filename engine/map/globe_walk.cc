#include "map/globe_walk.h"

#include <algorithm>
#include <cmath>

#include "map/waypoints.h"

namespace gridreach {
namespace {

using CellVisitor = absl::FunctionRef<bool(Point)>;

// The x of either point may be beyond the seam.
bool WalkBySteps(const Globe& globe, Point from, Point to, CellVisitor visit) {
  const Leg leg(from, to);
  for (int32_t t = 1; t <= leg.steps; ++t) {
    if (!visit({globe.Wrapped(leg.At(t).x), leg.At(t).y})) return false;
  }
  return true;
}

// A clear leg has all the rows that it passes between two columns free in both. So the walk goes
// half of those rows in each column, and crosses in the middle.
bool WalkGreatCircle(const Globe& globe, Point from, Point to, CellVisitor visit) {
  const int32_t east = globe.ColumnsEast(from.x, to.x);
  if (east == 0) return WalkBySteps(globe, from, to, visit);
  if (globe.AreHalfATurnApart(from, to) && !globe.AreAntipodes(from, to)) {
    const bool is_north = globe.Latitude(from.y) + globe.Latitude(to.y) > 0;
    const int32_t y = is_north ? globe.bounds().y2 : globe.bounds().y1;  // Round that pole.
    return WalkBySteps(globe, from, {from.x, y}, visit) &&
           WalkBySteps(globe, {from.x, y}, {to.x, y}, visit) &&
           WalkBySteps(globe, {to.x, y}, to, visit);
  }
  Point at = from;
  for (int32_t column = 1; column <= std::abs(east); ++column) {
    const double row = std::round(globe.RowOfLeg(from, to, std::abs(east), column));
    const Point next = {
        at.x + (east > 0 ? 1 : -1),
        static_cast<int32_t>(std::clamp<double>(row, globe.bounds().y1, globe.bounds().y2))};
    const Point before = {at.x, at.y + (next.y - at.y) / 2};
    const Point after = {next.x, before.y + std::clamp(next.y - at.y, -1, 1)};
    for (const Point turn : {before, after, next}) {
      if (!WalkBySteps(globe, std::exchange(at, turn), turn, visit)) return false;
    }
  }
  return true;
}

}  // namespace

void WalkOnGlobe(const Globe& globe, std::span<const Point> waypoints, bool has_steps,
                 CellVisitor visit) {
  bool goes_on = !waypoints.empty() && visit(waypoints.front());
  for (size_t i = 1; goes_on && i < waypoints.size(); ++i) {
    const Point from = waypoints[i - 1];
    const Point to = waypoints[i];
    goes_on = has_steps ? WalkBySteps(globe, from, {from.x + globe.ColumnsEast(from.x, to.x), to.y},
                                      visit)
                        : WalkGreatCircle(globe, from, to, visit);
  }
}

}  // namespace gridreach

#include "paths/turns/heading.h"

#include <optional>

namespace gridreach {
namespace {

Heading HeadingOf(Point from, Point to) {
  if (from.y == to.y) return from.x < to.x ? Heading::kPlusX : Heading::kMinusX;
  return from.y < to.y ? Heading::kPlusY : Heading::kMinusY;
}

// A heading that is not given is whichever suits.
int QuartersBetween(std::optional<Heading> from, std::optional<Heading> to) {
  const auto is_along_row = [](Heading h) { return h == Heading::kPlusX || h == Heading::kMinusX; };
  if (!from || !to || from == to) return 0;
  return is_along_row(*from) == is_along_row(*to) ? 2 : 1;
}

}  // namespace

int64_t CountTurns(std::span<const Point> waypoints, const Turns& turns) {
  int64_t count = 0;
  std::optional<Heading> facing = turns.leave;
  for (size_t i = 1; i < waypoints.size(); ++i) {
    if (waypoints[i - 1] == waypoints[i]) continue;
    const Heading next = HeadingOf(waypoints[i - 1], waypoints[i]);
    count += QuartersBetween(facing, next);
    facing = next;
  }
  return count + QuartersBetween(facing, turns.arrive);
}

std::array<Point, 3> WayWithFewestTurns(Query ends, const Turns& turns) {
  const std::array row_first = {ends.from, Point{ends.to.x, ends.from.y}, ends.to};
  const std::array column_first = {ends.from, Point{ends.from.x, ends.to.y}, ends.to};
  return CountTurns(row_first, turns) <= CountTurns(column_first, turns) ? row_first : column_first;
}

}  // namespace gridreach

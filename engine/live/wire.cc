#include "live/wire.h"

#include "base/status.h"
#include "map/checks.h"
#include "map/rects.h"
#include "map/waypoints.h"

namespace gridreach {
namespace {

// One rectangle a row.
void AddDiagonal(const Leg& leg, int64_t spacing, bool sealed, const Rect& bounds,
                 std::vector<Rect>& wire) {
  const int64_t first = std::max<int64_t>(leg.from.y - spacing, bounds.y1);
  const int64_t last = std::min<int64_t>(leg.from.y + leg.steps + spacing, bounds.y2);
  for (int64_t y = first; y <= last; ++y) {
    // The steps of the leg that are near this row.
    const int64_t early = std::max<int64_t>(y - leg.from.y - spacing, 0);
    const int64_t late = std::min<int64_t>(y - leg.from.y + spacing + (sealed ? 1 : 0), leg.steps);
    const Rect near = Rect::OfCorners(leg.At(early), leg.At(late));
    wire.push_back(Clamped(near.x1 - spacing, y, near.x2 + spacing, y, bounds));
  }
}

}  // namespace

absl::StatusOr<std::vector<Rect>> WireAlong(std::span<const Point> waypoints, int32_t spacing,
                                            const Rect& bounds, Diagonal rule) {
  if (spacing < 0) return Invalid("the `spacing` must be 0 or more");
  if (!std::ranges::all_of(waypoints, [&](Point p) { return bounds.Contains(p); })) {
    return Invalid("the path leaves the map, whose cells are ", ToString(bounds));
  }
  std::vector<Rect> wire;
  for (size_t i = waypoints.size() == 1 ? 0 : 1; i < waypoints.size(); ++i) {
    Point from = waypoints[i == 0 ? 0 : i - 1];
    Point to = waypoints[i];
    if (from.y > to.y) std::swap(from, to);
    const Leg leg(from, to);
    if (leg.is_diagonal()) {
      if (std::abs(to.x - from.x) != to.y - from.y) {
        return Invalid("each leg of a path must be straight or exactly diagonal");
      }
      GR_TRY(CheckObstacleCount(std::ssize(wire) +
                                std::min(leg.steps + 2 * int64_t{spacing}, bounds.height())));
      AddDiagonal(leg, spacing, spacing == 0 && rule == Diagonal::kSqueeze, bounds, wire);
    } else {
      wire.push_back(Widen(Rect::OfCorners(from, to), spacing, spacing, bounds));
    }
  }
  return wire;
}

}  // namespace gridreach

#include "live/wire.h"

#include <utility>

#include "base/status.h"
#include "map/checks.h"
#include "map/floors.h"
#include "map/rects.h"
#include "map/waypoints.h"

namespace gridreach {
namespace {

// One rectangle a row.
void AddSlanting(const Walk& leg, int64_t spacing, bool sealed, const Rect& bounds,
                 std::vector<Rect>& wire) {
  const Rect rows = Widen(Rect::OfCorners(leg.At(0), leg.At(leg.steps())), 0, spacing, bounds);
  for (int64_t y = rows.y1; y <= rows.y2; ++y) {
    const Steps steps =
        leg.In(Clamped(bounds.x1, y - spacing, bounds.x2, y + spacing + (sealed ? 1 : 0), bounds));
    const Rect near = Rect::OfCorners(leg.At(steps.first), leg.At(steps.last));
    wire.push_back(Clamped(near.x1 - spacing, y, near.x2 + spacing, y, bounds));
  }
}

// For a stretch of the path that takes no link.
absl::Status AddStretch(std::span<const Point> waypoints, int32_t spacing, const Rect& bounds,
                        Diagonal rule, std::vector<Rect>& wire) {
  if (!std::ranges::all_of(waypoints, [&](Point p) { return bounds.Contains(p); })) {
    return Invalid("the path leaves the map, whose cells are ", ToString(bounds));
  }
  for (size_t i = waypoints.size() == 1 ? 0 : 1; i < waypoints.size(); ++i) {
    const Point from = waypoints[i == 0 ? 0 : i - 1];
    const Point to = waypoints[i];
    const int64_t rows = std::abs(to.y - from.y);
    if (from.x != to.x && from.y != to.y) {
      if (rule != Diagonal::kAny && std::abs(to.x - from.x) != rows) {
        return Invalid("each leg of a path must be straight or exactly diagonal");
      }
      GR_TRY(CheckObstacleCount(std::ssize(wire) +
                                std::min(rows + 2 * int64_t{spacing}, bounds.height())));
      AddSlanting({from, to}, spacing, spacing == 0 && rule == Diagonal::kSqueeze, bounds, wire);
    } else {
      wire.push_back(Widen(Rect::OfCorners(from, to), spacing, spacing, bounds));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Rect>> WireAlong(std::span<const Point> waypoints,
                                            std::span<const LinkTaken> links, int32_t spacing,
                                            const Rect& bounds, const Legend& legend,
                                            Diagonal rule) {
  if (legend.is_globe()) return Invalid("a wire cannot be laid on the globe; block its cells");
  if (spacing < 0) return Invalid("the `spacing` must be 0 or more");
  for (int64_t least = 0; const LinkTaken& link : links) {
    if (link.waypoint < least || link.waypoint >= std::ssize(waypoints))
      return Invalid("a path's links must be at its waypoints, in order");
    least = link.waypoint + 1;
  }
  std::vector<Rect> wire;
  absl::Status status;
  ForEachWalk(waypoints, links, [&](std::span<const Point> walk) {
    if (status.ok())
      status = AddStretch(walk, spacing, OnItsFloor(bounds, legend, walk[0]).floor, rule, wire);
  });
  GR_TRY(status);
  return wire;
}

}  // namespace gridreach

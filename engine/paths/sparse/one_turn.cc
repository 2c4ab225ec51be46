#include "paths/sparse/one_turn.h"

#include "absl/container/inlined_vector.h"

namespace gridreach {
namespace {

// Where such a path could turn, inside the bounds. A turn of 135° is never on a shortest path.
absl::InlinedVector<Point, 6> Corners(Point a, Point b, bool diagonals, const Rect& bounds) {
  if (!diagonals) return {{b.x, a.y}, {a.x, b.y}};
  const Point step = Leg(a, b).step;
  const int32_t slants = std::min(std::abs(b.x - a.x), std::abs(b.y - a.y));
  absl::InlinedVector<Point, 6> corners = {{b.x - step.x * slants, b.y - step.y * slants},
                                           {a.x + step.x * slants, a.y + step.y * slants},
                                           {b.x, a.y},
                                           {a.x, b.y}};
  // Between two diagonals.
  for (const int64_t slope : {1, -1}) {
    const int64_t both = b.x - a.x + slope * (b.y - a.y);
    const int64_t x = a.x + both / 2;
    const int64_t y = a.y + slope * (both / 2);
    if (both % 2 == 0 && bounds.x1 <= x && x <= bounds.x2 && bounds.y1 <= y && y <= bounds.y2) {
      corners.push_back({static_cast<int32_t>(x), static_cast<int32_t>(y)});
    }
  }
  return corners;
}

}  // namespace

std::optional<Waypoints> WithOneTurn(const Core& core, const Place& from, const Place& to,
                                     const Length& length, bool is_whole) {
  const bool diagonals = core.rule != Diagonal::kNever;
  for (const Point corner : Corners(from.point, to.point, diagonals, core.bounds)) {
    Length own;
    for (const Leg& leg : {Leg(from.point, corner), Leg(corner, to.point)}) {
      (leg.is_diagonal() && !is_whole ? own.roots : own.ones) += leg.steps;
    }
    if (own != length) continue;
    const std::optional<Place> turn = core.PlaceOf(corner);
    if (!turn || !core.IsClear(from, *turn) || !core.IsClear(*turn, to)) continue;
    Waypoints path = {from.point};
    AddLeg(path, corner);
    AddLeg(path, to.point);
    return path;
  }
  return std::nullopt;
}

}  // namespace gridreach

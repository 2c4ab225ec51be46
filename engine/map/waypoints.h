// Paths as lists of waypoints.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <ranges>
#include <span>
#include <vector>

#include "gridreach/geometry.h"

namespace gridreach {

using Waypoints = std::vector<Point>;

// Calls visit(waypoints) for each part of a path that is walked, before, between and after its
// links.
template <typename TakenLinks, typename Visit>
void ForEachWalk(std::span<const Point> path, const TakenLinks& links, const Visit& visit) {
  size_t first = 0;
  for (const auto& link : links) {
    const auto end = static_cast<size_t>(link.waypoint + 1);
    visit(path.subspan(first, end - first));
    first = end;
  }
  if (first < path.size()) visit(path.subspan(first));
}

// A straight or exactly diagonal part of a path.
struct Leg {
  Point from;
  Point step;  // Each of x and y is -1, 0 or 1.
  int32_t steps;

  Leg(Point a, Point b)
      : from(a),
        step{std::clamp(b.x - a.x, -1, 1), std::clamp(b.y - a.y, -1, 1)},
        steps(std::max(std::abs(b.x - a.x), std::abs(b.y - a.y))) {}

  bool is_diagonal() const { return step.x != 0 && step.y != 0; }
  Point At(int64_t t) const {
    return {static_cast<int32_t>(from.x + t * step.x), static_cast<int32_t>(from.y + t * step.y)};
  }
};

// Steps along a leg, from `first` to `last`.
struct Steps {
  int64_t first;
  int64_t last;

  bool empty() const { return first > last; }
  friend bool operator<(const Steps& a, const Steps& b) { return a.first < b.first; }
};

// Narrows `steps` to the t for which from + t·step is between `low` and `high`.
inline void Confine(Steps& steps, int64_t from, int32_t step, int64_t low, int64_t high) {
  if (step == 0) {
    if (from < low || from > high) steps.last = -1;
  } else {
    steps.first = std::max(steps.first, step > 0 ? low - from : from - high);
    steps.last = std::min(steps.last, step > 0 ? high - from : from - low);
  }
}

// The t from 0 to `last` for which from + t·step is within `margin` of the box.
inline Steps StepsIn(const Rect& box, int64_t margin, Point from, Point step, int64_t last) {
  Steps steps = {0, last};
  Confine(steps, from.x, step.x, box.x1 - margin, box.x2 + margin);
  Confine(steps, from.y, step.y, box.y1 - margin, box.y2 + margin);
  return steps;
}

// The cells that are nearest to a leg in any direction, one for each step along its longer side.
class Walk {
 public:
  Walk(Point from, Point to)
      : leg_(from, to), dx_(std::abs(to.x - from.x)), dy_(std::abs(to.y - from.y)) {}

  int64_t steps() const { return leg_.steps; }
  Point At(int64_t t) const {
    return {leg_.from.x + leg_.step.x * Share(dx_, t), leg_.from.y + leg_.step.y * Share(dy_, t)};
  }

  // The steps that are in the box. Each coordinate moves one way only, so it can bisect.
  Steps In(const Rect& box) const {
    const auto count = [&](const auto& is_early) {
      const auto all = std::views::iota(int32_t{0}, leg_.steps + 1);
      return int64_t{std::ranges::partition_point(all, [&](int32_t t) { return is_early(At(t)); }) -
                     all.begin()};
    };
    const bool right = leg_.step.x >= 0;
    const bool down = leg_.step.y >= 0;
    return {count([&](Point p) {
              return (right ? p.x < box.x1 : p.x > box.x2) || (down ? p.y < box.y1 : p.y > box.y2);
            }),
            count([&](Point p) {
              return (right ? p.x <= box.x2 : p.x >= box.x1) &&
                     (down ? p.y <= box.y2 : p.y >= box.y1);
            }) - 1};
  }

 private:
  int32_t Share(int64_t side, int64_t t) const {
    if (side == 0 || side == steps()) return static_cast<int32_t>(side == 0 ? 0 : t);
    return static_cast<int32_t>((2 * side * t + steps()) / (2 * steps()));
  }

  Leg leg_;
  int64_t dx_;
  int64_t dy_;
};

// Goes on to `to`, in one leg. A waypoint that is then no turn is dropped.
inline void AddLeg(Waypoints& path, Point to) {
  const Point last = path.back();
  if (to == last) return;
  const Point before = path[path.size() - std::min<size_t>(path.size(), 2)];
  if (Leg(before, last).step == Leg(last, to).step) path.pop_back();
  path.push_back(to);
}

// Goes on to `to` over open ground: straight, and then diagonally or straight the other way.
inline void AddOpenWay(Waypoints& path, Point to, bool diagonals) {
  const Point from = path.back();
  const Point step = Leg(from, to).step;
  const int32_t slants = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  AddLeg(path,
         diagonals ? Point{to.x - step.x * slants, to.y - step.y * slants} : Point{to.x, from.y});
  AddLeg(path, to);
}

}  // namespace gridreach

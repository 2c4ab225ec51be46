#include "reach/shadows.h"

#include <algorithm>
#include <utility>

#include "map/rects.h"

namespace gridreach {
namespace {

constexpr int64_t kFar = int64_t{1} << 40;

// Along one axis, with no diagonals: where T's distance less S's is least, and that least.
struct Stretch {
  int64_t first;
  int64_t last;
  int64_t excess;
};

Stretch BestStretch(int64_t s1, int64_t s2, int64_t t1, int64_t t2) {
  if (t1 <= s1 && s2 <= t2) return {-kFar, kFar, 0};
  if (s1 <= t1 && t2 <= s2) return {t1, t2, 0};
  if (t2 > s2) return t1 > s2 ? Stretch{t1, kFar, s2 - t1} : Stretch{t1, kFar, 0};
  return t2 < s1 ? Stretch{-kFar, t2, t2 - s1} : Stretch{-kFar, t2, 0};
}

// Tightens each of the area's boxes to what the other allows. False if it is empty.
bool Tighten(Area& area) {
  if (area.upright.empty() || area.turned.empty()) return false;
  const Rect t = area.turned;
  area.upright = Clamped((int64_t{t.x1} + t.y1 + 1) >> 1, (int64_t{t.x1} - t.y2 + 1) >> 1,
                         (int64_t{t.x2} + t.y2) >> 1, (int64_t{t.x2} - t.y1) >> 1, area.upright);
  const Rect u = area.upright;
  area.turned = Clamped(int64_t{u.x1} + u.y1, int64_t{u.x1} - u.y2, int64_t{u.x2} + u.y2,
                        int64_t{u.x2} - u.y1, t);
  return !area.upright.empty() && !area.turned.empty();
}

// Slices off what lies beyond each side of the shadow in turn, and appends it to `rest`.
void Subtract(Area area, const Area& shadow, Areas& rest) {
  Area both = {area.upright.Intersection(shadow.upright), area.turned.Intersection(shadow.turned)};
  if (!Tighten(both)) return rest.push_back(area);
  for (Rect Area::*const box : {&Area::turned, &Area::upright}) {
    const auto keep = [&](int32_t Rect::*side, int32_t value) {
      Area slice = area;
      slice.*box.*side = value;
      if (Tighten(slice)) rest.push_back(slice);
    };
    Rect& own = area.*box;
    const Rect& other = shadow.*box;
    for (const auto& [low, high] : {std::pair(&Rect::x1, &Rect::x2), {&Rect::y1, &Rect::y2}}) {
      if (own.*low < other.*low) keep(high, other.*low - 1);
      if (own.*high > other.*high) keep(low, other.*high + 1);
      own.*low = std::max(own.*low, other.*low);
      own.*high = std::min(own.*high, other.*high);
    }
  }
}

Rect Box(int64_t x1, int64_t y1, int64_t x2, int64_t y2) {
  return Clamped(x1, y1, x2, y2, Area::kAll);
}

}  // namespace

// T's *margin* is how much cheaper it is in the heart of a shadow. That lets the shadow start
// sooner.
Areas OutsideShadows(const Area& area, const Rect& s, const Rect& t, int64_t slack,
                     bool diagonals) {
  Areas areas = {area};
  const auto shade = [&](const Area& shadow) {
    Areas rest;
    for (const Area& part : areas) Subtract(part, shadow, rest);
    areas = std::move(rest);
  };
  if (!diagonals) {
    const Stretch x = BestStretch(s.x1, s.x2, t.x1, t.x2);
    const Stretch y = BestStretch(s.y1, s.y2, t.y1, t.y2);
    const int64_t margin = slack - x.excess - y.excess;
    const int64_t back = margin / 4;  // A step back on each axis is one from T, and one towards S.
    if (margin >= 0) shade({Box(x.first - back, y.first - back, x.last + back, y.last + back)});
    return areas;
  }
  // In T's wedge on one side, its distance is the one along that axis. S's is at least its own.
  if (const int64_t m = slack + t.x2 - s.x2; m >= 0) {
    shade(
        {Box(t.x2 - m / 2, -kFar, kFar, kFar), Box(t.x2 + t.y1 - m, t.x2 - t.y2 - m, kFar, kFar)});
  }
  if (const int64_t m = slack + s.x1 - t.x1; m >= 0) {
    shade({Box(-kFar, -kFar, t.x1 + m / 2, kFar),
           Box(-kFar, -kFar, t.x1 + t.y2 + m, t.x1 - t.y1 + m)});
  }
  if (const int64_t m = slack + t.y2 - s.y2; m >= 0) {
    shade(
        {Box(-kFar, t.y2 - m / 2, kFar, kFar), Box(t.x1 + t.y2 - m, -kFar, kFar, t.x2 - t.y2 + m)});
  }
  if (const int64_t m = slack + s.y1 - t.y1; m >= 0) {
    shade({Box(-kFar, -kFar, kFar, t.y1 + m / 2),
           Box(-kFar, t.x1 - t.y1 - m, t.x2 + t.y1 + m, kFar)});
  }
  return areas;
}

}  // namespace gridreach

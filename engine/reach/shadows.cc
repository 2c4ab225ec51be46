#include "reach/shadows.h"

#include <algorithm>
#include <array>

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

// Each step back from a best stretch costs T at most two against S. Both axes share the margin.
std::optional<Rect> SquareShadow(const Rect& s, const Rect& t, int64_t slack) {
  const Stretch x = BestStretch(s.x1, s.x2, t.x1, t.x2);
  const Stretch y = BestStretch(s.y1, s.y2, t.y1, t.y2);
  const int64_t margin = slack - x.excess - y.excess;
  if (margin < 0) return std::nullopt;
  const int64_t back = margin / 4;
  return Clamped(x.first - back, y.first - back, x.last + back, y.last + back, kWholePlane);
}

// On the side of S where T is furthest. In T's own wedge on that side, its distance is the one
// along that axis, and S's is no less than its own. Each step back out of the wedge costs T one.
std::optional<Rect> WedgeShadow(const Rect& s, const Rect& t, int64_t slack) {
  const std::array<int64_t, 4> leads = {int64_t{t.x2} - s.x2, int64_t{s.x1} - t.x1,
                                        int64_t{t.y2} - s.y2, int64_t{s.y1} - t.y1};
  const auto side = std::ranges::max_element(leads);
  const int64_t margin = slack + *side;
  if (margin < 0) return std::nullopt;
  const int64_t x1 = t.x1;
  const int64_t x2 = t.x2;
  const auto area = [&](int64_t a1, int64_t b1, int64_t a2, int64_t b2) {
    return Clamped(a1 - margin / 2, b1 - margin / 2, a2 + margin / 2, b2 + margin / 2, kWholePlane);
  };
  switch (side - leads.begin()) {
    case 0:
      return area(x2 + t.y1, x2 - t.y2, kFar, kFar);
    case 1:
      return area(-kFar, -kFar, x1 + t.y2, x1 - t.y1);
    case 2:
      return area(x1 + t.y2, -kFar, kFar, x2 - t.y2);
    default:
      return area(-kFar, x1 - t.y1, x2 + t.y1, kFar);
  }
}

}  // namespace

std::optional<Rect> ShadowOf(const Rect& s, const Rect& t, int64_t slack, bool diagonals) {
  return diagonals ? WedgeShadow(s, t, slack) : SquareShadow(s, t, slack);
}

absl::InlinedVector<Rect, 4> Without(Rect area, const Rect& shadow) {
  if (!area.Overlaps(shadow)) return {area};
  absl::InlinedVector<Rect, 4> parts;
  if (area.x1 < shadow.x1) parts.push_back({area.x1, area.y1, shadow.x1 - 1, area.y2});
  if (area.x2 > shadow.x2) parts.push_back({shadow.x2 + 1, area.y1, area.x2, area.y2});
  area.x1 = std::max(area.x1, shadow.x1);
  area.x2 = std::min(area.x2, shadow.x2);
  if (area.y1 < shadow.y1) parts.push_back({area.x1, area.y1, area.x2, shadow.y1 - 1});
  if (area.y2 > shadow.y2) parts.push_back({area.x1, shadow.y2 + 1, area.x2, area.y2});
  return parts;
}

}  // namespace gridreach

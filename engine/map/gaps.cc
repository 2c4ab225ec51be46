// The band is cut at each height where a side ends or two cross. In each strip the sides then keep
// their order, and between neighbours lies a trapezoid that is all covered or all uncovered. Only
// sides whose spans overlap need each other's cuts, so such a group is cut by itself.

#include "map/gaps.h"

#include <cmath>
#include <vector>

#include "base/progress.h"
#include "base/status.h"

namespace gridreach {
namespace {

// In cells. Less than this is rounding, as where two polygons share a side.
constexpr double kThinnest = 1e-6;

using SideList = std::vector<const PolygonSide*>;

// Sorts `sides` from left to right, and returns how far above `bottom` they keep that order.
double SortForStrip(SideList& sides, double bottom, double top) {
  while (true) {
    const double middle = (bottom + top) / 2;
    std::ranges::sort(sides, {}, [&](const PolygonSide* side) { return side->XAt(middle); });
    double lowest = top;
    for (size_t i = 1; i < sides.size(); ++i) {
      const double below = sides[i]->XAt(bottom) - sides[i - 1]->XAt(bottom);
      const double above = sides[i]->XAt(top) - sides[i - 1]->XAt(top);
      if (std::min(below, above) > -kThinnest || below == above) continue;
      const double crossing = bottom + (top - bottom) * below / (below - above);
      if (crossing > bottom + kThinnest) lowest = std::min(lowest, crossing);
    }
    if (lowest >= top - kThinnest) return top;
    top = lowest;
  }
}

// Sides whose spans overlap, and the stretch of the band from the last group to their right end.
struct SideGroup {
  SideList sides;
  double left = -HUGE_VAL;
  double right = -HUGE_VAL;
  int winding = 0;  // At `left`.
};

// `sides` cross the whole strip, in order. Returns the winding to their right.
int FindGapsInStrip(const SideGroup& group, const SideList& sides, double bottom, double top,
                    absl::FunctionRef<void(double, double)> found) {
  int winding = group.winding;
  std::pair<double, double> left = {group.left, group.left};  // At the bottom, and at the top.
  const auto advance_to = [&](std::pair<double, double> right) {
    const double width = std::max(right.first - left.first, right.second - left.second);
    if (winding == 0 && width > kThinnest && top - bottom > kThinnest) {
      found(std::min(left.first, left.second), std::max(right.first, right.second));
    }
    left = right;
  };
  for (const PolygonSide* side : sides) {
    advance_to({side->XAt(bottom), side->XAt(top)});
    winding += side->winding;
  }
  advance_to({group.right, group.right});
  return winding;
}

// Returns the winding to the group's right, which is the same at every height.
absl::StatusOr<int> FindGapsInGroup(SideGroup& group, double bottom, double top,
                                    absl::FunctionRef<void(double, double)> found) {
  std::ranges::sort(group.sides, {}, [](const PolygonSide* side) { return side->low.y; });
  auto next = group.sides.begin();
  SideList open;
  int winding = group.winding;
  for (int64_t strips = 1; bottom < top; ++strips) {
    if (strips % 1024 == 0) GR_TRY(Checkpoint("shapes", strips));
    for (; next != group.sides.end() && (*next)->low.y <= bottom; ++next) open.push_back(*next);
    std::erase_if(open, [&](const PolygonSide* side) { return side->high.y <= bottom; });
    double cut = next == group.sides.end() ? top : std::min(top, (*next)->low.y);
    for (const PolygonSide* side : open) cut = std::min(cut, side->high.y);
    cut = SortForStrip(open, bottom, cut);
    winding = FindGapsInStrip(group, open, bottom, cut, found);
    bottom = cut;
  }
  return winding;
}

}  // namespace

absl::Status FindGaps(std::span<const PolygonSide> sides, double bottom, double top,
                      absl::FunctionRef<void(double, double)> found) {
  struct Spanned {
    double left;
    double right;
    const PolygonSide* side;
  };
  std::vector<Spanned> spans;
  for (const PolygonSide& side : sides) {
    if (side.low.y >= top) continue;
    const auto [left, right] = side.SpanBetween(bottom, top);
    spans.push_back({left, right, &side});
  }
  std::ranges::sort(spans, {}, &Spanned::left);

  SideGroup group;
  for (auto next = spans.begin(); next != spans.end();) {
    group.sides.clear();
    for (group.right = next->right; next != spans.end() && next->left <= group.right; ++next) {
      group.sides.push_back(next->side);
      group.right = std::max(group.right, next->right);
    }
    GR_ASSIGN(group.winding, FindGapsInGroup(group, bottom, top, found));
    group.left = group.right;
  }
  found(group.left, HUGE_VAL);
  return absl::OkStatus();
}

}  // namespace gridreach

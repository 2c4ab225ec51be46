// Locator::Find. Highway compiles this file once for each instruction set, and picks at run time.

#include <algorithm>

#include "spatial/locator.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/locator_scan.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace gridreach::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The value of the rectangle that holds `p`, or 0. There is no branch to mispredict.
HWY_INLINE uint32_t Scan(const LocatorNode& node, Point p) {
  const hn::CappedTag<int32_t, LocatorNode::kWidth> tag;
  const hn::RebindToUnsigned<decltype(tag)> value_tag;
  const auto x = hn::Set(tag, p.x);
  const auto y = hn::Set(tag, p.y);
  auto found = hn::Zero(value_tag);
  for (size_t i = 0; i < LocatorNode::kWidth; i += hn::Lanes(tag)) {
    const auto beside = hn::Or(hn::Lt(x, hn::Load(tag, &node.x1[i])),  //
                               hn::Gt(x, hn::Load(tag, &node.x2[i])));
    const auto beyond = hn::Or(hn::Lt(y, hn::Load(tag, &node.y1[i])),  //
                               hn::Gt(y, hn::Load(tag, &node.y2[i])));
    const auto miss = hn::RebindMask(value_tag, hn::Or(beside, beyond));
    found = hn::Max(found, hn::IfThenZeroElse(miss, hn::Load(value_tag, &node.value[i])));
  }
  return hn::GetLane(hn::MaxOfLanes(value_tag, found));
}

// Takes a group of points down one level at a time, fetching each one's next node meanwhile.
void Descend(const Locator& locator, std::span<const Point> points, std::span<uint32_t> at) {
  constexpr size_t kGroup = 64;
  const LocatorNode* nodes = locator.nodes.data();
  std::ranges::fill(at, static_cast<uint32_t>(locator.nodes.size() - 1));
  for (size_t begin = 0; begin < points.size(); begin += kGroup) {
    const size_t end = std::min(begin + kGroup, points.size());
    for (size_t level = locator.level_ends.size(); level > 1; --level) {
      for (size_t i = begin; i < end; ++i) {
        at[i] = Scan(nodes[at[i]], points[i]);
        const LocatorNode& next = nodes[at[i]];
        for (const auto* line : {&next.x1, &next.y1, &next.x2, &next.y2}) __builtin_prefetch(line);
        __builtin_prefetch(&next.value);
      }
    }
    for (size_t i = begin; i < end; ++i) at[i] = Scan(nodes[at[i]], points[i]);
  }
}

}  // namespace gridreach::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridreach {

HWY_EXPORT(Descend);

void Locator::Find(std::span<const Point> points, std::span<uint32_t> labels) const {
  HWY_DYNAMIC_DISPATCH(Descend)(*this, points, labels.first(points.size()));
}

}  // namespace gridreach
#endif

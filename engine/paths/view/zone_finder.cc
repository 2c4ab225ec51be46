#include "paths/view/zone_finder.h"

#include <algorithm>

#include "spatial/box_tree.h"

namespace gridreach {
namespace {

struct NumberedZones {
  std::vector<uint32_t> numbers;  // By place in the tree.
  BoxTree tree;

  static NumberedZones Of(std::span<const Zone> zones) {
    std::vector<Rect> rects(zones.size());
    std::ranges::transform(zones, rects.begin(), &Zone::rect);
    std::vector<uint32_t> numbers = SpatialOrder(rects);
    std::ranges::transform(numbers, rects.begin(), [&](uint32_t i) { return zones[i].rect; });
    return {std::move(numbers), BoxTree(std::move(rects))};
  }
};

}  // namespace

void ZoneFinder::Find(const Rect& window, size_t most, std::vector<Zone>& found) const {
  if (zones_ == nullptr) return;
  const std::vector<Zone>& zones = *zones_;
  std::vector<uint32_t> inside;
  const auto add = [&](uint32_t number) {
    inside.push_back(number);
    return found.size() + inside.size() <= most;
  };
  if (scans_ < kScansPerTree) {
    ++scans_;
    for (uint32_t i = 0; i < zones.size(); ++i) {
      if (zones[i].rect.Overlaps(window) && !add(i)) break;
    }
  } else {
    const NumberedZones& all = **tree_.Get<NumberedZones>([&] { return NumberedZones::Of(zones); });
    all.tree.Search([&](const Rect& box) { return box.Overlaps(window); },
                    [&](size_t place) { return add(all.numbers[place]); });
    std::ranges::sort(inside);
  }
  for (const uint32_t i : inside)
    found.push_back({zones[i].rect.Intersection(window), zones[i].cost});
}

}  // namespace gridreach

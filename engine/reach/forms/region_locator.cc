#include "reach/forms/region_locator.h"

#include <algorithm>

#include "base/blocks.h"
#include "base/buffer.h"

namespace gridreach {

RegionLocator RegionLocator::Build(const Rect& bounds, std::span<const Rect> rooms,
                                   const Labels& labels, std::span<const Rect> rects) {
  std::vector<size_t> counts(labels.count + 1);
  for (const Label label : labels.of_room) ++counts[label];
  const auto usual = static_cast<Label>(std::ranges::max_element(counts) - counts.begin());
  Buffer<uint32_t> values;
  if (rects.size() < counts[usual]) {
    Buffer<Rect> exceptions;
    exceptions.reserve(rooms.size() - counts[usual] + rects.size());
    values.reserve(exceptions.capacity());
    const auto add = [&](const Rect& rect, Label label) {
      exceptions.push_back(rect);
      values.push_back(label + 1);
    };
    auto rect = rects.begin();
    for (size_t i = 0; i < rooms.size(); ++i) {
      if (labels.of_room[i] == usual) continue;
      while (rect != rects.end() && rect->y1 < rooms[i].y1) add(*rect++, kBlocked);
      add(rooms[i], labels.of_room[i]);
    }
    while (rect != rects.end()) add(*rect++, kBlocked);
    // Only obstacles can overlap.
    if (rects.empty()) return {Locator::Build(bounds, exceptions, values), usual};
    if (const std::optional<Locator> quick = Locator::BuildQuick(bounds, exceptions, values))
      return {*quick, usual};
  }
  values.resize(rooms.size());
  std::ranges::transform(labels.of_room, values.begin(), [](Label label) { return label + 1; });
  return {Locator::Build(bounds, rooms, values), kBlocked};
}

void RegionLocator::Save(BlockWriter& blocks) const {
  blocks.AddValue(usual_);
  locator_.Save(blocks);
}

std::optional<RegionLocator> RegionLocator::Load(BlockReader& blocks, const Rect& bounds,
                                                 uint32_t region_count) {
  const auto usual = blocks.NextValue<Label>();
  const std::optional<Locator> locator = Locator::Load(blocks, bounds, region_count + 1);
  if (!locator || usual > region_count) return std::nullopt;
  return RegionLocator(*locator, usual);
}

}  // namespace gridreach

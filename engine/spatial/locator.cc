#include "spatial/locator.h"

#include <numeric>

#include "base/blocks.h"

namespace gridreach {

std::optional<Locator> Locator::BuildQuick(const Rect& bounds, std::span<const Rect> rooms,
                                           std::span<const uint32_t> values) {
  std::optional<RoomGrid> grid = RoomGrid::Build(bounds, rooms, values);
  if (!grid) return std::nullopt;
  Locator locator;
  locator.grid_ = *std::move(grid);
  return locator;
}

Locator Locator::Build(const Rect& bounds, std::span<const Rect> rooms,
                       std::span<const uint32_t> values) {
  if (std::optional<Locator> quick = BuildQuick(bounds, rooms, values)) return *std::move(quick);
  Locator locator;
  std::vector<uint32_t> numbers(values.empty() ? rooms.size() : 0);
  std::iota(numbers.begin(), numbers.end(), 1);
  locator.tree_ = TileTree::Build(bounds, rooms, values.empty() ? numbers : values);
  return locator;
}

Locator Locator::Build(const Rect& bounds, std::span<const Rect> rooms) {
  return Build(bounds, rooms, {});
}

void Locator::Find(std::span<const Point> points, std::span<uint32_t> values) const {
  is_quick() ? grid_.Find(points, values) : tree_.Find(points, values);
}

uint32_t Locator::Find(Point point) const {
  return is_quick() ? grid_.Find(point) : tree_.Find(point);
}

void Locator::Save(BlockWriter& blocks) const {
  blocks.AddValue(grid_.shape);
  blocks.Add(grid_.starts);
  blocks.Add(grid_.entries);
  blocks.Add(tree_.nodes);
  blocks.Add(tree_.level_ends);
}

std::optional<Locator> Locator::Load(BlockReader& blocks, const Rect& bounds, uint32_t most) {
  Locator locator;
  locator.grid_ = {blocks.NextValue<RoomGrid::Shape>(), blocks.Next<uint32_t>(),
                   blocks.Next<RoomGrid::Entry>()};
  locator.tree_ = {blocks.Next<TileNode>(), blocks.Next<uint32_t>()};
  const bool valid = blocks.ok() && (locator.is_quick() ? locator.grid_.IsValid(bounds, most)
                                                        : locator.tree_.IsValid(most));
  return valid ? std::optional(locator) : std::nullopt;
}

}  // namespace gridreach

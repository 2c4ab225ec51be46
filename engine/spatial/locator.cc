#include "spatial/locator.h"

#include <numeric>

#include "base/blocks.h"
#include "spatial/tile_tree.h"

namespace gridreach {

struct Locator::Parts {
  TileTree tree;
};

Locator Locator::Build(const Rect& bounds, std::span<const Rect> rooms,
                       std::span<const uint32_t> values) {
  return Locator(std::make_shared<Parts>(Parts{TileTree::Build(bounds, rooms, values)}));
}

Locator Locator::Build(const Rect& bounds, std::span<const Rect> rooms) {
  std::vector<uint32_t> numbers(rooms.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  return Build(bounds, rooms, numbers);
}

void Locator::Find(std::span<const Point> points, std::span<uint32_t> values) const {
  parts_->tree.Find(points, values);
}

uint32_t Locator::Find(Point point) const { return parts_->tree.Find(point); }

void Locator::Save(BlockWriter& blocks) const {
  blocks.Add(parts_->tree.nodes);
  blocks.Add(parts_->tree.level_ends);
}

std::optional<Locator> Locator::Load(BlockReader& blocks, const Rect& /*bounds*/, uint32_t most) {
  const TileTree tree = {blocks.Next<TileNode>(), blocks.Next<uint32_t>()};
  if (!blocks.ok() || !tree.IsValid(most)) return std::nullopt;
  return Locator(std::make_shared<Parts>(Parts{tree}));
}

}  // namespace gridreach

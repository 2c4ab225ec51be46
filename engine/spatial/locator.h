// Finds which of many disjoint rectangles holds a point.

#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "gridreach/geometry.h"
#include "spatial/room_grid.h"
#include "spatial/tile_tree.h"

namespace gridreach {

class BlockReader;
class BlockWriter;

// Immutable, and cheap to copy. It is a grid where the rooms suit one, and otherwise a tree.
class Locator {
 public:
  Locator() = default;  // Only to be assigned to.

  // `rooms` are disjoint, inside `bounds`, and in order of y1, then x1. Their values are not 0.
  // O(n log n) at worst, and usually O(n).
  static Locator Build(const Rect& bounds, std::span<const Rect> rooms,
                       std::span<const uint32_t> values);
  // The same, where each room's value is its place plus 1.
  static Locator Build(const Rect& bounds, std::span<const Rect> rooms);

  // Nothing unless it can be quick. Here rectangles may overlap, if they have the same value.
  static std::optional<Locator> BuildQuick(const Rect& bounds, std::span<const Rect> rooms,
                                           std::span<const uint32_t> values);

  // The value of the room that holds each point, or 0. O(log n) a point at worst, and usually O(1).
  // A batch overlaps their waits for memory.
  void Find(std::span<const Point> points, std::span<uint32_t> values) const;
  uint32_t Find(Point point) const;

  void Save(BlockWriter& blocks) const;
  // Nothing unless the blocks are safe to search, and give no value above `most`.
  static std::optional<Locator> Load(BlockReader& blocks, const Rect& bounds, uint32_t most);

  // Whether it takes O(1) a point.
  bool is_quick() const { return tree_.nodes.empty(); }

 private:
  // One of these is empty.
  RoomGrid grid_;
  TileTree tree_;
};

}  // namespace gridreach

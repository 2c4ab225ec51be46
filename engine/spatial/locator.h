// Finds which of many disjoint rectangles holds a point.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "gridreach/geometry.h"

namespace gridreach {

class BlockReader;
class BlockWriter;

// Immutable, and cheap to copy. It picks its method from counts; locator.cc says how.
class Locator {
 public:
  Locator() = default;  // Only to be assigned to.

  // `rooms` are disjoint, inside `bounds`, and in order of y1, then x1. Their values are not 0.
  // O(n log n) at worst, and usually O(n).
  static Locator Build(const Rect& bounds, std::span<const Rect> rooms,
                       std::span<const uint32_t> values);
  // The same, where each room's value is its place plus 1.
  static Locator Build(const Rect& bounds, std::span<const Rect> rooms);

  // The value of the room that holds each point, or 0. O(log n) a point at worst, and usually O(1).
  // A batch overlaps their waits for memory.
  void Find(std::span<const Point> points, std::span<uint32_t> values) const;
  uint32_t Find(Point point) const;

  void Save(BlockWriter& blocks) const;
  // Nothing unless the blocks are safe to search, and give no value above `most`.
  static std::optional<Locator> Load(BlockReader& blocks, const Rect& bounds, uint32_t most);

  struct Parts;
  explicit Locator(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}
  const Parts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const Parts> parts_;
};

}  // namespace gridreach

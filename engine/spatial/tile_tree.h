// Finds the room that holds a point: a multiversion B-tree.
//
// Going down the rows, open *tiles* divide up the columns, and each holds up to 16 rooms. A full
// tile closes at that row, and the rooms that go on are dealt out to new tiles. Closed tiles are
// disjoint rectangles too, so the same step builds the level above, until one node is left.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/array.h"
#include "gridreach/geometry.h"

namespace gridreach {

// Sixteen disjoint rectangles with a value each, laid out for one vector scan. An unused place has
// the value 0.
struct alignas(64) TileNode {
  static constexpr size_t kWidth = 16;

  std::array<int32_t, kWidth> x1;
  std::array<int32_t, kWidth> y1;
  std::array<int32_t, kWidth> x2;
  std::array<int32_t, kWidth> y2;
  std::array<uint32_t, kWidth> value;  // A label on the lowest level, and otherwise a node.
};

struct TileTree {
  Array<TileNode> nodes;  // An empty node, then the levels from the lowest; the root is last.
  Array<uint32_t> level_ends;

  // `rooms` are disjoint, inside `bounds`, and in order of y1. Their labels are not 0. O(n log n).
  static TileTree Build(const Rect& bounds, std::span<const Rect> rooms,
                        std::span<const uint32_t> labels);

  // The label of the room that holds each point, or 0. O(log n) a point; a batch overlaps their
  // waits for memory.
  void Find(std::span<const Point> points, std::span<uint32_t> labels) const;
  uint32_t Find(Point point) const;

  // Whether arrays that came from a file are safe to search, and give no label above `max_label`.
  bool IsValid(uint32_t max_label) const;
};

}  // namespace gridreach

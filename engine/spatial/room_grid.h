// Finds the room that holds a point in O(1): a grid of buckets, shaped like the average room, in
// which each bucket lists the rooms that overlap it.

#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/array.h"
#include "gridreach/geometry.h"

namespace gridreach {

struct RoomGrid {
  // Its corners are counted from the low corner of the bounds.
  struct Entry {
    Point low;
    Point high;
    uint32_t value;
  };
  // A bucket is 2^x_shift by 2^y_shift cells.
  struct Shape {
    Rect bounds;
    uint32_t x_shift = 0;
    uint32_t y_shift = 0;

    size_t Column(int32_t x) const { return static_cast<uint32_t>(x - bounds.x1) >> x_shift; }
    size_t Row(int32_t y) const { return static_cast<uint32_t>(y - bounds.y1) >> y_shift; }
    Point Offset(Point p) const { return {p.x - bounds.x1, p.y - bounds.y1}; }
    size_t columns() const { return Column(bounds.x2) + 1; }
    size_t size() const { return columns() * (Row(bounds.y2) + 1); }
  };

  Shape shape;
  Array<uint32_t> starts;  // Of each bucket's entries, and their end.
  Array<Entry> entries;    // And a few more, with the value 0.

  // As Locator::Build. Nothing if the rooms crowd into few buckets, or each cross many.
  static std::optional<RoomGrid> Build(const Rect& bounds, std::span<const Rect> rooms,
                                       std::span<const uint32_t> values);

  // The value of the room that holds each point, or 0.
  void Find(std::span<const Point> points, std::span<uint32_t> values) const;
  uint32_t Find(Point point) const;

  // Whether arrays that came from a file are safe to search, and give no value above `most`.
  bool IsValid(const Rect& bounds, uint32_t most) const;
};

}  // namespace gridreach

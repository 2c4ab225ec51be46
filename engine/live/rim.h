// All that the rest of a map needs to know about a box of it: the free runs along its four sides,
// and which of them are connected inside it.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "compress/compress.h"
#include "reach/union_find.h"

namespace gridreach {

// A *part* is a connected set of free cells within a box. Parts that reach the rim are numbered
// from 0, in the order in which they first appear on it, so equal rims compare equal. The others
// are sealed: they are whole regions, and get the numbers after those.
using Part = uint32_t;

class Rim {
 public:
  Rim() = default;

  // The rim of a box that has these rooms. Sides on the edge of `bounds` lead nowhere, and are left
  // out. Sets `parts` to each room's part.
  static Rim OfRooms(const Rect& box, const Rect& bounds, const RoomGraph& graph,
                     std::vector<Part>& parts);

  // The rim of two boxes, where `high` is right of `low` or, if not `side_by_side`, below it. Sets
  // `parts` to the new number of each open part of `low`, then of `high`.
  static Rim Join(const Rim& low, const Rim& high, bool side_by_side, Diagonal diagonal,
                  std::vector<Part>& parts);

  uint32_t open_parts() const { return open_parts_; }
  size_t bytes() const { return runs_.capacity() * sizeof(SideRun); }

  friend bool operator==(const Rim&, const Rim&) = default;

 private:
  enum Side : uint8_t { kLeft, kRight, kTop, kBottom };

  // From `first` to `last` along its side.
  struct SideRun {
    int32_t first;
    int32_t last;
    Part part;

    friend bool operator==(const SideRun&, const SideRun&) = default;
  };

  std::span<const SideRun> RunsOn(Side side) const;
  void Append(Side side, std::span<const SideRun> runs, Part offset);
  void NumberParts(UnionFind::Joiner sets, size_t items, std::vector<Part>& parts);

  uint32_t open_parts_ = 0;
  std::vector<SideRun> runs_;  // Side by side, each in ascending order.
  std::array<uint32_t, 4> side_ends_{};
};

}  // namespace gridreach

#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "gridreach/geometry.h"
#include "map/globe.h"

namespace gridreach {

// A cell's place along a Z curve, which finishes each square of a quadtree before the next.
uint64_t ZKeyOf(Point cell);

// The places of `boxes`, in an order where neighbours have a small hull. Boxes are grouped by
// shape, and each group follows a Hilbert curve that is stretched to its shape, so long walls go
// side by side.
std::vector<uint32_t> SpatialOrder(std::span<const Rect> boxes);

// A hierarchy of bounding boxes over a list of boxes: each node bounds eight of the level below.
// It is fast when the list is in SpatialOrder.
class BoxTree {
 public:
  static constexpr size_t kFanOutBits = 3;
  static constexpr size_t kFanOut = 1 << kFanOutBits;

  BoxTree() : BoxTree(std::vector<Rect>()) {}
  explicit BoxTree(std::vector<Rect> boxes);

  // A tree of `boxes`, put in SpatialOrder.
  static BoxTree Of(std::span<const Rect> boxes);

  const std::vector<Rect>& boxes() const { return levels_.front(); }
  const std::vector<std::vector<Rect>>& levels() const { return levels_; }
  // For a tree that Of made: where each box was in its list.
  const std::vector<uint32_t>& sources() const { return sources_; }

  // For such a tree, calls visit(box, source) for each box that overlaps `window`, in no set order.
  template <typename Visit>
  void ForEachIn(const Rect& window, const Visit& visit) const {
    Search([&](const Rect& box) { return box.Overlaps(window); },
           [&](size_t place) {
             visit(boxes()[place], sources_[place]);
             return true;
           });
  }

  // Calls visit(place) for each box that `wanted` accepts, until it returns false; returns false if
  // it did. `wanted` must accept every box that contains an accepted one.
  template <typename Wanted, typename Visit>
  bool Search(const Wanted& wanted, const Visit& visit) const {
    return Search(levels_.size() - 1, 0, wanted, visit);
  }

  // The cell nearest to `target` in the boxes from place `begin` to before `end`, which must not be
  // none. Ties go to the lowest y, then the lowest x.
  Point Closest(Point target, size_t begin, size_t end,
                const std::optional<Globe>& globe = {}) const;

 private:
  template <typename Wanted, typename Visit>
  bool Search(size_t level, size_t first, const Wanted& wanted, const Visit& visit) const {
    const std::vector<Rect>& boxes = levels_[level];
    uint32_t chosen = 0;  // All are tested first, which saves mispredicted branches.
    for (size_t k = 0; k < std::min(kFanOut, boxes.size() - first); ++k)
      chosen |= uint32_t{wanted(boxes[first + k])} << k;
    for (; chosen != 0; chosen &= chosen - 1) {
      const size_t i = first + std::countr_zero(chosen);
      if (!(level == 0 ? visit(i) : Search(level - 1, i * kFanOut, wanted, visit))) return false;
    }
    return true;
  }

  std::vector<std::vector<Rect>> levels_;  // From the boxes up; the last has kFanOut at most.
  std::vector<uint32_t> sources_;
};

}  // namespace gridreach

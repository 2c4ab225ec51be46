#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gridreach/geometry.h"
#include "spatial/box_tree.h"

namespace gridreach {

// Rectangles that can be asked for those in a window, from any thread.
//
// One picture is served best by a scan, and many by a tree. So the first few windows are scanned,
// and the tree is built once they have cost about as much as it does.
class RectSet {
 public:
  explicit RectSet(std::vector<Rect> rects = {});
  RectSet(RectSet&&) noexcept;
  RectSet& operator=(RectSet&&) noexcept;
  ~RectSet();

  const std::vector<Rect>& rects() const { return rects_; }

  // Calls visit(rect, place) for each that overlaps `window`, in no set order.
  template <typename Visit>
  void ForEachIn(const Rect& window, const Visit& visit) const {
    if (const Tree* tree = TreeIfWorthIt()) {
      tree->boxes.Search([&](const Rect& box) { return box.Overlaps(window); },
                         [&](size_t i) {
                           visit(tree->boxes.boxes()[i], tree->places[i]);
                           return true;
                         });
      return;
    }
    for (uint32_t place = 0; place < rects_.size(); ++place) {
      if (rects_[place].Overlaps(window)) visit(rects_[place], place);
    }
  }

  // Their places, ascending.
  std::vector<uint32_t> PlacesIn(const Rect& window) const;

 private:
  struct Tree {
    BoxTree boxes;
    std::vector<uint32_t> places;
  };
  struct LazyTree;

  const Tree* TreeIfWorthIt() const;

  std::vector<Rect> rects_;
  std::unique_ptr<LazyTree> lazy_;
};

}  // namespace gridreach

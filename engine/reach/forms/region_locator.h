#pragma once

#include <optional>
#include <span>

#include "reach/bfs.h"
#include "spatial/locator.h"

namespace gridreach {

// Labels any point that is not an obstacle of one cell. Most rooms are usually in one region, so
// where it can, it lists only the exceptions: the other rooms, and the obstacles.
class RegionLocator {
 public:
  // `rects` are the obstacles of more than one cell, in order of y1.
  static RegionLocator Build(const Rect& bounds, std::span<const Rect> rooms, const Labels& labels,
                             std::span<const Rect> rects);

  Label Find(Point point) const { return LabelOf(locator_.Find(point), usual_); }
  void Find(std::span<const Point> points, std::span<Label> labels) const {
    locator_.Find(points, labels);
    const Label usual = usual_;
    for (Label& label : labels.first(points.size())) label = LabelOf(label, usual);
  }
  bool is_quick() const { return locator_.is_quick(); }

  void Save(BlockWriter& blocks) const;
  static std::optional<RegionLocator> Load(BlockReader& blocks, const Rect& bounds,
                                           uint32_t region_count);

 private:
  RegionLocator(Locator locator, Label usual) : locator_(std::move(locator)), usual_(usual) {}

  static Label LabelOf(uint32_t value, Label usual) { return value == 0 ? usual : value - 1; }

  Locator locator_;  // Its values are labels plus 1.
  Label usual_;      // Of what it does not list.
};

}  // namespace gridreach

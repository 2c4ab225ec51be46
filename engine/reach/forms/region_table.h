#pragma once

#include <cstdint>
#include <span>

#include "base/array.h"
#include "reach/bfs.h"
#include "reach/forms/region_locator.h"
#include "spatial/buckets.h"

namespace gridreach {

// Spares most points the locator. A bucket that no obstacle but specks touches lies in one region,
// and the table holds its label. Its size follows the obstacles, up to 2 MB.
struct RegionTable {
  static constexpr uint16_t kAskLocator = 0;

  Buckets buckets;
  Array<uint16_t> labels;

  // `obstacles` are those that the locator's rooms were made from. `rect_count` of them are not
  // cells.
  static RegionTable Build(const Rect& bounds, std::span<const Rect> obstacles, size_t rect_count,
                           const RegionLocator& locator);

  bool settles_nothing() const { return labels.size() == 1 && labels[0] == kAskLocator; }

  // `p` must be inside the bounds.
  Label Find(Point p) const { return labels[buckets.Of(p)]; }

  // Whether arrays that came from a file are safe to search, and give no label above `max_label`.
  bool IsValid(Label max_label) const;
};

}  // namespace gridreach

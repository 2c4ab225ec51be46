#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "base/cache.h"
#include "gridreach/legend.h"

namespace gridreach {

// Building a BoxTree takes as long as reading its list this many times. So a list is only read
// until that would have paid for a tree, and one short path builds none.
inline constexpr size_t kScansPerTree = 24;

// Finds the zones in a window. Thread-safe.
class ZoneFinder {
 public:
  // `zones` may be null.
  explicit ZoneFinder(std::shared_ptr<const std::vector<Zone>> zones) : zones_(std::move(zones)) {}

  // As MapView::ZonesIn.
  void Find(const Rect& window, size_t most, std::vector<Zone>& found) const;

 private:
  std::shared_ptr<const std::vector<Zone>> zones_;
  mutable std::atomic<size_t> scans_ = 0;
  Cache tree_;
};

}  // namespace gridreach

// All that the planner sees of a map, whether that is an Index or a LiveIndex between two edits.

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/cache.h"
#include "gridreach/index.h"
#include "paths/view/swath.h"
#include "reach/bfs.h"

namespace gridreach {

struct Bitmap;
class LinkedRegions;

// What the planner chooses by.
struct Census {
  int64_t obstacles = 0;  // Those where the mover does not fit.
  double mean_side = 0;   // About how many cells across one is.
  int64_t zones = 0;
  bool is_indexed = true;      // Whether MapView::Whole has nothing to build.
  double least_zone_cost = 0;  // No zone is cheaper.
};

// How local searches have fared on a map.
struct LocalRecord {
  std::atomic<int64_t> work = 0;
  std::atomic<int64_t> balance = 0;  // Those that found their path, less those that gave up.
};

// It never changes, and threads may share it.
class MapView {
 public:
  virtual ~MapView() = default;

  virtual const Rect& bounds() const = 0;
  virtual const Model& model() const = 0;
  virtual const Legend& legend() const = 0;
  virtual const Census& census() const = 0;
  virtual LocalRecord& record() const = 0;

  virtual void Locate(std::span<const Point> points, std::span<RegionKey> regions) const = 0;
  // On foot. ReachOn follows links too.
  virtual Outcome Reach(Point from, Point to) const = 0;

  // The next two append to `found`, and may stop once it is longer than `most`.

  // The obstacles to the mover that overlap `swath`, uncut. One always comes as the same rectangle.
  virtual void SolidAlong(const Swath& swath, size_t most, std::vector<Rect>& found) const = 0;
  // The zones in `window`, cut to it. The later lie on top.
  virtual void ZonesIn(const Rect& window, size_t most, std::vector<Zone>& found) const = 0;

  // The whole map. The first call may have to build it.
  virtual absl::StatusOr<Index> Whole() const = 0;

  // The usable cells. Null unless it keeps them as bits, and lies on the plane.
  virtual const Bitmap* flat_bits() const { return nullptr; }
  // Null unless it was made ahead, as an Index's is.
  virtual const LinkedRegions* linked() const { return nullptr; }

  // For what is worked out from the map on first use. All the views of an Index share one.
  virtual const Cache& cache() const { return cache_; }

 private:
  Cache cache_;
};

using SharedView = std::shared_ptr<const MapView>;

SharedView ViewOf(const Index& index);

}  // namespace gridreach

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

// Equal for the points of one region. It is kBlocked or kOutside for a point that is in none.
using RegionKey = uint64_t;

constexpr bool IsRegion(RegionKey key) { return key != kBlocked && key != kOutside; }

constexpr Outcome OutcomeBetween(RegionKey from, RegionKey to) {
  const Label other = from == to ? 1 : 2;
  return OutcomeOf(IsRegion(from) ? 1 : static_cast<Label>(from),
                   IsRegion(to) ? other : static_cast<Label>(to));
}

// What the planner chooses by.
struct Census {
  int64_t obstacles = 0;  // Those where the mover does not fit.
  double mean_side = 0;   // About how many cells across one is.
  int64_t zones = 0;
  bool is_indexed = true;  // Whether MapView::Whole has nothing to build.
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
  virtual Outcome Reach(Point from, Point to) const = 0;

  // The next two append to `found`, and may stop once it is longer than `most`.

  // The obstacles to the mover that overlap `swath`, uncut. One always comes as the same rectangle.
  virtual void SolidAlong(const Swath& swath, size_t most, std::vector<Rect>& found) const = 0;
  // The zones in `window`, cut to it. The later lie on top.
  virtual void ZonesIn(const Rect& window, size_t most, std::vector<Zone>& found) const = 0;

  // The whole map. The first call may have to build it.
  virtual absl::StatusOr<Index> Whole() const = 0;

  // For what is worked out from the map on first use. All the views of an Index share one.
  virtual const Cache& cache() const { return cache_; }

 private:
  Cache cache_;
};

using SharedView = std::shared_ptr<const MapView>;

SharedView ViewOf(const Index& index);

}  // namespace gridreach

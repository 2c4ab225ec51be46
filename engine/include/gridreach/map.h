// A grid and its obstacles.
//
//   gridreach::Map map(gridreach::Rect::OfSize(100'000, 100'000));
//   map.Block({5, 7});
//   map.Block({.x1 = 0, .y1 = 10, .x2 = 99'998, .y2 = 10});
//
// An obstacle costs O(1) time and memory, whatever its area. A mask or an image that is full of
// detail is kept as it is, at one bit a cell.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/legend.h"

namespace gridreach {

class Obstacles;

class Map {
 public:
  // Empty bounds, or bounds beyond ±kMaxCoordinate, are reported by Check and by every Build.
  explicit Map(const Rect& bounds) : bounds_(bounds) {}
  Map(const Map& other);
  Map(Map&&) noexcept = default;
  Map& operator=(const Map& other) { return *this = Map(other); }
  Map& operator=(Map&&) noexcept = default;
  ~Map() = default;

  // Reads `blocked` row by row, as `width` by `height` bytes: any but 0 is an obstacle.
  static absl::StatusOr<Map> FromMask(std::span<const uint8_t> blocked, int64_t width,
                                      int64_t height);

  // Lays maps apart on one grid, as floors 0, 1 and so on, with their terrain and their links. Only
  // links lead from one to another. They may differ in size and origin, but not in resolution.
  static absl::StatusOr<Map> Stack(std::span<const Map> floors);

  // Obstacles may repeat and overlap, and corners may come in any order. Whatever lies outside the
  // bounds is left out.
  void Block(Point cell);
  template <typename = void>  // A template, so that Block({5, 7}) means the cell.
  void Block(const Rect& rect) {
    BlockRect(rect);
  }
  // Faster than one call an obstacle.
  void BlockAll(std::span<const Point> cells);
  void BlockAll(std::span<const Rect> rects);

  // Every obstacle, cells too, in order of y1, then x1.
  std::vector<Rect> ToRects() const;
  // Fills `blocked`, one byte a cell of `window`, row by row: 1 for an obstacle or a cell outside
  // the bounds, and otherwise 0.
  absl::Status ToMask(const Rect& window, std::span<uint8_t> blocked) const;

  // Sets terrain: one finite, positive cost a cell, row by row. By default, a step costs its length
  // times the cost of the cell that it enters.
  absl::Status SetCosts(CostRaster costs);
  absl::Status SetCosts(std::vector<double> costs) {
    return SetCosts(CostRaster(std::move(costs)));
  }

  // As Legend::AddLinks. Building an index fails if one of these ends on an obstacle.
  absl::Status AddLinks(std::span<const Link> links) { return legend_.AddLinks(bounds_, links); }

  // Whether the bounds, the legend and the number of obstacles are valid.
  absl::Status Check() const;

  const Rect& bounds() const { return bounds_; }
  // The obstacles of one cell, and those of more. For a map that came from a mask or an index, the
  // first call after a change builds both sets, and ToRects is faster.
  const absl::flat_hash_set<Point>& cells() const;
  const absl::flat_hash_set<Rect>& rects() const;
  // A mask counts as its outline does.
  int64_t obstacle_count() const;
  const Legend& legend() const { return legend_; }
  Legend& legend() { return legend_; }

 private:
  friend class Obstacles;
  friend Legend LegendToBuild(const Map& map);
  struct Base;

  Map(const Rect& bounds, const Obstacles& base);
  const Obstacles* base() const;
  const Map& Listed() const;
  void ForgetListed();
  void BlockRect(const Rect& rect);

  Rect bounds_;
  std::shared_ptr<Base> base_;  // The obstacles that it started with, if any. The sets add to them.
  absl::flat_hash_set<Point> cells_;
  absl::flat_hash_set<Rect> rects_;
  Legend legend_;
};

// The obstacles of a mask, laid out as for Map::FromMask but with its first cell at `corner`: each
// blocked run of a row, extended down while it stays the same. In order of y1, then x1.
absl::StatusOr<std::vector<Rect>> OutlineOfMask(std::span<const uint8_t> blocked, int64_t width,
                                                int64_t height, Point corner = {});

}  // namespace gridreach

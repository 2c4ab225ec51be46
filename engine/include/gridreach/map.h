// A grid and its obstacles.
//
//   gridreach::Map map(gridreach::Rect::OfSize(100'000, 100'000));
//   map.Block({5, 7});
//   map.Block({.x1 = 0, .y1 = 10, .x2 = 99'998, .y2 = 10});
//
// An obstacle costs O(1) time and memory, whatever its area.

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

class Map {
 public:
  // Empty bounds, or bounds beyond ±kMaxCoordinate, are reported by Check and by every Build.
  explicit Map(const Rect& bounds) : bounds_(bounds) {}

  // Reads `blocked` row by row, as `width` by `height` bytes: any but 0 is an obstacle.
  static absl::StatusOr<Map> FromMask(std::span<const uint8_t> blocked, int64_t width,
                                      int64_t height);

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

  // Sets terrain: one finite, positive cost a cell, row by row. A step costs its length times the
  // cost of the cell that it enters.
  absl::Status SetCosts(std::vector<double> costs);

  // Whether the bounds, the legend and the number of obstacles are valid.
  absl::Status Check() const;

  const Rect& bounds() const { return bounds_; }
  const absl::flat_hash_set<Point>& cells() const { return cells_; }
  // The obstacles of more than one cell.
  const absl::flat_hash_set<Rect>& rects() const { return rects_; }
  int64_t obstacle_count() const { return static_cast<int64_t>(cells_.size() + rects_.size()); }
  const Legend& legend() const { return legend_; }
  Legend& legend() { return legend_; }

 private:
  void BlockRect(const Rect& rect);

  Rect bounds_;
  absl::flat_hash_set<Point> cells_;
  absl::flat_hash_set<Rect> rects_;
  Legend legend_;
};

}  // namespace gridreach

// Breadth-first search over cells, for maps where every step costs 1.
#pragma once

#include <cstdint>
#include <vector>

#include "paths/dense/dense_grid.h"

namespace gridreach {

// Scratch space for one thread. A search costs the cells that it visits.
class BreadthFirst {
 public:
  static constexpr int64_t kBytesACell = sizeof(uint8_t) + sizeof(CellId);

  explicit BreadthFirst(const DenseGrid& grid) : grid_(grid), ways_in_(grid.size()) {}

  // The number of steps in a shortest path, which must exist.
  absl::StatusOr<int64_t> Find(Point from, Point to);
  // To the goal of the last search.
  absl::StatusOr<Waypoints> WayTo(Point goal) const;

  // The cells that all searches have reached.
  int64_t work() const { return work_; }

 private:
  const DenseGrid& grid_;
  int64_t work_ = 0;
  ZeroedArray<uint8_t> ways_in_;  // By cell: one more than the heading that reached it, or 0.
  std::vector<CellId> reached_;   // In order, so it is also the queue.
};

}  // namespace gridreach

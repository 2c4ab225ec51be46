// The dense methods, which search cell by cell on a small map.

#pragma once

#include <cstdint>
#include <vector>

#include "paths/search.h"
#include "reach/index_data.h"

namespace gridreach {

// The steps that can be taken from each cell, as one bit a direction. Cells are numbered by rows.
struct DenseGrid {
  std::vector<uint8_t> moves;

  // The index must have at most kMaxDenseCells cells.
  static absl::StatusOr<DenseGrid> Build(const IndexData& index);
};

// For both searches, `from` must be able to reach `to`.
class DenseSearch {
 public:
  DenseSearch(const IndexData& index, int64_t max_bytes) : index_(index), max_bytes_(max_bytes) {}

  // Every step must cost 1.
  absl::StatusOr<Waypoints> BreadthFirst(Point from, Point to);
  absl::StatusOr<Waypoints> Dijkstra(Point from, Point to);

 private:
  absl::Status Reset(int64_t bytes_a_cell);
  uint32_t NumberOf(Point cell) const;
  uint32_t Neighbour(uint32_t cell, int direction) const;
  template <typename Cost, typename CostOfStep>
  absl::StatusOr<Waypoints> Dijkstra(Point from, Point to, std::vector<Cost>& distances,
                                     const CostOfStep& step_cost);
  template <typename WayIn>
  absl::StatusOr<Waypoints> WalkBack(Point from, Point to, const WayIn& way_in) const;

  const IndexData& index_;
  const int64_t max_bytes_;
  const DenseGrid* grid_ = nullptr;
  std::vector<uint8_t> parents_;   // The direction that reached each cell, plus 1; or 0.
  std::vector<uint32_t> reached_;  // The cells with a parent, in order. It is also the BFS queue.
  std::vector<int64_t> exact_distances_;
  std::vector<double> terrain_distances_;
};

std::unique_ptr<Searcher> MakeDenseSearcher(const IndexData& index, Method method,
                                            int64_t max_bytes);

}  // namespace gridreach

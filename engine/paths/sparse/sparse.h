// The sparse method, from a pair of points to a path.

#pragma once

#include <cstdint>
#include <optional>

#include "paths/sparse/landmarks.h"
#include "paths/sparse/obstacle_tree.h"
#include "paths/sparse/wavefront.h"
#include "paths/waypoints.h"
#include "reach/index_data.h"
#include "spatial/locator.h"

namespace gridreach {

// The rows of the whole map, specks and all.
struct MapRows {
  RowGraph graph;
  Locator locator;  // Its labels are rooms + 1.

  static absl::StatusOr<MapRows> Build(const IndexData& index);

  absl::StatusOr<Place> PlaceOf(Point point) const;
};

struct SparsePath {
  Length length;
  Waypoints waypoints;  // May be left empty if they were not asked for.
};

class SparseSearch {
 public:
  SparseSearch(const IndexData& index, int64_t max_bytes);

  // `from` must be able to reach `to`.
  absl::StatusOr<SparsePath> Find(Point from, Point to, bool with_waypoints,
                                  const Landmarks* landmarks);

  // The rows expanded so far by searches of the whole map.
  int64_t whole_map_work() const { return whole_map_work_; }

 private:
  absl::StatusOr<std::optional<SparsePath>> FindLazily(Point from, Point to);
  absl::StatusOr<SparsePath> FindOn(const RowGraph& graph, Place start, Place goal,
                                    bool with_waypoints, const Landmarks* landmarks);

  const IndexData& index_;
  const bool fits_narrow_;
  const bool lazy_;
  Wavefront<Narrow> narrow_;
  Wavefront<Wide> wide_;
  const MapRows* rows_ = nullptr;
  int64_t whole_map_work_ = 0;
};

std::unique_ptr<Searcher> MakeSparseSearcher(const IndexData& index, int64_t max_bytes);

}  // namespace gridreach

// Which method answers.

#include "base/progress.h"
#include "paths/angles/angles.h"
#include "paths/dense/dense.h"
#include "paths/dense/globe_cells.h"
#include "paths/patches_or_cells.h"
#include "paths/search.h"
#include "paths/sparse/sparse.h"
#include "paths/terrain/patches.h"
#include "paths/together.h"
#include "paths/work.h"
#include "reach/index_data.h"

namespace gridreach {

absl::StatusOr<Method> ChooseMethod(const Index& index, Method asked) {
  const IndexData& data = IndexData::Of(index);
  GR_TRY(CheckTogether(data.bounds, data.model, data.legend, asked));
  if (data.legend.is_globe() && data.model.diagonal != Diagonal::kAny) return Method::kDijkstra;
  const size_t shapes = data.legend.zones ? data.legend.zones->size() + data.solid.size() : 0;
  return Bulk(data.bounds, data.legend, static_cast<int64_t>(shapes)).MethodFor(asked);
}

absl::StatusOr<std::unique_ptr<Searcher>> MakeSearcher(const Index& index, Method asked,
                                                       int64_t max_bytes, Manner manner) {
  GR_ASSIGN(const Method method, ChooseMethod(index, asked));
  const IndexData& data = IndexData::Of(index);
  if (data.legend.is_globe() && method != Method::kSparse)
    return MakeGlobeCellSearcher(data, max_bytes);
  if (asked == Method::kAuto && data.legend.zones != nullptr && data.legend.costs == nullptr &&
      data.bounds.area() <= kMaxDenseCells) {
    return MakePatchOrCellSearcher(data, method, max_bytes);
  }
  if (method != Method::kSparse) return MakeDenseSearcher(data, max_bytes);
  if (data.model.diagonal == Diagonal::kAny) return MakeAngleSearcher(data, max_bytes);
  if (data.legend.has_terrain()) return MakePatchSearcher(data, max_bytes);
  return MakeSparseSearcher(data, manner, max_bytes);
}

absl::StatusOr<std::vector<Way>> Search::FindEach(Point from, std::span<const Point> goals,
                                                  bool with_waypoints) {
  std::vector<Way> ways;
  for (const Point goal : goals) {
    GR_TRY(Checkpoint("paths", 0));
    GR_ASSIGN(ways.emplace_back(), Find(from, goal, with_waypoints));
  }
  return ways;
}

absl::StatusOr<Way> Distances::TraceWay(Point point) const {
  GR_ASSIGN(Way way, WayAt(*this, point, Direction::kInward, /*with_waypoints=*/false));
  GR_ASSIGN(way.waypoints, Trace(point));
  return way;
}

absl::StatusOr<Way> WayAt(const Distances& flood, Point point, Direction direction,
                          bool with_waypoints) {
  if (!with_waypoints) {
    Distances::Nearest nearest;
    flood.Find({&point, 1}, {&nearest, 1});
    return Way{nearest.length};
  }
  GR_ASSIGN(Way way, flood.TraceWay(point));
  if (direction == Direction::kInward) return way;
  std::ranges::reverse(way.waypoints);
  std::ranges::reverse(way.links);
  for (LinkTaken& link : way.links) link.waypoint = std::ssize(way.waypoints) - 2 - link.waypoint;
  return way;
}

absl::Status SearchMemoryError(int64_t max_bytes) {
  return OverLimit("the search needs more than its memory limit of ", max_bytes,
                   " bytes; `max_search_memory` raises the limit");
}

}  // namespace gridreach

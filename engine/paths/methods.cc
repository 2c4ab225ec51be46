// Which method answers.

#include "paths/dense/dense.h"
#include "paths/search.h"
#include "paths/sparse/sparse.h"
#include "paths/terrain/patches.h"
#include "reach/index_data.h"

namespace gridreach {

namespace {

// Zones and obstacles make about five patches each, and a patch takes as long as 50 cells.
constexpr int64_t kCellsAShape = 250;

Method FastestFor(const IndexData& index) {
  // Sparse beats BFS even where obstacles are thickest; see docs/performance.md.
  if (!index.legend.has_terrain()) return Method::kSparse;
  if (index.legend.costs != nullptr) return Method::kDijkstra;
  const auto shapes = static_cast<int64_t>(index.legend.zones->size() + index.solid.size());
  const bool few_cells = index.bounds.area() <= std::min(kMaxDenseCells, kCellsAShape * shapes);
  return few_cells ? Method::kDijkstra : Method::kSparse;
}

}  // namespace

absl::StatusOr<Method> ChooseMethod(const Index& index, Method asked) {
  if (asked == Method::kAuto) return FastestFor(IndexData::Of(index));
  const int64_t cells = index.bounds().area();
  if (asked == Method::kBfs && index.legend().has_terrain()) {
    return Invalid("the bfs method cannot weigh terrain costs; use `method=auto`");
  }
  if (asked == Method::kSparse && index.legend().costs != nullptr) {
    return Invalid("the sparse method weighs zones, but not terrain with a cost for each cell; ",
                   "use `method=dijkstra`");
  }
  if (asked != Method::kSparse && cells > kMaxDenseCells) {
    return OverLimit("the ", Name(asked), " method is limited to ", kMaxDenseCells,
                     " cells, and this map has ", cells, "; use `method=sparse`");
  }
  if (asked == Method::kBfs && !Metric<Narrow>::IsWhole(index.model())) {
    return Invalid("the bfs method needs every step to cost 1, and diagonals cost sqrt2; ",
                   "use `method=sparse` or `diagonal_cost=1`");
  }
  return asked;
}

absl::StatusOr<std::unique_ptr<Searcher>> MakeSearcher(const Index& index, Method asked,
                                                       int64_t max_bytes) {
  GR_ASSIGN(const Method method, ChooseMethod(index, asked));
  const IndexData& data = IndexData::Of(index);
  if (method != Method::kSparse) return MakeDenseSearcher(data, method, max_bytes);
  if (data.legend.has_terrain()) return MakePatchSearcher(data, max_bytes);
  return MakeSparseSearcher(data, max_bytes);
}

absl::Status SearchMemoryError(int64_t max_bytes) {
  return OverLimit("the search needs more than its memory limit of ", max_bytes,
                   " bytes; `max_search_memory` raises the limit");
}

}  // namespace gridreach

// Which method answers.

#include "paths/dense/dense.h"
#include "paths/search.h"
#include "paths/sparse/sparse.h"

namespace gridreach {

absl::StatusOr<Method> ChooseMethod(const Index& index, Method asked) {
  const bool terrain = index.legend().has_terrain();
  const bool unit_steps = !terrain && Metric<Narrow>::IsWhole(index.model());
  const int64_t cells = index.bounds().area();
  // Sparse beats BFS even where obstacles are thickest; see docs/performance.md.
  if (asked == Method::kAuto) return terrain ? Method::kDijkstra : Method::kSparse;
  if (terrain && asked != Method::kDijkstra) {
    return Invalid("the ", Name(asked), " method cannot weigh terrain costs; use dijkstra");
  }
  if (asked != Method::kSparse && cells > kMaxDenseCells) {
    return OverLimit("the ", Name(asked), " method is limited to ", kMaxDenseCells,
                     " cells, and this map has ", cells, "; use `method=sparse`");
  }
  if (asked == Method::kBfs && !unit_steps) {
    return Invalid("the bfs method needs every step to cost 1, and diagonals cost sqrt2; ",
                   "use `method=sparse` or `diagonal_cost=1`");
  }
  return asked;
}

absl::StatusOr<std::unique_ptr<Searcher>> MakeSearcher(const Index& index, Method asked,
                                                       int64_t max_bytes) {
  GR_ASSIGN(const Method method, ChooseMethod(index, asked));
  if (method == Method::kSparse) return MakeSparseSearcher(IndexData::Of(index), max_bytes);
  return MakeDenseSearcher(IndexData::Of(index), method, max_bytes);
}

absl::Status SearchMemoryError(int64_t max_bytes) {
  return OverLimit("the search needs more than its memory limit of ", max_bytes,
                   " bytes; `max_search_memory` raises the limit");
}

}  // namespace gridreach

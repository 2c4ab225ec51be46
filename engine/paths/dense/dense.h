// The dense methods, which search cell by cell on a small map.
#pragma once

#include <cstdint>
#include <memory>

#include "paths/search.h"

namespace gridreach {

// For kBfs or kDijkstra, on at most kMaxDenseCells cells. The grid is built on the first search.
std::unique_ptr<Searcher> MakeDenseSearcher(const IndexData& index, Method method,
                                            int64_t max_bytes);

}  // namespace gridreach

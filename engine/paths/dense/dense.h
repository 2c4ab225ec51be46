// The dense methods, which search cell by cell on a small map.
#pragma once

#include <cstdint>
#include <memory>

#include "paths/search.h"

namespace gridreach {

// For kBfs or kDijkstra, on a map with at most kMaxDenseCells cells, or a cost for each. Where
// every step costs 1, a bucket of the search is a level, and it is breadth-first. The grid is built
// on the first search.
std::unique_ptr<Searcher> MakeDenseSearcher(const IndexData& index, int64_t max_bytes);

}  // namespace gridreach

// The method `auto`, on a map with zones that both methods can search.
#pragma once

#include <cstdint>
#include <memory>

#include "paths/search.h"

namespace gridreach {

// `chosen` is kSparse or kDijkstra, from the counts of zones and cells. But those cannot foresee
// how many patches the zones will make, or how long their profiles will grow. So patches give way
// to cells once they have cost about as much. Nothing is refused that either method would answer.
absl::StatusOr<std::unique_ptr<Searcher>> MakePatchOrCellSearcher(const IndexData& index,
                                                                  Method chosen, int64_t max_bytes);

}  // namespace gridreach

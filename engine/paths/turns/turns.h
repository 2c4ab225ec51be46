// The search with a cost for turns, on a whole map.

#pragma once

#include <cstdint>
#include <memory>

#include "paths/search.h"
#include "paths/view/map_view.h"

namespace gridreach {

// For a plane under Diagonal::kNever, which must outlive the Search. This is cheap: the map's
// patches are built by the first path, and kept in its cache for all other such Searches.
std::unique_ptr<Search> NewTurnSearch(const MapView& map, const Turns& turns, int64_t max_bytes);

}  // namespace gridreach

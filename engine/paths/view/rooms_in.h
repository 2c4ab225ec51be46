#pragma once

#include <vector>

#include "paths/view/map_view.h"

namespace gridreach {

// The usable cells of `window`, which is inside the bounds, as rooms in order. Each is in one
// region. The cost follows the obstacles in the window.
absl::StatusOr<std::vector<Rect>> RoomsIn(const MapView& map, const Rect& window);

}  // namespace gridreach

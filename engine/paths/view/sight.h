// Lines of sight: whether the one leg between two cells is clear, as under Diagonal::kAny.

#pragma once

#include "paths/view/map_view.h"

namespace gridreach {

// kReachable if it is, and kUnreachable if it is not though both ends are usable.
Outcome SightBetween(const MapView& map, Point from, Point to);

}  // namespace gridreach

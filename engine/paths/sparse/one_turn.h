#pragma once

#include <optional>

#include "map/waypoints.h"
#include "paths/graph/core.h"

namespace gridreach {

// A clear path of this length with one turn at most, if there is one. `is_whole` is whether every
// step costs 1.
std::optional<Waypoints> WithOneTurn(const Core& core, const Place& from, const Place& to,
                                     const Length& length, bool is_whole);

}  // namespace gridreach

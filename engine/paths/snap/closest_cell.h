// Snapping one point, as a field's sources and points are.

#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "paths/view/map_view.h"

namespace gridreach {

// What a caller makes of a block of usable cells, and of the closest cell in it.
enum class Suits : uint8_t { kThisCell, kPerhapsAnother, kNoCell };
using BlockJudge = absl::FunctionRef<Suits(const Rect& block, Point closest)>;

// The usable cell that suits and is closest to `point`, with ties to the lowest y and then the
// lowest x; or `point` itself if there is none within `distance`.
absl::StatusOr<Point> ClosestThatSuits(const MapView& map, Point point, double distance,
                                       BlockJudge judge);

}  // namespace gridreach

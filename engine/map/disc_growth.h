// Growing obstacles by a disc: a cell is blocked if an obstacle's cell is within `radius` of it.

#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "map/bitmap.h"

namespace gridreach {

// Appends the grown obstacles, clipped to `window`. Those that are no taller than the radius merge
// as they grow, so they cost about what their outline does. A taller one becomes about 0.6
// rectangles for each cell of the radius.
absl::Status GrowByDisc(std::span<const Rect> obstacles, double radius, const Rect& window,
                        std::vector<Rect>& grown, int threads = 1);

// Here all that is outside the bounds is an obstacle too. O(words × radius).
absl::StatusOr<Bitmap> GrowByDisc(const Bitmap& bitmap, double radius, int threads);

}  // namespace gridreach

// Grows obstacles by a disc and merges them at once, so that those which others hide cost little.
// The disc is the cells whose dx² + dy² is at most `square`.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "gridreach/geometry.h"

namespace gridreach {

// Whether GrowFlat takes this obstacle. Its work follows the rows that an obstacle spans, so that
// must be no more than the radius; and its sums are exact for a radius of up to 2^20.
inline bool IsFlat(const Rect& obstacle, int64_t square) {
  return obstacle.height() * obstacle.height() <= square && square <= int64_t{1} << 40;
}

// Appends the outline of those `obstacles` that are flat, grown and clipped to `window`. It is in
// the order of SortRects. Fails if `grown` gets longer than kMaxObstacles.
absl::Status GrowFlat(std::span<const Rect> obstacles, int64_t square, const Rect& window,
                      int threads, std::vector<Rect>& grown);

absl::Status RadiusLimitError(int64_t radius);

}  // namespace gridreach

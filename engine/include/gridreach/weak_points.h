// The weak points of a map: where a wall is easiest to open, and where a way is easiest to shut.
//
//   gridreach::FindBreach(*index, {0, 0}, {0, 99'999});  // The plug in a gate.
//   gridreach::FindCuts(*index);                         // Every gate that one cell would plug.
//
// Both are exact, and cost what the obstacles cost, whatever the area. For a mover with a size they
// are about the cells where it fits or does not, as a Wall is.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/index.h"

namespace gridreach {

// Under Diagonal::kSqueeze a breach may run aslant, with a rectangle for each cell.
inline constexpr int64_t kMaxBreachRects = 10'000'000;

// The fewest blocked cells whose clearing lets one point reach another.
struct Breach {
  std::vector<Rect> rects;  // Disjoint, in order from the start to the goal.
  int64_t cells = 0;
  Rect bounds;
};

// Nothing unless the outcome is kUnreachable.
absl::StatusOr<std::optional<Breach>> FindBreach(const Index& index, Point from, Point to);

// The free cells whose blocking would split their region, as disjoint rectangles in order of y1,
// then x1.
absl::StatusOr<std::vector<Rect>> FindCuts(const Index& index);

// Likewise, the cells other than `from` and `to` whose blocking would part those two. None unless
// the outcome is kReachable.
absl::StatusOr<std::vector<Rect>> FindCuts(const Index& index, Point from, Point to);

}  // namespace gridreach

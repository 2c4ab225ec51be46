#pragma once

#include <optional>

#include "paths/search.h"

namespace gridreach {

// A shortest path across a small map with zones, in Manner::kStraightFirst. The ends must be in one
// region. Nothing if costs are so far apart that rounding hides a step.
absl::StatusOr<std::optional<Way>> FindStraightFirst(const Index& part, Query ends,
                                                     int64_t max_bytes);

}  // namespace gridreach

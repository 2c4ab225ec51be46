// The kinds of test map that are drawn row by row. Both leave the first and the last cell free.

#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "gridreach/map.h"

namespace gridreach {

absl::StatusOr<Map> DrawCaves(int32_t width, int32_t height, uint64_t seed);
absl::StatusOr<Map> DrawCoast(int32_t width, int32_t height, uint64_t seed);

}  // namespace gridreach

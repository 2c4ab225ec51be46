// Test maps. The same options give the same map on every machine.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "gridreach/map.h"

namespace gridreach {

struct GenerateOptions {
  int32_t width = 100'000;
  int32_t height = 100'000;
  // Random cells; or rectangles for "blocks", walls for "comb", corridors a side for "maze". The
  // default is the kind's standard count, or fewer where the map is too small for that.
  std::optional<int64_t> count;
  uint64_t seed = 1;
  // Swaps the pattern's x and y, so that the walls of "serpentine" stand upright.
  bool transpose = false;
};

// `kind` is scatter, blocks, rings, clusters, comb, serpentine or maze. No obstacle covers the
// first or the last cell.
absl::StatusOr<Map> Generate(const std::string& kind, const GenerateOptions& options);

}  // namespace gridreach

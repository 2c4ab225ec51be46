// Test maps. The same options give the same map on every machine.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/index.h"
#include "gridreach/map.h"

namespace gridreach {

struct GenerateOptions {
  int32_t width = 100'000;
  int32_t height = 100'000;
  // Random cells; or rectangles for "blocks" and "zones", walls for "comb", corridors a side for
  // "maze", blocks a side for "city". "caves" and "coast" are drawn with this many cells along the
  // longer side, and stretched over the map. The default is the kind's standard count, or fewer
  // where the map is too small for that.
  std::optional<int64_t> count;
  uint64_t seed = 1;
  // Swaps the pattern's x and y, so that the walls of "serpentine" stand upright.
  bool transpose = false;
};

// `kind` is scatter, blocks, rings, clusters, comb, serpentine, maze, caves, coast, city or zones.
// No obstacle covers the first or the last cell. "zones" makes terrain, and no obstacles.
absl::StatusOr<Map> Generate(const std::string& kind, const GenerateOptions& options);

// Pairs of different cells that can reach each other. Every usable cell that can reach another is
// as likely a start, and every other cell of its region as likely a goal.
absl::StatusOr<std::vector<Query>> RandomPairs(const Index& index, int64_t count,
                                               uint64_t seed = 1);

}  // namespace gridreach

// Whole jobs, as users bring them, in a form that every interface can run.

#pragma once

#include <string>
#include <vector>

#include "gridreach/request.h"
#include "workloads.h"

namespace gridreach::bench {

inline constexpr int32_t kChunkSide = 32;

// One call. Where `from` has several points, a path or a line of sight is a batch.
struct Step {
  Op op = Op::kPath;        // kReach is a line of sight, and a field gives paths to `to`.
  std::vector<Point> from;  // Also the cells to block, and the origin of a chunk.
  std::vector<Point> to;
  double snap = 0;  // In cells.
  Turns turns;
  std::string group;
  std::vector<uint8_t> tiles;  // Of a chunk.
};

struct Job {
  std::string file;  // A .gri with nothing prepared.
  std::vector<Step> steps;
};

// The names of all jobs, and one of them. At `scale` 1 it has a usual size, and the work of making
// its map grows in step with that.
std::vector<std::string> JobNames();
Job MakeJob(const std::string& name, double scale);

}  // namespace gridreach::bench

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gridreach {

// The cells x1 to x2 of a row.
struct Run {
  int32_t x1 = 0;
  int32_t x2 = 0;
};

// Appends `run` to runs that lie to its left or overlap it, joining it to the last if they touch.
inline void AppendRun(std::vector<Run>& runs, Run run) {
  if (!runs.empty() && run.x1 <= runs.back().x2 + 1) {
    runs.back().x2 = std::max(runs.back().x2, run.x2);
  } else {
    runs.push_back(run);
  }
}

}  // namespace gridreach

// The scenarios of a MovingAI map, and the programs of others that answer them.

#pragma once

#include "workloads.h"

namespace gridreach::bench {

struct Scenario {
  Query ends;
  double length;  // As published: under Diagonal::kClear, and rounded.
};

// From the file beside the map. A few start on an obstacle.
std::vector<Scenario> ScenariosOf(const std::filesystem::path& map);

// Runs a program in `folder`, with its output in the file "output". Returns its seconds.
double RunPeer(const std::filesystem::path& folder, const std::vector<std::string>& words);

// Runs a program that keeps to the Grid-based Path Planning Competition's interface. Its figures
// are the seconds of its "preprocessing", of its own timer for a "query", and of both for the
// "whole" file. check(lengths) gets its answers.
std::string TimeEntry(Suite& suite, const std::string& name, const std::string& binary,
                      const std::filesystem::path& map,
                      const std::function<void(const std::vector<double>&)>& check = {});

}  // namespace gridreach::bench

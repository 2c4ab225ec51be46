// Runs and measures other processes, with their output thrown away.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "suite.h"

namespace gridreach::bench {

using Words = std::vector<std::string>;

void Spawn(Words words);
// The gridreach command. `flags` are parted by spaces.
Words Ours(const std::string& flags, const Words& files);

// Each returns the name of its figure.
std::string TimeProcess(Suite& suite, const std::string& name,
                        const std::function<Words()>& command);
std::string PeakMemory(Suite& suite, const std::string& name,
                       const std::function<Words()>& command);

}  // namespace gridreach::bench

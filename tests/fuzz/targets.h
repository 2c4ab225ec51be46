// What the fuzzers run. The tests run the same on the inputs that are kept in corpus/.

#pragma once

#include <string>

namespace gridreach {

// Gives `bytes` to the parser called `target`, and uses the result. Returns whether it was
// accepted. Throws for an unknown target.
bool RunFuzzTarget(const std::string& target, const std::string& bytes);

// A saved index with its size and checksums made right, so that changes reach the code behind them.
std::string WithRightChecksums(std::string bytes);

}  // namespace gridreach

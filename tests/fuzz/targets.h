// What the fuzzers run. The tests run the same on the inputs that are kept in corpus/.

#pragma once

#include <string>

namespace gridreach {

// Gives `bytes` to the parser called `target`, and uses the result. Returns whether it was
// accepted. Throws for an unknown target.
bool RunFuzzTarget(const std::string& target, const std::string& bytes);

}  // namespace gridreach

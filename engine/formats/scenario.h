#pragma once

#include <memory>

#include "gridreach/io.h"
#include "text/lines.h"

namespace gridreach {

// Reads a MovingAI .scen for a map with these bounds.
std::unique_ptr<QueryReader> OpenScenario(LineReader lines, const Rect& bounds);

}  // namespace gridreach

#pragma once

#include "absl/status/status.h"
#include "text/table.h"

namespace gridreach {

// For a table of positions in a frame. A header such as "from_x (cm)" must not be read as metres.
absl::Status CheckUnits(const Table& table);

}  // namespace gridreach

#pragma once

#include "gridreach/roads.h"
#include "text/lines.h"

namespace gridreach {

absl::StatusOr<RoadGraph> ReadDimacs(LineReader lines);

}  // namespace gridreach

#pragma once

#include "gridreach/roads.h"
#include "io/lines.h"

namespace gridreach {

absl::StatusOr<RoadGraph> ReadDimacs(LineReader lines);

}  // namespace gridreach

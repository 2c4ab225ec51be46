// What makes terrain valid.
#pragma once

#include <span>

#include "absl/status/status.h"
#include "gridreach/legend.h"
#include "gridreach/limits.h"

namespace gridreach {

// Whether a cell or a zone may cost this much.
inline bool IsCost(double cost) { return cost > 0 && cost <= kMaxCost; }
absl::Status CheckCost(double cost);

// Whether `zones` are as Legend::AddZones leaves them on a map with these bounds.
absl::Status CheckZones(const Rect& bounds, std::span<const Zone> zones);

}  // namespace gridreach

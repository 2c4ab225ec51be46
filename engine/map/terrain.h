// What makes terrain valid, and how its list of zones changes.
#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/legend.h"
#include "gridreach/limits.h"

namespace gridreach {

// Whether a cell or a zone may cost this much.
inline bool IsCost(double cost) { return cost > 0 && cost <= kMaxCost; }
absl::Status CheckCost(double cost);

inline bool IsExactAsFloat(double cost) {
  return std::abs(cost) <= std::numeric_limits<float>::max() && static_cast<float>(cost) == cost;
}

// Costs on their way into a CostRaster. They are floats for as long as that loses nothing.
using CostList = std::variant<std::vector<float>, std::vector<double>>;
// Room grows with what has come, towards the `expected` total, which may be 0 or untrue.
void AppendCosts(CostList& list, std::span<const double> costs, int64_t expected);

absl::Status CheckZoneCount(size_t count);
// Whether `zones` are as Legend::AddZones leaves them on a map with these bounds.
absl::Status CheckZones(const Rect& bounds, std::span<const Zone> zones);

// The two halves of Legend::AddZones: checking and cutting the zones, and adding those that remain.
absl::StatusOr<std::vector<Zone>> ZonesToLay(const Legend& legend, const Rect& bounds,
                                             std::span<const Zone> added);
// These two change nothing if memory runs out, and never change a copy of the legend.
void AppendZones(Legend& legend, std::span<const Zone> zones);
void KeepFirstZones(Legend& legend, size_t count);

}  // namespace gridreach

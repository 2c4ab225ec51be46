// Sets of cells, combined by laying rectangles over each other.

#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "paths/terrain/overlay.h"

namespace gridreach {

inline constexpr double kSolid = 1;  // The cost that every obstacle has, as a layer.

void AddLayers(std::span<const Rect> rects, double cost, std::vector<Zone>& layers);
std::vector<Zone> AsLayers(std::span<const Rect> rects, double cost);
std::vector<Rect> RectsOfLayers(std::span<const Zone> layers);
// The least of their costs and `ceiling`.
double LeastCost(std::span<const Zone> layers, double ceiling);

// Lays one layer on disjoint pieces, which stay disjoint. It looks at every piece.
void LayOn(std::vector<Zone>& pieces, const Zone& layer);

// In these three, the rectangles of an argument or of the result may overlap.

// The cells of `first` that are not `cleared`, and those of `blocked`.
absl::StatusOr<std::vector<Rect>> Repainted(std::span<const Rect> first,
                                            std::span<const Rect> cleared,
                                            std::span<const Rect> blocked);
absl::StatusOr<std::vector<Rect>> Less(std::vector<Rect> cells, std::span<const Rect> cleared);
absl::StatusOr<std::vector<Rect>> Common(const std::vector<Rect>& a, std::span<const Rect> b);

}  // namespace gridreach

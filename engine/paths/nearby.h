// Searches that need only a part of a map, whether that is static or live.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gridreach/field.h"
#include "reach/bfs.h"

namespace gridreach {

struct MapView {
  Rect bounds;
  Model model;
  const Legend& legend;
  double least_cost = 1;  // Of any cell.
  // Appends the cells of a window where the mover does not fit.
  std::function<absl::Status(const Rect& window, std::vector<Rect>& found)> solid_in;
};

// The next two are given a `budget` of obstacles and zones, and take what they handle from it. They
// give nothing if it runs out.

// An index on which every length from the sources is right, if it is at most `limit`.
absl::StatusOr<std::optional<Index>> IndexWithin(const MapView& map, std::span<const Point> sources,
                                                 double limit, int64_t& budget);

// Searches ever wider windows, until no path that leaves one could be shorter. `from` must be able
// to reach `to`.
absl::StatusOr<std::optional<Path>> FindPathNearby(const MapView& map, Point from, Point to,
                                                   const PathOptions& options, int64_t& budget);

// What a field needs to know of the whole map.
struct FieldGround {
  Rect bounds;
  Legend legend;
  // As IndexData::Locate, but regions without a source may share a label. Thread-safe.
  std::function<void(std::span<const Point>, std::span<Label>)> locate;
};

// As Field::Build, where `part` is from IndexWithin.
absl::StatusOr<Field> BuildFieldOnPart(FieldGround ground, const Index& part,
                                       std::span<const Point> sources, const FieldOptions& options);

}  // namespace gridreach

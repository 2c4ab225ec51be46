// What a map has besides its obstacles: a frame, default ends and terrain.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "gridreach/frame.h"
#include "gridreach/geometry.h"

namespace gridreach {

// A rectangle whose cells all cost the same to enter.
struct Zone {
  Rect rect;
  double cost = 1;

  friend bool operator==(const Zone&, const Zone&) = default;
};

// A cost for each cell, row by row, as floats or as doubles. Lengths are the same either way, and
// floats take half of the memory. It never changes, and its copies share the costs.
class CostRaster {
 public:
  template <typename Cost>
  explicit CostRaster(std::vector<Cost> costs)
      : CostRaster(std::make_shared<const std::vector<Cost>>(std::move(costs))) {}
  // With no copy. `owner` keeps the costs alive, and nothing may change them.
  template <typename Cost>
  CostRaster(std::span<const Cost> costs, std::shared_ptr<const void> owner)
      : costs_(costs), owner_(std::move(owner)) {}

  // Returns visit(costs), for a std::span of const float or of const double.
  template <typename Visitor>
  auto Visit(const Visitor& visit) const {
    return std::visit(visit, costs_);
  }
  size_t size() const {
    return Visit([](auto costs) { return costs.size(); });
  }
  double operator[](size_t cell) const {
    return Visit([cell](auto costs) -> double { return costs[cell]; });
  }

 private:
  template <typename Cost>
  explicit CostRaster(const std::shared_ptr<const std::vector<Cost>>& costs)
      : CostRaster(std::span(*costs), costs) {}

  std::variant<std::span<const float>, std::span<const double>> costs_;
  std::shared_ptr<const void> owner_;
};

// Indexes and saved files carry it along.
struct Legend {
  std::optional<Frame> frame;
  std::optional<Point> start;  // A picture's S.
  std::optional<Point> goal;   // A picture's E.
  std::vector<Point> goals;    // Every E of a picture that has several. Then `goal` is not set.
  // The cost of entering each cell. Null if every cell costs 1.
  std::shared_ptr<const CostRaster> costs;
  // Laid over `costs`, inside the bounds. Where zones overlap, the later wins. Null for none.
  std::shared_ptr<const std::vector<Zone>> zones;

  // Lays `added` over the terrain, in order, on a map with these bounds. Corners may come in any
  // order, and what lies outside is left out. Amortised O(1) a zone, whatever its area. If a cost
  // is not above 0 and at most 1e100, nothing is added. Copies of this Legend do not change.
  absl::Status AddZones(const Rect& bounds, std::span<const Zone> added);

  bool is_globe() const { return frame && frame->surface == Surface::kGlobe; }
  bool has_terrain() const { return costs != nullptr || zones != nullptr; }

  // A cell's side in the map's units: those of its frame, km on the globe, and otherwise cells.
  double cell_size() const { return frame ? frame->CellSize() : 1; }
};

}  // namespace gridreach

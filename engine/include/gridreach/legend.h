// What a map has besides its obstacles: a frame, default ends, terrain, links and floors.

#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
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
  // The first call reads them all.
  double least() const;

 private:
  template <typename Cost>
  explicit CostRaster(const std::shared_ptr<const std::vector<Cost>>& costs)
      : CostRaster(std::span(*costs), costs) {}

  std::variant<std::span<const float>, std::span<const double>> costs_;
  std::shared_ptr<const void> owner_;
  std::shared_ptr<std::atomic<double>> least_ = std::make_shared<std::atomic<double>>(0);
};

// A way between two cells that is no walk: stairs, a lift, a portal, a ferry or a ledge. A mover
// takes it only if it fits at both ends.
struct Link {
  Point from;
  Point to;
  double cost = 0;  // In cells. Terrain adds nothing to it.
  bool one_way = false;
  std::string name;
  std::string group;
  // Set when it is added: 0 for a map's first link, and so on. Removing others does not change it.
  int64_t number = 0;

  friend bool operator==(const Link&, const Link&) = default;
};

// One of the maps that Map::Stack has laid apart on one grid.
struct Floor {
  Rect bounds;  // In its own cells.
  std::optional<Frame> frame;
  int32_t shift = 0;  // What the grid adds to the y of its cells. It is 0 for floor 0.

  Rect OnGrid(const Rect& own) const { return {own.x1, own.y1 + shift, own.x2, own.y2 + shift}; }
  Rect on_grid() const { return OnGrid(bounds); }

  friend bool operator==(const Floor&, const Floor&) = default;
};

// A floor's own cell.
struct FloorCell {
  Point cell;
  int32_t floor = 0;

  friend bool operator==(const FloorCell&, const FloorCell&) = default;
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
  // Null for none. A set of links never changes, so copies share it.
  std::shared_ptr<const class Links> links;
  // Null unless there are two or more.
  std::shared_ptr<const std::vector<Floor>> floors;
  // Which obstacles and zones belong to the groups of a LiveIndex. Null if none does.
  std::shared_ptr<const struct SavedGroups> groups;
  // The frame's coordinate system: a code such as "EPSG:32633", or else WKT. Empty if unknown.
  std::string crs;

  // Lays `added` over the terrain, in order, on a map with these bounds. Corners may come in any
  // order, and what lies outside is left out. Amortised O(1) a zone, whatever its area. If a cost
  // is not above 0 and at most 1e100, nothing is added. Copies of this Legend do not change.
  absl::Status AddZones(const Rect& bounds, std::span<const Zone> added);

  // Adds links on a map with these bounds, and numbers them. Amortised O(log n) each. If an end is
  // outside, or a cost is not from 0 to 1e100, nothing is added. Copies of this Legend do not
  // change.
  absl::Status AddLinks(const Rect& bounds, std::span<const Link> added);
  // Returns how many the group had. The cost follows that.
  int64_t RemoveLinks(const std::string& group);
  // In order of their numbers.
  std::vector<Link> ListLinks() const;
  // Null if no link has that number.
  const Link* FindLink(int64_t number) const;
  int64_t link_count() const;

  // Between a floor's cell and the point of the grid that every other call takes. A cell outside
  // its floor gives a point outside the bounds. Without floors, there is only floor 0.
  absl::StatusOr<Point> ToGrid(FloorCell place) const;
  FloorCell FromGrid(Point point) const;
  int32_t floor_count() const { return floors ? static_cast<int32_t>(floors->size()) : 1; }

  // Fails if `place` is wholly outside a map with these bounds.
  absl::Status CheckMeets(const Rect& bounds, const Rect& place) const;

  bool is_globe() const { return frame && frame->surface == Surface::kGlobe; }
  bool has_terrain() const { return costs != nullptr || zones != nullptr; }

  // A cell's side in the map's units: those of its frame, km on the globe, and otherwise cells.
  double cell_size() const { return frame ? frame->CellSize() : 1; }
};

}  // namespace gridreach

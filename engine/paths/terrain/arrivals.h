// What a patch search leaves behind.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/zeroed_array.h"
#include "paths/terrain/patch_graph.h"

namespace gridreach {

// An *arrival* is a profile of the cells that a search stepped into through one door, or a source.
// Inside a patch the way is open, so its arrivals give the length at each of its cells. They never
// change, and each follows from earlier ones, so tracing back ends even where costs are so far
// apart that a step is lost in rounding.
class Arrivals {
 public:
  // The shortest way into a cell's patch, and on to the cell.
  struct Best {
    double length = std::numeric_limits<double>::infinity();  // If nothing has arrived.
    uint32_t arrival = 0;
    Point entry;
  };

  Arrivals(const PatchGraph& graph, const StepCosts& steps)
      : graph_(graph), steps_(steps), latest_(graph.patches().size()) {}

  void Clear();
  void AddSource(PatchId patch, Point cell);
  // `door` is the number of one out of `behind`, and `side` is of the patch that it leads to.
  void Add(PatchId behind, uint32_t door, Side side, Profile profile);
  size_t bytes() const { return all_.size() * sizeof(Arrival) + pieces_.size() * sizeof(Piece); }

  Best BestAt(PatchId patch, Point cell) const { return BestAt(patch, cell, kAll); }
  // The waypoints to `cell`, which must have a length, from the source.
  absl::StatusOr<Waypoints> WayTo(Point cell) const;

 private:
  static constexpr uint32_t kAll = UINT32_MAX;
  static constexpr uint32_t kNoDoor = UINT32_MAX;

  // They are numbered from 1.
  struct Arrival {
    PatchId patch;
    uint32_t earlier;  // In the same patch, or 0.
    uint32_t first_piece;
    uint32_t piece_count;
    Side side;     // The profile runs as this does,
    int32_t line;  // in this row or column.
    PatchId behind;
    uint32_t door;  // kNoDoor for a source.
  };

  void Add(Arrival arrival, Profile profile);
  // Among the arrivals numbered below `before`.
  Best BestAt(PatchId patch, Point cell, uint32_t before) const;
  // The cell that the mover steps from to `best.entry`, and the best way there.
  std::pair<Point, Best> StepBack(const Best& best) const;

  const PatchGraph& graph_;
  StepCosts steps_;
  ZeroedArray<uint32_t> latest_;  // By patch: the number of an arrival, or 0.
  std::vector<Arrival> all_;
  std::vector<Piece> pieces_;
};

}  // namespace gridreach

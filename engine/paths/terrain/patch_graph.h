// The free cells of a map with zones, as patches: rectangles of one cost.
//
//   . . . . . .      a a a a a a
//   . 3 3 . # .      b c c d # e      c costs 3, and the others 1
//   . 3 3 . # .      b c c d # e
//   . . . . . .      f f f f f f
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "paths/terrain/cost_floor.h"
#include "paths/terrain/profile.h"
#include "reach/index_data.h"
#include "spatial/box_tree.h"

namespace gridreach {

using PatchId = uint32_t;

// One of the four lines of cells that are just inside a rectangle.
class Side {
 public:
  // Top, bottom, left, right.
  constexpr explicit Side(int number) : number_(number) {}

  int number() const { return number_; }
  bool IsParallelTo(Side other) const { return is_row() == other.is_row(); }
  Side opposite() const { return Side(number_ ^ 1); }
  // The side that meets this one at its first cell, or at its last.
  Side adjacent(bool at_last) const { return Side((is_row() ? 2 : 0) + (at_last ? 1 : 0)); }
  // The way into the rectangle: 1 or -1.
  int inward() const { return number_ % 2 == 0 ? 1 : -1; }

  // A cell's place along a line that runs this way, and that line's row or column.
  int32_t Place(Point cell) const { return is_row() ? cell.x : cell.y; }
  int32_t Line(Point cell) const { return is_row() ? cell.y : cell.x; }
  Point Cell(int32_t place, int32_t line) const {
    return is_row() ? Point{place, line} : Point{line, place};
  }
  Span Places(const Rect& rect) const { return {Place(rect.low()), Place(rect.high())}; }
  int32_t Line(const Rect& rect) const { return Line(inward() > 0 ? rect.low() : rect.high()); }

  friend bool operator==(Side, Side) = default;

 private:
  bool is_row() const { return number_ < 2; }

  int number_;
};

inline constexpr std::array kSides = {Side(0), Side(1), Side(2), Side(3)};

// A way out of a side. The mover can take each straight step from a cell of `from` to one of `to`,
// and each diagonal step if it has those. So a door ends where its rule forbids a corner.
struct PatchDoor {
  PatchId beyond;
  Span from;
  Span to;  // On the opposite side of the patch beyond.
};

struct Patch {
  Rect rect;
  double cost;
  std::array<uint32_t, 5> door_starts;  // The doors of a side end where those of the next start.
};

// Immutable. No side has more than a few dozen doors, so a search does little at each.
class PatchGraph {
 public:
  // For an index with no raster of costs.
  static absl::StatusOr<PatchGraph> Build(const IndexData& index, int64_t max_patches);
  static absl::StatusOr<PatchGraph> Build(const IndexData& index) {
    return Build(index, index.max_rooms);
  }
  // From disjoint patches, for a mover that takes no diagonal steps.
  static absl::StatusOr<PatchGraph> Of(const Rect& bounds, std::vector<Zone> patches,
                                       int64_t max_patches) {
    return Connected(bounds, std::move(patches), nullptr, max_patches);
  }

  const std::vector<Patch>& patches() const { return patches_; }
  const std::vector<PatchDoor>& doors() const { return doors_; }
  std::span<const PatchDoor> DoorsOf(const Patch& patch, Side side) const {
    return {doors_.data() + patch.door_starts[side.number()],
            doors_.data() + patch.door_starts[side.number() + 1]};
  }
  const CostFloor& floor() const { return floor_; }
  double least_cost() const { return floor_.least(); }

  // The cell must be usable. It fails only for a saved index that is damaged.
  absl::StatusOr<PatchId> PatchAt(Point cell) const;
  // Until `visit` returns false.
  void ForEachPatch(const Rect& window, absl::FunctionRef<bool(PatchId)> visit) const;

  // Of following waypoints from a usable cell: infinite if a step cannot be taken.
  double CostOf(std::span<const Point> way, const StepCosts& steps) const;

 private:
  static absl::StatusOr<PatchGraph> Connected(const Rect& bounds, std::vector<Zone> zones,
                                              const IndexData* index, int64_t max_patches);
  PatchGraph(const Rect& bounds, std::vector<Patch> patches, std::vector<PatchDoor> doors);

  // The patch that a step out of `patch` enters, or null if the mover cannot take it.
  const Patch* Entered(const Patch& patch, Point from, Point to) const;

  std::vector<Patch> patches_;
  std::vector<PatchDoor> doors_;  // Those of a side are in order along it.
  BoxTree tree_;
  CostFloor floor_;
};

}  // namespace gridreach

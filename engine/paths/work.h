// The one table of what things cost. The unit of work is sending one cone: about 16 ns.
//
// The planner chooses from these counts, and never from times, so the same calls always give the
// same answers.

#pragma once

#include <cstdint>

#include "gridreach/legend.h"
#include "gridreach/model.h"

namespace gridreach {

// Searching.
inline constexpr int64_t kWorkOfEnds = 24;  // Joining both ends of a path to the core.
inline constexpr int64_t kFloodWorkPerEdge = 4;
inline constexpr int64_t kWorkPerCorner = 4;
inline constexpr int64_t kWorkPerDoor = 16;
inline constexpr int64_t kWorkPerCell = 2;
inline constexpr int64_t kWorkPerHop = 8;  // A step of a search over links.
inline constexpr int64_t kFloodWorkPerLink = 48;

// Building what is searched.
inline constexpr int64_t kWorkOfAnyBuild = 192;
inline constexpr int64_t kWorkPerObstacle = 24;  // In a core.
inline constexpr int64_t kWorkPerShape = 192;    // An obstacle or a zone, among patches.
inline constexpr int64_t kCellsPerWork = 8;      // In a dense grid.

// Choosing between patches and cells.
inline constexpr int64_t kCellsPerPatch = 50;  // One takes as long as this many cells.
inline constexpr int64_t kCellsPerShape =
    5 * kCellsPerPatch;  // A zone or an obstacle makes about five.
// A patch search's memory grows in step with its time. It fills this much as a flood does one cell.
inline constexpr int64_t kPatchBytesPerCell = 20;

// Editing.
inline constexpr int64_t kSnapshotWorkPerObstacle = 48;
inline constexpr int64_t kWorkPerEdit = 256;  // One rectangle, in the live trees.
inline constexpr int64_t kRebuildWorkPerObstacle = 2;

// How much there is of a map, or of a part of one.
struct Bulk {
  int64_t cells = 0;
  int64_t shapes = 0;
  bool has_zones = false;
  bool has_raster = false;

  Bulk(const Rect& bounds, const Legend& legend, int64_t shapes)
      : cells(bounds.area()),
        shapes(shapes),
        has_zones(legend.zones != nullptr),
        has_raster(legend.costs != nullptr) {}

  // `asked`, or for kAuto the fastest.
  Method MethodFor(Method asked) const;
  // Of building what that method searches.
  int64_t BuildWork(Method asked) const;
};

// How many landmarks repay their floods, for searches that would cost as much as `floods` floods
// without them: 0, 4, 8 or 16, and at most `most`.
size_t CountLandmarks(double floods, size_t most);

}  // namespace gridreach

// The page knows nothing of frames, bounds or rounding. It sees each floor as a sheet, whose
// coordinates count cells from that floor's lowest corner: its first cell is the square from 0,0 to
// 1,1. The sheet of a map that wraps repeats to the east and west.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/legend.h"
#include "map/globe.h"

namespace gridreach::page {

struct Spot {
  Position at;
  int32_t floor = 0;
};

class Sheets {
 public:
  Sheets(const Rect& bounds, const Legend& legend);

  // Each floor's cells on the grid. A map without floors has one.
  const std::vector<Rect>& floors() const { return floors_; }
  const std::optional<Globe>& globe() const { return globe_; }
  bool wraps() const { return globe_ && globe_->wraps(); }

  // Nothing for a cell that is outside the map.
  std::optional<int32_t> FloorOf(Point cell) const;
  // The centre of a cell of the map.
  Spot SpotOf(Point cell) const;

  // A spot's floor must be one of floors(). One that is beyond an edge counts as at that edge.
  bool Contains(const Spot& spot) const;
  Point CellAt(const Spot& spot) const;
  // The cells between two corners: in two parts if they cross the seam of a map that wraps, and in
  // none if they are all outside.
  std::vector<Rect> CellsBetween(const Spot& corner, Position opposite) const;

  // A line through waypoints of one floor. On the globe it follows their great circles, and runs on
  // past the sheet's edge rather than jump to the other.
  std::vector<Position> LineThrough(std::span<const Point> waypoints, bool has_steps) const;

 private:
  std::vector<Rect> floors_;
  std::optional<Frame> frame_;
  std::optional<Globe> globe_;
};

}  // namespace gridreach::page

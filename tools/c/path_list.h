#pragma once

#include <deque>
#include <string>
#include <vector>

#include "gridreach/c.h"
#include "gridreach/path.h"
#include "gridreach/units.h"

namespace gridreach::c {

// Paths in the form that C reads.
class PathList {
 public:
  void Clear();
  // The caller may fill in more of the record, until the next call.
  gr_path& Add(const Path& path, const Units& units, const Legend& legend, bool with_cells);
  // The paths since Clear.
  const gr_path* Finish(const Units& units);

 private:
  void AddPlaces(std::span<const Point> cells, const Units& units);

  std::vector<gr_path> paths_;
  std::vector<double> places_;  // Each path's waypoints, and then its cells.
  std::vector<gr_link> links_;
  std::deque<std::string> names_;
};

// For gr_path::snapped.
inline int32_t SnappedEnds(const Query& given, const Query& ends) {
  return (given.from != ends.from ? GR_SNAPPED_START : 0) |
         (given.to != ends.to ? GR_SNAPPED_GOAL : 0);
}

}  // namespace gridreach::c

// Shapes to rectangles, row by row. Here cell (x, y) is the unit square from x, y.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "gridreach/shapes.h"
#include "map/gaps.h"

namespace gridreach {

class Scanline {
 public:
  // `far_corner` is as in ShapeGrid.
  Scanline(const Rect& bounds, Position far_corner);

  absl::Status AddPolygon(std::span<const std::vector<Position>> rings, Cover cover);
  // The cells that the rings do not wholly cover. Outlines run anticlockwise, and holes clockwise.
  absl::Status AddOutside(std::span<const std::vector<Position>> rings);
  absl::Status AddDisc(Position centre, double radius, Cover cover);
  // A line with no width. Its cells are joined by their sides, so nothing squeezes through.
  absl::Status AddSegment(Position a, Position b);

  std::vector<Rect> Finish() && { return std::move(rects_); }

 private:
  // The cell that holds a coordinate; or one just outside the bounds.
  int32_t Column(double x) const;
  int32_t RowAt(double y) const;
  std::vector<PolygonSide> SidesOf(std::span<const std::vector<Position>> rings) const;
  void AddRun(int32_t x1, int32_t x2);
  void FindRuns(std::span<const PolygonSide> sides, int32_t y, Cover cover);
  // Adds the runs that find_runs(open_sides, y) gives, for the rows of `sides`.
  template <typename FindRunsIn>
  absl::Status AddRows(std::span<const PolygonSide> sides, const FindRunsIn& find_runs);
  // Adds a shape that has one run a row, from run_on(y).first to .second.
  template <typename RunOn>
  absl::Status AddConvex(int32_t y1, int32_t y2, const RunOn& run_on);
  absl::Status ExpectRows(int64_t rows);
  absl::Status CheckProgress();

  const Rect bounds_;
  const Position last_inside_;  // Just short of the far corner.
  std::vector<Rect> rects_;
  int64_t rows_expected_ = 0;
  int64_t rows_done_ = 0;
  std::vector<double> crossings_;
  std::vector<std::pair<int32_t, int32_t>> runs_;
};

}  // namespace gridreach

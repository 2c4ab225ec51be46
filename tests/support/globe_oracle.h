// Slow and obvious answers on the globe, by vectors in space.

#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "support/testing.h"

namespace gridreach {

class GlobeOracle {
 public:
  // The map is small, and its first cell is 0,0. Its terrain is zones.
  GlobeOracle(const Map& map, const Model& model);

  // In cells.
  double Arc(Point a, Point b) const;
  bool IsUsable(Point cell) const { return bounds_.Contains(cell) && usable_[NumberOf(cell)]; }
  // Whether the great circle between two usable cells is clear.
  bool Sees(Point a, Point b) const;
  // Of one step under `rule`: infinite if there is no such step.
  double CostOfStep(Point from, Point to, Diagonal rule) const;
  // Infinite if there is no path. It follows links.
  double Distance(Point from, Point to) const { return lengths_[NumberOf(from)][NumberOf(to)]; }
  bool IsJoinedOnFoot(Point a, Point b) const {
    return std::isfinite(on_foot_[NumberOf(a)][NumberOf(b)]);
  }

 private:
  using Vector = std::array<double, 3>;

  size_t NumberOf(Point cell) const { return cell.y * bounds_.width() + cell.x; }
  void ShortenVia(size_t via);
  Vector VectorOf(Point cell) const;
  double CostOf(Point cell) const;
  bool IsPastAPole(int32_t y) const;
  bool SeesEastward(Point a, Point b, int32_t columns) const;

  Rect bounds_;
  Legend legend_;
  Model model_;
  bool wraps_;
  std::vector<bool> usable_;
  std::vector<std::vector<double>> lengths_;
  std::vector<std::vector<double>> on_foot_;
};

}  // namespace gridreach

// Snapping on the plane, by trying every cell.

#pragma once

#include <functional>

#include "support/oracle.h"

namespace gridreach {

class SnapOracle {
 public:
  // The map and its oracle must outlive it.
  SnapOracle(const Map& map, const Oracle& oracle, double distance)
      : map_(map), oracle_(oracle), furthest_(distance * (1 + 1e-9)) {}

  testing::AssertionResult IsBestPair(const Query& given, const Query& moved) const;
  // Whether `moved` is the closest usable cell that suits, or `given` if there is none.
  testing::AssertionResult IsClosest(Point given, Point moved,
                                     const std::function<bool(Point)>& suits) const;

 private:
  // Infinite if it is too far.
  double Move(Point from, Point to) const;

  const Map& map_;
  const Oracle& oracle_;
  double furthest_;
};

}  // namespace gridreach

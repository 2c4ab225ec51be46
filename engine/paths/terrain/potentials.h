// What the landmarks of both terrain searches share.
//
// A flood from a landmark L gives each cell a *potential*: its length to L if the flood is inward,
// or else minus its length from L. By the triangle inequality, no path is shorter than the fall in
// potential between its ends. On terrain that is a far better estimate than open ground is.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gridreach/field.h"
#include "reach/index_data.h"

namespace gridreach {

struct Landmark {
  size_t number;
  Point cell;
  Direction direction;

  double PotentialOf(double length) const {
    return direction == Direction::kInward ? length : -length;
  }
};

// Potentials are kept as floats, in units of a cheap step, up to this: well short of overflow.
inline constexpr double kGreatestPotential = 1e30;

// They are compared four landmarks at a time.
using FourPotentials = float __attribute__((vector_size(16)));
inline constexpr size_t kMostLandmarks = 16;

inline FourPotentials Higher(FourPotentials a, FourPotentials b) { return a > b ? a : b; }
inline FourPotentials Lesser(FourPotentials a, FourPotentials b) { return a < b ? a : b; }
inline float Highest(FourPotentials a) {
  return std::max(std::max(a[0], a[1]), std::max(a[2], a[3]));
}

// Spreads `count` landmarks round the edge of the region of `inside`, from among `candidates`. Then
// threads call `flood` for each.
absl::Status FloodFromLandmarks(const IndexData& index, Point inside, std::vector<Point> candidates,
                                size_t count, int threads,
                                absl::FunctionRef<absl::Status(const Landmark&)> flood);

}  // namespace gridreach

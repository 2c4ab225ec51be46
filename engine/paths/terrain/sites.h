// Where the landmarks of a terrain search go.
//
// A flood from a landmark L gives each cell a *height*: its length to L if the flood is inward, or
// else minus its length from L. By the triangle inequality, no path is shorter than the height that
// it loses. On terrain that is a far better estimate than open ground at the least cost.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "gridreach/field.h"
#include "reach/index_data.h"

namespace gridreach {

struct Site {
  Point cell;
  Direction direction;

  double HeightOf(double length) const {
    return direction == Direction::kInward ? length : -length;
  }
};

// Heights are compared four landmarks at a time.
using FourHeights = float __attribute__((vector_size(16)));
inline constexpr size_t kMostSites = 16;

inline FourHeights Higher(FourHeights a, FourHeights b) { return a > b ? a : b; }
inline FourHeights Lesser(FourHeights a, FourHeights b) { return a < b ? a : b; }
inline float Highest(FourHeights a) { return std::max(std::max(a[0], a[1]), std::max(a[2], a[3])); }

// `count` sites, spread round the edge of the region of `inside`, from among `candidates`.
std::vector<Site> ChooseSites(const IndexData& index, Point inside, std::vector<Point> candidates,
                              size_t count);

}  // namespace gridreach

// Landmarks for the dense search. terrain/sites.h says what a height is.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

#include "base/cpu.h"
#include "paths/dense/dense_grid.h"
#include "paths/terrain/sites.h"

namespace gridreach {

// The height of each cell for each landmark, as floats in units of a low step. Those of sixteen
// landmarks fill one cache line.
class CellHeights {
 public:
  // For a multiple of four sites.
  CellHeights(size_t cells, size_t site_count, double unit)
      : site_count_(site_count), unit_(unit), heights_(cells * site_count, Usage::kWhole) {
    assert(site_count % 4 == 0 && site_count <= kMostSites);
  }

  size_t site_count() const { return site_count_; }

  // Threads may do this for different sites at once. A capped height is still a height.
  void Set(CellId cell, size_t number, const Site& site, double length) {
    constexpr double kTallest = 1e30;
    heights_[cell * site_count_ + number] =
        static_cast<float>(site.HeightOf(std::min(length / unit_, kTallest)));
  }

  // For one goal.
  class Estimate {
   public:
    Estimate(const CellHeights& heights, CellId goal)
        : heights_(heights.heights_.data()),
          site_count_(heights.site_count_),
          unit_(heights.unit_ * (1 - kSlack)) {
      for (size_t i = 0; i < site_count_; ++i) {
        const float height = heights_[goal * site_count_ + i];
        goal_[i / 4][i % 4] = height + std::abs(height) * kSlack;
      }
    }

    void Fetch(CellId cell) const { Prefetch(heights_ + cell * site_count_); }

    // No path from `cell` to the goal is shorter.
    double From(CellId cell) const {
      FourHeights most = {};
      for (size_t i = 0; i < site_count_; i += 4) {
        FourHeights four;
        std::memcpy(&four, heights_ + cell * site_count_ + i, sizeof four);
        most = Higher(most, four - goal_[i / 4]);
      }
      return Highest(most) * unit_;
    }

   private:
    static constexpr float kSlack = 5e-7F;  // More than three roundings to a float.

    const float* heights_;
    size_t site_count_;
    double unit_;
    std::array<FourHeights, kMostSites / 4> goal_;
  };

 private:
  size_t site_count_;
  double unit_;
  ZeroedArray<float> heights_;  // By cell, then by site.
};

}  // namespace gridreach

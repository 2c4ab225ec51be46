// Landmarks for the dense search. terrain/potentials.h says what a potential is.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

#include "base/cpu.h"
#include "paths/dense/dense_grid.h"
#include "paths/terrain/potentials.h"

namespace gridreach {

// The potential of each cell for each landmark, as floats in units of a low step. Those of sixteen
// landmarks fill one cache line.
class CellPotentials {
 public:
  // For a multiple of four landmarks.
  CellPotentials(size_t cells, size_t landmark_count, double unit)
      : landmark_count_(landmark_count),
        unit_(unit),
        potentials_(cells * landmark_count, Usage::kWhole) {
    assert(landmark_count % 4 == 0 && landmark_count <= kMostLandmarks);
  }

  size_t landmark_count() const { return landmark_count_; }

  // Threads may do this for different landmarks at once. A capped potential is still a potential.
  void Set(CellId cell, const Landmark& landmark, double length) {
    potentials_[cell * landmark_count_ + landmark.number] =
        static_cast<float>(landmark.PotentialOf(std::min(length / unit_, kGreatestPotential)));
  }

  // For one goal.
  class Estimate {
   public:
    Estimate(const CellPotentials& potentials, CellId goal)
        : potentials_(potentials.potentials_.data()),
          landmark_count_(potentials.landmark_count_),
          unit_(potentials.unit_ * (1 - kSlack)) {
      for (size_t i = 0; i < landmark_count_; ++i) {
        const float potential = potentials_[goal * landmark_count_ + i];
        goal_[i / 4][i % 4] = potential + std::abs(potential) * kSlack;
      }
    }

    void Fetch(CellId cell) const { Prefetch(potentials_ + cell * landmark_count_); }

    // No path from `cell` to the goal is shorter.
    double From(CellId cell) const {
      FourPotentials most = {};
      for (size_t i = 0; i < landmark_count_; i += 4) {
        FourPotentials four;
        std::memcpy(&four, potentials_ + cell * landmark_count_ + i, sizeof four);
        most = Higher(most, four - goal_[i / 4]);
      }
      return Highest(most) * unit_;
    }

   private:
    static constexpr float kSlack = 5e-7F;  // More than three roundings to a float.

    const float* potentials_;
    size_t landmark_count_;
    double unit_;
    std::array<FourPotentials, kMostLandmarks / 4> goal_;
  };

 private:
  size_t landmark_count_;
  double unit_;
  ZeroedArray<float> potentials_;  // By cell, then by landmark.
};

}  // namespace gridreach

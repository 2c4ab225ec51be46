// Landmarks for the patch search. potentials.h says what a potential is.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "paths/terrain/patch_graph.h"
#include "paths/terrain/potentials.h"

namespace gridreach {

// For each door and landmark, two parallel lines that have the potentials of the door's cells
// between them. They are floats, in units of the least cost, with room for all their rounding.
class DoorPotentials {
 public:
  static constexpr size_t kBytesPerDoorPerLandmark = 3 * sizeof(float);

  // For a multiple of four landmarks. At first nothing is known.
  DoorPotentials(const PatchGraph& graph, const StepCosts& steps, size_t landmark_count);

  size_t landmark_count() const { return 4 * groups_; }

  // Records a door's potentials from the lengths that a landmark's flood left on its side. Threads
  // may do so for different landmarks at once.
  void Set(uint32_t door, const Landmark& landmark, Profile lengths);

  // For one goal.
  class Estimate {
   public:
    Estimate(const DoorPotentials& potentials, const Patch& patch, Point goal);

    // No path to the goal is shorter that leaves by `door`, from a cell of `span`, with the length
    // that `profile` has there. Every piece must meet the span.
    double Through(uint32_t door, Profile profile, Span span) const;

   private:
    const DoorPotentials* potentials_;
    std::array<FourPotentials, kMostLandmarks / 4> goal_;
  };

 private:
  // Four landmarks of one door.
  struct Lines {
    alignas(FourPotentials) std::array<float, 4> low;  // At the door's first cell.
    std::array<float, 4> slope;
  };

  const PatchGraph* graph_;
  StepCosts steps_;
  size_t groups_;
  std::vector<Lines> lines_;  // By door, then by group of four landmarks.
  std::vector<float> gaps_;   // By door, then by landmark: from the lower line to the upper.
};

}  // namespace gridreach

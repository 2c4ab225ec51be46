// Landmarks for the patch search. sites.h says what a height is.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "paths/terrain/patch_graph.h"
#include "paths/terrain/sites.h"

namespace gridreach {

// For each door and landmark, two parallel lines that have the heights of the door's cells between
// them. They are floats, in units of the least cost, with room for all their rounding.
class DoorHeights {
 public:
  static constexpr size_t kBytesADoorASite = 3 * sizeof(float);

  // For a multiple of four sites. At first nothing is known.
  DoorHeights(const PatchGraph& graph, const StepCosts& steps, size_t site_count);

  size_t site_count() const { return 4 * groups_; }

  // Records a door's heights from the lengths that a site's flood left on its side. Threads may do
  // so for different sites at once.
  void Set(uint32_t door, size_t number, const Site& site, Profile lengths);

  // For one goal.
  class Estimate {
   public:
    Estimate(const DoorHeights& heights, const Patch& patch, Point goal);

    // No path to the goal is shorter that leaves by `door`, from a cell of `span`, with the length
    // that `profile` has there. Every piece must meet the span.
    double Through(uint32_t door, Profile profile, Span span) const;

   private:
    const DoorHeights* heights_;
    std::array<FourHeights, kMostSites / 4> goal_;
  };

 private:
  // Four sites of one door.
  struct Lines {
    alignas(FourHeights) std::array<float, 4> low;  // At the door's first cell.
    std::array<float, 4> slope;
  };

  const PatchGraph* graph_;
  StepCosts steps_;
  size_t groups_;
  std::vector<Lines> lines_;  // By door, then by group of four sites.
  std::vector<float> gaps_;   // By door, then by site: from the lower line to the upper.
};

}  // namespace gridreach

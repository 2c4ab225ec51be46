// What steps cost on terrain.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <numbers>

#include "gridreach/field.h"
#include "map/waypoints.h"
#include "paths/metric.h"
#include "paths/rounding.h"

namespace gridreach {

// What steps cost on ground of one cost.
template <typename Number>
struct Pace {
  Number straight;
  Number slant;  // What moving one column adds to moving one row.
  bool diagonals;

  Number Length(int32_t dx, int32_t dy) const {
    dx = std::abs(dx);
    dy = std::abs(dy);
    return straight * std::max(dx, dy) + slant * std::min(dx, dy);
  }
};

// A step costs its length times Between the costs of its two cells. Steps are as a search takes
// them, away from its sources, so an inward search takes each of the mover's steps backwards.
struct StepCosts {
  StepCosts(const Model& model, Direction direction)
      : diagonals(model.diagonal != Diagonal::kNever),
        diagonal(!diagonals                       ? 2
                 : Metric<Narrow>::IsWhole(model) ? 1
                                                  : std::numbers::sqrt2),
        share_ahead(model.step_cost == StepCost::kMean ? 0.5
                    : direction == Direction::kOutward ? 1
                                                       : 0),
        share_behind(1 - share_ahead) {}

  double Between(double behind, double ahead) const {
    return share_behind * behind + share_ahead * ahead;
  }
  double LengthOfStep(const Leg& leg) const { return leg.is_diagonal() ? diagonal : straight; }
  Pace<double> PaceOn(double cost) const {
    return {cost * straight, cost * diagonal - cost * straight, diagonals};
  }
  // Across open ground.
  double Length(int32_t dx, int32_t dy) const { return PaceOn(1).Length(dx, dy); }

  bool diagonals;
  double straight = 1;
  double diagonal;  // With no diagonal steps, the two straight ones that replace one.
  double share_ahead;
  double share_behind;
};

}  // namespace gridreach

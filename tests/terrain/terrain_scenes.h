// Random terrain for property tests.
#pragma once

#include <cmath>
#include <vector>

#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {

// Often a cost that ties with others.
inline double PickCost(Dice& dice) {
  return dice.OneIn(2) ? dice.Between(1, 8) / 2.0 : std::exp(dice.Between(-2000, 3000) / 1000.0);
}

// Lays at least one zone, and picks how steps are charged.
inline void AddZones(Scene& scene, Dice& dice, int32_t most = 20) {
  const Rect bounds = scene.map.bounds();
  std::vector<Zone> zones = {{dice.Obstacle(bounds), 3}};
  for (int32_t i = dice.Between(0, most); i > 0; --i) {
    zones.push_back({dice.Obstacle(bounds), PickCost(dice)});
  }
  Ok(scene.map.legend().AddZones(bounds, zones));
  scene.model.step_cost = dice.OneIn(3) ? StepCost::kMean : StepCost::kEntered;
}

// A round zone, as one zone for each of its rows.
inline std::vector<Zone> RowsOfDisc(Point centre, int32_t radius, double cost) {
  std::vector<Zone> rows;
  for (int32_t y = -radius; y <= radius; ++y) {
    const auto half = static_cast<int32_t>(std::sqrt(1.0 * radius * radius - 1.0 * y * y));
    rows.push_back({{centre.x - half, centre.y + y, centre.x + half, centre.y + y}, cost});
  }
  return rows;
}

// A scene with few obstacles, so that its patches are big.
inline Scene OpenScene(Dice& dice, int32_t side, int32_t zones) {
  const Point corner = dice.In({-side, -side, 0, 0});
  Scene scene = {Map({corner.x, corner.y, corner.x + side - 1, corner.y + side - 1})};
  scene.model.diagonal = kRules.at(dice.Between(0, 3));
  scene.model.diagonal_cost = dice.OneIn(4) ? DiagonalCost::kOne : DiagonalCost::kSqrt2;
  for (int32_t i = dice.Between(0, zones / 4); i > 0; --i) {
    scene.map.Block(dice.Obstacle(scene.map.bounds()));
  }
  AddZones(scene, dice, zones);
  return scene;
}

inline testing::AssertionResult Agree(double length, double expected) {
  if (length == expected || std::abs(length - expected) <= 1e-9 * std::min(length, expected)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << testing::PrintToString(length) << " is not " << testing::PrintToString(expected);
}

}  // namespace gridreach

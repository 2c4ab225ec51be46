// Random maps for property tests.

#pragma once

#include <functional>
#include <random>
#include <vector>

#include "support/testing.h"

namespace gridreach {

class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  int32_t Between(int32_t least, int32_t most) {
    return static_cast<int32_t>(least +
                                static_cast<int64_t>(engine_() % (int64_t{most} - least + 1)));
  }
  bool OneIn(int32_t n) { return Between(1, n) == 1; }
  Point In(const Rect& area) { return {Between(area.x1, area.x2), Between(area.y1, area.y2)}; }
  // In `area`, or sometimes just outside it.
  Point Near(const Rect& area) {
    return In(OneIn(10) ? Rect{area.x1 - 1, area.y1 - 1, area.x2 + 1, area.y2 + 1} : area);
  }
  // A cell, a wall or a block, inside `area`.
  Rect Obstacle(const Rect& area);

 private:
  std::mt19937_64 engine_;
};

// A test on random input, which `tools/dev soak` runs again and again with new seeds. It must take
// all its randomness from ForManyScenes or Seed().
#define SOAK_TEST(suite, name) TEST(Soak##suite, name)

// GRIDREACH_SEED, or else 1.
uint64_t Seed();

struct Scene {
  Map map;
  Model model;
};

struct SceneLimits {
  int32_t side = 24;
  bool movers = false;  // Whether some models have an agent size or a radius.
  int count = 400;
};

// Runs `test` on random scenes, sparse and dense and often below zero. RapidCheck shrinks one that
// fails a GoogleTest assertion. They follow from Seed().
void ForManyScenes(const SceneLimits& limits, const std::function<void(const Scene&, Dice&)>& test);

// Widens each row and column of a small map by a random amount, which keeps its regions.
class Stretch {
 public:
  Stretch(const Rect& bounds, int32_t widest, Dice& dice);

  // What cells inside the small bounds become.
  Rect operator()(const Rect& rect) const;
  Rect operator()(Point cell) const { return (*this)(Rect::OfCell(cell)); }
  Map operator()(const Map& map) const;

 private:
  Point corner_;
  std::vector<int32_t> xs_;
  std::vector<int32_t> ys_;
};

// Between free cells of `area`. Some cost nothing or less than walking, some go one way, and some
// share an end.
std::vector<Link> PickLinks(const Map& map, const Rect& area, int32_t count, Dice& dice);

// Cells and rectangles alike, in a fixed order.
std::vector<Rect> ObstaclesOf(const Map& map);
Map Transposed(const Map& map);

}  // namespace gridreach

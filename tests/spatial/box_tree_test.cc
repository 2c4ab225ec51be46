#include "spatial/box_tree.h"

#include "support/scenes.h"

namespace gridreach {
namespace {

TEST(BoxTree, LooksAtFewOfManyLongWallsOfUnevenLength) {
  constexpr int32_t kWalls = 20'000;
  for (const bool upright : {false, true}) {
    const auto turn = [&](Rect r) { return upright ? Rect{r.y1, r.x1, r.y2, r.x2} : r; };
    Dice dice(1);
    std::vector<Rect> walls(kWalls);
    for (int32_t i = 0; i < kWalls; ++i) {
      walls[i] = turn(
          {dice.Between(0, 400'000'000), 2 * i, dice.Between(600'000'000, 999'999'999), 2 * i});
    }
    std::vector<Rect> ordered;
    for (const uint32_t i : SpatialOrder(walls)) ordered.push_back(walls[i]);

    int looks = 0;
    int found = 0;
    const auto wanted = [&](const Rect& box) {
      ++looks;
      return box.Overlaps(turn({0, 5000, 999'999'999, 5002}));
    };
    BoxTree(ordered).Search(wanted, [&](size_t) { return ++found > 0; });
    EXPECT_EQ(found, 2);
    EXPECT_LT(looks, kWalls / 20);
  }
}

}  // namespace
}  // namespace gridreach

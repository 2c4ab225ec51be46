#include "paths/turns/pivot_lists.h"

#include <cmath>

#include "support/scenes.h"

namespace gridreach {
namespace {

SOAK_TEST(TurnsTest, TheBestPivotOfAllIsBesideAnyPlace) {
  constexpr double kToll = 3;
  Dice dice(Seed());
  PivotLists lists;
  std::array<PivotLists::List, 3> kept = {};
  std::array<std::vector<PivotLists::Entry>, 3> all;
  const auto best_at = [](std::span<const PivotLists::Entry> entries, int32_t place) {
    double best = INFINITY;
    for (const auto& entry : entries)
      best = std::min(best, entry.At(place, 2).length + kToll * entry.turns);
    return best;
  };
  for (int i = 0; i < 1500; ++i) {
    const int32_t which = dice.Between(0, 2);
    const double length = dice.OneIn(100) ? dice.Between(0, 200) : dice.Between(200, 210);
    const PivotLists::Entry entry = {length, dice.Between(0, 2), dice.Between(-999, 999)};
    const bool is_better = length + kToll * entry.turns < best_at(all[which], entry.place);
    ASSERT_EQ(lists.Add(kept[which], entry, 2, kToll), is_better);
    all[which].push_back(entry);
    const int32_t place = dice.Between(-1100, 1100);
    ASSERT_EQ(best_at(lists.Beside(kept[which], place), place), best_at(all[which], place));
  }
}

}  // namespace
}  // namespace gridreach

#include "base/min_heap.h"

#include <set>

#include "support/scenes.h"

namespace gridreach {
namespace {

SOAK_TEST(MinHeap, GivesEachItemOnceAndTheLeastFirst) {
  struct Item {
    int32_t key;
    int number;
  };
  Dice dice(Seed());
  for (const int32_t most_key : {3, 1000}) {
    MinHeap<Item> heap;
    std::set<std::pair<int32_t, int>> held;
    for (int i = 0; i < 3000 || !held.empty(); ++i) {
      if (held.empty() || (i < 3000 && !dice.OneIn(i < 1000 ? 2 : 3))) {
        const Item item = {dice.Between(0, most_key), i};
        heap.push(item);
        held.emplace(item.key, item.number);
      } else {
        ASSERT_EQ(heap.top().key, held.begin()->first);
        ASSERT_EQ(held.erase({heap.top().key, heap.top().number}), 1);
        heap.pop();
      }
      ASSERT_EQ(heap.size(), held.size());
    }
  }
}

}  // namespace
}  // namespace gridreach

#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/cpu.h"

namespace gridreach {

// A priority queue of small items, with the least `key` on top. Which child is least is too random
// to predict, so unlike std::priority_queue it chooses without a branch, and among four.
template <typename Item>
class MinHeap {
 public:
  bool empty() const { return items_.empty(); }
  size_t size() const { return items_.size(); }
  const Item& top() const { return items_.front(); }
  void clear() { items_.clear(); }

  void push(Item item) {
    items_.push_back(item);
    Raise(items_.size() - 1, item);
  }

  // The hole sinks all the way, as the last item, which fills it, nearly always belongs there.
  void pop() {
    Item* const items = items_.data();
    const size_t last = items_.size() - 1;
    const auto lesser = [&](size_t a, size_t b) {
      return Select(items[b].key < items[a].key, b, a);
    };
    size_t hole = 0;
    for (size_t first = 1; first < last; first = 4 * hole + 1) {
      const auto child = [&](size_t i) { return std::min(first + i, last); };
      const size_t least = lesser(lesser(first, first + 1), lesser(child(2), child(3)));
      items[hole] = items[least];
      hole = least;
    }
    if (hole != last) Raise(hole, items[last]);
    items_.pop_back();
  }

 private:
  void Raise(size_t hole, Item item) {
    for (; hole > 0 && item.key < items_[(hole - 1) / 4].key; hole = (hole - 1) / 4) {
      items_[hole] = items_[(hole - 1) / 4];
    }
    items_[hole] = item;
  }

  std::vector<Item> items_;
};

}  // namespace gridreach

#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "base/buffer.h"
#include "base/cpu.h"

namespace gridreach {

// Items, grouped by a small key in one flat array: each node's neighbours, say. There must be fewer
// than 2^32 of them.
template <typename T>
class Groups {
 public:
  Groups() : starts_(1, 0) {}
  // list(add) must call add(key, item) for each item. It runs twice: once to count the items, and
  // once to place them. Each group keeps that order. O(keys + items).
  template <typename List>
  Groups(size_t key_count, const List& list) : starts_(key_count + 2, 0) {
    list([counts = starts_.data() + 2](size_t key, const T& /*item*/) { ++counts[key]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    // Filling a group moves its cursor to its end, which is where the next one starts.
    list([cursors = starts_.data() + 1, items = items_.data()](size_t key, const T& item) {
      items[cursors[key]++] = item;
    });
    starts_.pop_back();
  }

  size_t key_count() const { return starts_.size() - 1; }
  std::span<const T> operator[](size_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }

  // All the groups in order of key, and where each starts among them.
  std::span<const T> items() const { return items_; }
  uint32_t StartOf(size_t key) const { return starts_[key]; }
  void FetchStart(size_t key) const { Prefetch(&starts_[key]); }

 private:
  Buffer<uint32_t> starts_;
  Buffer<T> items_;
};

// Each node's neighbours in a graph with no directions. An edge is any struct of two nodes.
template <typename Edges>
Groups<uint32_t> NeighboursOf(size_t node_count, const Edges& edges) {
  return {node_count, [&](const auto& add) {
            for (const auto& [a, b] : edges) {
              add(a, b);
              add(b, a);
            }
          }};
}

}  // namespace gridreach

#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "base/array.h"
#include "base/buffer.h"

namespace gridreach {

// Joins items into sets. An item's parent is never a later item, so threads can each work on a
// range of them, and the seams be joined afterwards.
class UnionFind {
 public:
  explicit UnionFind(size_t items) : parents_(items) {}

  // A thread's handle, which is cheap to copy.
  struct Joiner {
    uint32_t* parents;

    // Each item must be added before it is joined.
    void Add(uint32_t begin, uint32_t end) const {
      std::iota(parents + begin, parents + end, begin);
    }

    void Join(uint32_t one, uint32_t other) const {
      const uint32_t a = Root(one);
      const uint32_t b = Root(other);
      parents[std::max(a, b)] = parents[one] = parents[other] = std::min(a, b);
    }

    uint32_t Root(uint32_t item) const {
      item = parents[parents[item]];
      while (parents[item] != item) {
        parents[item] = parents[parents[item]];  // Halves the way for the next search.
        item = parents[item];
      }
      return item;
    }
  };

  Joiner joiner() { return {parents_.data()}; }

  // Each item's set. They are numbered from 1 to `count`, in the order of their first items.
  Array<uint32_t> Finish(uint32_t& count) && {
    uint32_t* const sets = parents_.data();
    uint32_t roots = 0;
    for (uint32_t item = 0, items = static_cast<uint32_t>(parents_.size()); item < items; ++item) {
      const uint32_t parent = sets[item];
      roots += parent == item ? 1 : 0;
      sets[item] = roots;  // A root reads this back, which saves a branch.
      sets[item] = sets[parent];
    }
    count = roots;
    return Array(std::move(parents_));
  }

 private:
  Buffer<uint32_t> parents_;
};

}  // namespace gridreach

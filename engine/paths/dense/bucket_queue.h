// A priority queue that gives up order within a bucket, to be O(1).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/min_heap.h"

namespace gridreach {

// A ring of buckets covers the keys from the lowest up. Keys beyond it wait in a heap, so it is as
// fast as a heap however far apart they are.
template <typename Item>
class BucketQueue {
 public:
  // Empties the queue. The first bucket has `least` in its middle.
  void Reset(double least, double width) {
    for (std::vector<Item>& bucket : ring_) bucket.clear();
    filled_ = {};
    beyond_.clear();
    per_key_ = 1 / std::max(width, 1e-300);
    StartAt(least);
  }

  // A key below the bucket that was last taken goes in that one.
  void Push(double key, Item item) {
    const double number = NumberOf(key);
    if (number >= ring_end_) [[unlikely]] {
      beyond_.push({key, item});
      return;
    }
    const size_t place =
        static_cast<size_t>(static_cast<int64_t>(std::max(number, ring_end_ - kRing))) % kRing;
    filled_[place / 64] |= uint64_t{1} << place % 64;
    ring_[place].push_back(item);
  }

  // Moves the items of the lowest bucket to `taken`, oldest first. False if there are none.
  bool Take(std::vector<Item>& taken) {
    if (filled_ == Filled{}) {
      if (beyond_.empty()) return false;
      StartAt(beyond_.top().key);
    }
    for (; !beyond_.empty() && NumberOf(beyond_.top().key) < ring_end_; beyond_.pop()) {
      Push(beyond_.top().key, beyond_.top().item);
    }
    const auto from_lowest = [&] { return filled_[lowest_ % kRing / 64] >> lowest_ % 64; };
    while (from_lowest() == 0) lowest_ += 64 - lowest_ % 64;
    lowest_ += std::countr_zero(from_lowest());
    ring_end_ = static_cast<double>(lowest_ + kRing);
    filled_[lowest_ % kRing / 64] &= ~(uint64_t{1} << lowest_ % 64);
    taken.clear();
    taken.swap(ring_[lowest_ % kRing]);
    return true;
  }

 private:
  static constexpr int64_t kRing = 256;
  using Filled = std::array<uint64_t, kRing / 64>;

  struct Entry {
    double key;
    Item item;
  };

  void StartAt(double key) {
    origin_ = key;
    lowest_ = 0;
    ring_end_ = kRing;
  }
  double NumberOf(double key) const { return (key - origin_) * per_key_ + 0.5; }

  double origin_ = 0;
  double per_key_ = 1;  // Buckets.
  int64_t lowest_ = 0;  // The number of the ring's first bucket.
  double ring_end_ = kRing;
  std::array<std::vector<Item>, kRing> ring_;
  Filled filled_ = {};  // One bit a bucket.
  MinHeap<Entry> beyond_;
};

}  // namespace gridreach

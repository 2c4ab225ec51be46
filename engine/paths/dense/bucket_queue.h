// A priority queue that gives up order within a bucket, to be O(1).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

namespace gridreach {

// A ring of buckets covers the keys from the lowest up. Keys beyond it wait in a heap, so it is as
// fast as a heap however far apart they are.
class BucketQueue {
 public:
  struct Entry {
    double key;
    uint32_t cell;
    friend bool operator>(const Entry& a, const Entry& b) { return a.key > b.key; }
  };

  // Empties the queue. The first bucket has `least` in its middle.
  void Reset(double least, double width) {
    for (std::vector<Entry>& bucket : ring_) bucket.clear();
    filled_ = {};
    beyond_ = {};
    per_key_ = 1 / std::max(width, 1e-300);
    StartAt(least);
  }

  // A key below the bucket that was last taken goes in that one.
  void Push(Entry entry) {
    const double number = NumberOf(entry.key);
    if (number >= ring_end_) [[unlikely]] {
      beyond_.push(entry);
      return;
    }
    const size_t place = std::max(static_cast<int64_t>(std::max(number, 0.0)), lowest_) % kRing;
    ring_[place].push_back(entry);
    filled_[place / 64] |= uint64_t{1} << place % 64;
  }

  // Moves the entries of the lowest bucket to `taken`, oldest first. False if there are none.
  bool Take(std::vector<Entry>& taken) {
    if (filled_ == Filled{}) {
      if (beyond_.empty()) return false;
      StartAt(beyond_.top().key);
    }
    for (; !beyond_.empty() && NumberOf(beyond_.top().key) < ring_end_; beyond_.pop()) {
      Push(beyond_.top());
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
  std::array<std::vector<Entry>, kRing> ring_;
  Filled filled_ = {};  // One bit a bucket.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> beyond_;
};

}  // namespace gridreach

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/bits.h"

namespace gridreach {

// A set of numbers that finds the next member in either direction: a bitset with a summary bit for
// each word, and so on up.
class BitTree {
 public:
  static constexpr uint32_t kNone = UINT32_MAX;

  // Empties it, and makes room for numbers below `size`.
  void Reset(size_t size) {
    if (depth_ > 0) {
      for (uint32_t number = 0; (number = Next<true>(number)) != kNone;) Erase(number);
    }
    for (depth_ = 0; depth_ == 0 || size > 1; ++depth_) {
      size = size / 64 + 1;
      if (levels_[depth_].size() < size) levels_[depth_].resize(size);
    }
  }

  bool empty() const { return levels_[depth_ - 1][0] == 0; }

  void Insert(uint32_t number) {
    for (size_t level = 0; level < depth_; ++level, number /= 64) {
      levels_[level][number / 64] |= uint64_t{1} << number % 64;
    }
  }

  void Erase(uint32_t number) {
    for (size_t level = 0; level < depth_; ++level, number /= 64) {
      levels_[level][number / 64] &= ~(uint64_t{1} << number % 64);
      if (levels_[level][number / 64] != 0) return;
    }
  }

  // The nearest member at `number` or after it, or with !kForward before it; or kNone.
  template <bool kForward>
  uint32_t Next(uint32_t number) const {
    const auto nearest = [](uint64_t word) -> uint32_t {
      return kForward ? std::countr_zero(word) : 63 - std::countl_zero(word);
    };
    for (size_t level = 0; level < depth_; ++level, number /= 64) {
      uint64_t ahead = kForward ? BitsFrom(number) : BitsUpTo(number);
      if (level > 0) ahead &= ~(uint64_t{1} << number % 64);  // The word below has been searched.
      const uint64_t word = levels_[level][number / 64] & ahead;
      if (word == 0) continue;
      number = number / 64 * 64 + nearest(word);
      while (level-- > 0) number = number * 64 + nearest(levels_[level][number]);
      return number;
    }
    return kNone;
  }

 private:
  std::array<std::vector<uint64_t>, 6> levels_;  // Enough for 2^32 numbers.
  size_t depth_ = 0;
};

}  // namespace gridreach

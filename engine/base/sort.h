// Sorting numbers, by radix: several times faster than std::sort.

#pragma once

#include <cstdint>
#include <span>

namespace gridreach {

// A 128-bit key, ordered by `high`, then `low`.
struct alignas(16) WideKey {
  uint64_t low;
  uint64_t high;
};

void Sort(std::span<uint64_t> keys);
void Sort(std::span<WideKey> keys);

// Maps signed numbers to unsigned ones in the same order, and back.
constexpr uint32_t ToOrdered(int32_t value) { return static_cast<uint32_t>(value) ^ 0x8000'0000U; }
constexpr int32_t FromOrdered(uint64_t bits) {
  return static_cast<int32_t>(static_cast<uint32_t>(bits) ^ 0x8000'0000U);
}

}  // namespace gridreach

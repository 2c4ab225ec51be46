#include "base/sort.h"

#include "base/radix_sort.h"

namespace gridreach {
namespace {

struct WideOrder {
  static uint64_t Key(const WideKey& key) { return key.high; }
  static uint64_t Tie(const WideKey& key) { return key.low; }
};

}  // namespace

void Sort(std::span<uint64_t> keys) { RadixSort<NumberOrder>(keys); }
void Sort(std::span<WideKey> keys) { RadixSort<WideOrder>(keys); }

}  // namespace gridreach

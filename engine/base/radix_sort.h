// Radix sorts of plain items, by a 64-bit key and then by a second. Most code wants base/sort.h.
//
// `Order` has the static functions Key(item) and Tie(item). Keys here are nearly always two 32-bit
// numbers with a small range each, so the bits that never vary in either half are squeezed out.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "base/buffer.h"
#include "base/cpu.h"
#include "base/int128.h"
#include "base/parallel.h"
#include "base/status.h"

namespace gridreach {
namespace radix {

// The least and the most of each half of some keys.
struct KeyRange {
  std::array<uint32_t, 2> least = {UINT32_MAX, UINT32_MAX};
  std::array<uint32_t, 2> most = {0, 0};

  void Add(uint64_t key) {
    const std::array halves = {static_cast<uint32_t>(key), static_cast<uint32_t>(key >> 32)};
    for (size_t i = 0; i < 2; ++i) {
      least[i] = std::min(least[i], halves[i]);
      most[i] = std::max(most[i], halves[i]);
    }
  }
  uint64_t lowest() const { return uint64_t{least[1]} << 32 | least[0]; }
  uint64_t highest() const { return uint64_t{most[1]} << 32 | most[0]; }
  int bits(size_t half) const { return static_cast<int>(std::bit_width(most[half] - least[half])); }
  int bits() const { return bits(0) + bits(1); }
};

// Gives the first `bits` bits of a key, among those that vary in `range`.
class Prefix {
 public:
  Prefix(const KeyRange& range, int bits)
      : lowest_(range.lowest()), low_bits_(range.bits(0)), dropped_(range.bits() - bits) {}

  size_t operator()(uint64_t key) const {
    const uint64_t offset = key - lowest_;
    return (offset >> 32 << low_bits_ | static_cast<uint32_t>(offset)) >> dropped_;
  }

 private:
  uint64_t lowest_;
  int low_bits_;
  int dropped_;
};

template <typename Order, typename T>
KeyRange RangeOf(std::span<T> items) {
  return WithBestInstructions([items] {
    KeyRange range;
    for (const T& item : items) range.Add(Order::Key(item));
    return range;
  });
}

template <typename Order, typename T>
void InsertionSort(std::span<T> items) {
  const auto rank = [](const T& item) {
    return Uint128{Order::Key(item)} << 64 | Order::Tie(item);
  };
  for (size_t i = 1; i < items.size(); ++i) {
    const T item = items[i];
    size_t place = i;
    for (; place > 0 && rank(item) < rank(items[place - 1]); --place) {
      items[place] = items[place - 1];
    }
    items[place] = item;
  }
}

inline constexpr int kMostDigitBits = 11;

// Orders `items` by a prefix of two digits: by the lower into `spare`, and by the higher back.
template <typename Order, typename T>
void SortByPrefix(std::span<T> items, T* spare, Prefix prefix, int digit_bits) {
  WithBestInstructions([=] {
    const size_t digits = size_t{1} << digit_bits;
    std::array<uint32_t, size_t{2} << kMostDigitBits> places;
    uint32_t* low = places.data();
    uint32_t* high = low + digits;
    std::fill_n(low, 2 * digits, 0);
    for (const T& item : items) {
      const size_t both = prefix(Order::Key(item));
      ++low[both & (digits - 1)];
      ++high[both >> digit_bits];
    }
    std::exclusive_scan(low, low + digits, low, 0U);
    std::exclusive_scan(high, high + digits, high, 0U);
    for (const T item : items) spare[low[prefix(Order::Key(item)) & (digits - 1)]++] = item;
    for (const T item : std::span(spare, items.size())) {
      items[high[prefix(Order::Key(item)) >> digit_bits]++] = item;
    }
  });
}

// The order of items whose keys are equal.
template <typename Order>
struct ByTie {
  static uint64_t Key(const auto& item) { return Order::Tie(item); }
  static uint64_t Tie(const auto& /*item*/) { return 0; }
};
template <typename Order>
inline constexpr bool kIsByTie = false;
template <typename Order>
inline constexpr bool kIsByTie<ByTie<Order>> = true;

inline constexpr size_t kMostForInsertion = 20;

}  // namespace radix

// Best when the items fit in the cache. `spare` has room for as many.
template <typename Order, typename T>
void RadixSort(std::span<T> items, T* spare) {
  if (items.size() <= radix::kMostForInsertion) return radix::InsertionSort<Order>(items);
  const radix::KeyRange range = radix::RangeOf<Order>(items);
  if (range.bits() == 0) {
    if constexpr (!radix::kIsByTie<Order>) RadixSort<radix::ByTie<Order>>(items, spare);
    return;
  }
  // With about n² prefixes, few items share one, even where they crowd together.
  const int digit_bits = std::min({static_cast<int>(std::bit_width(items.size())) - 1,
                                   (range.bits() + 1) / 2, radix::kMostDigitBits});
  const radix::Prefix prefix(range, std::min(2 * digit_bits, range.bits()));
  radix::SortByPrefix<Order>(items, spare, prefix, digit_bits);
  for (size_t begin = 0, end = 1; end < items.size(); begin = end++) {
    const size_t shared = prefix(Order::Key(items[begin]));
    while (end < items.size() && prefix(Order::Key(items[end])) == shared) ++end;
    if (end - begin > 1) RadixSort<Order>(items.subspan(begin, end - begin), spare);
  }
}

// For any number of items. Deals them into piles by their first bits, and sorts each pile.
// Leaves junk in `items`. `stage` and `threads` are as for ParallelFor.
template <typename Order, typename T>
absl::StatusOr<Buffer<T>> RadixSorted(std::span<T> items, const char* stage, int threads) {
  constexpr size_t kItemsPerSlice = size_t{1} << 16;
  if (items.size() <= kItemsPerSlice / 2) {
    Buffer<T> sorted(items.size());
    std::ranges::copy(items, sorted.begin());
    RadixSort<Order>(std::span(sorted), items.data());
    return sorted;
  }
  const size_t slices = (items.size() + kItemsPerSlice - 1) / kItemsPerSlice;
  const auto for_slices = [&](const auto& work) {
    return ParallelFor(stage, items.size(), kItemsPerSlice, threads, [&](Slice slice) {
      work(slice.begin / kItemsPerSlice, items.subspan(slice.begin, slice.size()));
      return absl::OkStatus();
    });
  };

  std::vector<radix::KeyRange> ranges(slices);
  GR_TRY(for_slices([&](size_t i, std::span<T> part) { ranges[i] = radix::RangeOf<Order>(part); }));
  radix::KeyRange range;
  for (const radix::KeyRange& part : ranges) {
    range.Add(part.lowest());
    range.Add(part.highest());
  }
  // Piles of some thousands. More than 2^10 of them make dealing slow.
  const int bits =
      std::min({static_cast<int>(std::bit_width(items.size())) - 11, 10, range.bits()});
  const radix::Prefix pile_of(range, bits);
  const size_t piles = size_t{1} << bits;

  std::vector<uint32_t> places(slices * piles);  // By slice and pile: counts, and then places.
  GR_TRY(for_slices([&](size_t i, std::span<T> part) {
    WithBestInstructions([=, counts = &places[i * piles]] {
      for (const T& item : part) ++counts[pile_of(Order::Key(item))];
    });
  }));
  std::vector<uint32_t> starts(piles + 1);
  for (size_t pile = 0; pile < piles; ++pile) {
    uint32_t next = starts[pile];
    for (size_t i = 0; i < slices; ++i) {
      const uint32_t count = places[i * piles + pile];
      places[i * piles + pile] = next;
      next += count;
    }
    starts[pile + 1] = next;
  }
  Buffer<T> sorted(items.size());
  GR_TRY(for_slices([&](size_t i, std::span<T> part) {
    WithBestInstructions([=, next = &places[i * piles], out = sorted.data()] {
      for (const T item : part) out[next[pile_of(Order::Key(item))]++] = item;
    });
  }));

  constexpr size_t kPilesPerSlice = 16;
  GR_TRY(ParallelFor(stage, piles, kPilesPerSlice, threads, [&](Slice slice) {
    for (size_t i = slice.begin; i < slice.end; ++i) {
      RadixSort<Order>(std::span(sorted).subspan(starts[i], starts[i + 1] - starts[i]),
                       items.data() + starts[slice.begin]);
    }
    return absl::OkStatus();
  }));
  return sorted;
}

// In place, on this thread, and without progress.
template <typename Order, typename T>
void RadixSort(std::span<T> items) {
  if (items.size() <= radix::kMostForInsertion) return radix::InsertionSort<Order>(items);
  const absl::StatusOr<Buffer<T>> sorted = RadixSorted<Order>(items, nullptr, 1);
  if (!sorted.ok()) throw std::bad_alloc();  // Nothing else can fail.
  std::ranges::copy(*sorted, items.begin());
}

// For plain numbers.
struct NumberOrder {
  static uint64_t Key(uint64_t number) { return number; }
  static uint64_t Tie(uint64_t /*number*/) { return 0; }
};

}  // namespace gridreach

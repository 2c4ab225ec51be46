#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/cpu.h"

namespace gridreach {

// Binary searches that take each step together, so that their waits for memory overlap.
struct SearchGroup {
  static constexpr size_t kSize = 128;

  // Search i is among `lengths[i]` items from `places[i]`.
  std::array<uint32_t, kSize> places;
  std::array<uint32_t, kSize> lengths;

  // Moves each of the first `count` places to its last item for which is_passed(i, item) holds, if
  // there is one. Those items must come first.
  template <typename Item, typename IsPassed>
  void Run(size_t count, const Item* items, const IsPassed& is_passed) {
    std::array<uint32_t, kSize> searching;
    size_t left = 0;
    const auto keep = [&](uint32_t i, uint32_t place, uint32_t length) {
      Prefetch(items + place + length / 2);
      searching[left] = i;
      left += length > 1 ? 1 : 0;
    };
    for (uint32_t i = 0; i < count; ++i) keep(i, places[i], lengths[i]);
    while (left > 0) {
      const std::span<const uint32_t> round = std::span(searching).first(left);
      left = 0;  // `keep` refills the list behind this loop.
      for (const uint32_t i : round) {
        const uint32_t half = lengths[i] / 2;
        places[i] += Select(is_passed(i, items[places[i] + half]), half, 0U);
        lengths[i] -= half;
        keep(i, places[i], lengths[i]);
      }
    }
  }
};

}  // namespace gridreach

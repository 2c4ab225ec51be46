#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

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
      for (const uint32_t i : std::span(searching).first(std::exchange(left, 0))) {
        const uint32_t half = lengths[i] / 2;
        const uint32_t place = places[i] + Select(is_passed(i, items[places[i] + half]), half, 0U);
        keep(i, places[i] = place, lengths[i] -= half);
      }
    }
  }
};

}  // namespace gridreach

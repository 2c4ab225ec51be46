#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "paths/graph/row_graph.h"

namespace gridreach {

// A set of rows that finds the next member in either direction: a bitset with a summary bit for
// each word, and so on up.
class RowSet {
 public:
  static constexpr RowId kNone = UINT32_MAX;

  // Makes room for rows below `size`. The set must be empty.
  void Reserve(size_t size) {
    for (std::vector<uint64_t>& level : levels_) {
      size = size / 64 + 1;
      if (level.size() < size) level.resize(size);
    }
  }

  void Insert(RowId row) {
    for (std::vector<uint64_t>& level : levels_) {
      const bool summarised = level[row / 64] != 0;
      level[row / 64] |= uint64_t{1} << row % 64;
      if (summarised) return;
      row /= 64;
    }
  }

  void Erase(RowId row) {
    for (std::vector<uint64_t>& level : levels_) {
      level[row / 64] &= ~(uint64_t{1} << row % 64);
      if (level[row / 64] != 0) return;
      row /= 64;
    }
  }

  // The nearest member at `row` or after it, or with !kForward before it; or kNone.
  template <bool kForward>
  RowId Next(RowId row) const {
    const auto nearest = [](uint64_t word) -> RowId {
      return kForward ? std::countr_zero(word) : 63 - std::countl_zero(word);
    };
    for (size_t level = 0; level < kLevels; ++level, row /= 64) {
      const uint64_t skip = level == 0 ? 0 : 1;  // The word below has been searched.
      const uint64_t ahead = kForward ? ~skip << row % 64 : ~(skip << 63) >> (63 - row % 64);
      const uint64_t word = levels_[level][row / 64] & ahead;
      if (word == 0) continue;
      row = row / 64 * 64 + nearest(word);
      while (level-- > 0) row = row * 64 + nearest(levels_[level][row]);
      return row;
    }
    return kNone;
  }

 private:
  static constexpr size_t kLevels = 6;  // Enough for 2^32 rows.

  std::array<std::vector<uint64_t>, kLevels> levels_;
};

}  // namespace gridreach

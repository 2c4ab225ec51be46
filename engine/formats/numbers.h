// The fast ways from a grid's numbers to their meanings. Both spare a palette most questions.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "base/status.h"
#include "formats/palette.h"

namespace gridreach {

// For numbers that come one by one, and mostly repeat.
class NumberCache {
 public:
  explicit NumberCache(Palette& palette) : palette_(palette) {}

  absl::Status Find(double number, double& meaning) {
    const auto bits = std::bit_cast<uint64_t>(number);
    Entry& entry = entries_[bits * 0x9e37'79b9'7f4a'7c15 >> 56];
    if (entry.bits != bits || entry.meaning == 0) {
      GR_ASSIGN(entry.meaning, palette_.OfNumber(number));
      entry.bits = bits;
    }
    meaning = entry.meaning;
    return absl::OkStatus();
  }

  absl::Status Add(double number, GridBuilder& grid) {
    double meaning = 0;
    if (const absl::Status found = Find(number, meaning); !found.ok()) return grid.AtColumn(found);
    grid.Add(meaning);
    return absl::OkStatus();
  }

 private:
  struct Entry {
    uint64_t bits = 0;
    double meaning = 0;  // 0 while it is unused.
  };

  Palette& palette_;
  std::array<Entry, 256> entries_;
};

// From what a file stores to the number that it means.
struct Scaling {
  double operator()(double stored) const {
    // Dividing by 10 gives the 0.3 that a user types, and multiplying by 0.1 does not.
    const double divisor = 1 / scale;
    const bool is_whole = std::abs(divisor) < 1e15 && divisor == std::floor(divisor);
    return (is_whole ? stored / divisor : stored * scale) + offset;
  }

  double scale = 1;
  double offset = 0;
};

// For whole rows of numbers, which need not repeat, as heights do not. It learns ranges of stored
// values that are all walls or all free, and tests a block of values against a range at once.
template <typename T>
class NumberRows {
 public:
  NumberRows(Palette& palette, GridBuilder& grid, const Scaling& scaling = {})
      : palette_(palette), grid_(grid), scaling_(scaling), cache_(palette) {}

  // Adds to the grid's current row.
  absl::Status Add(std::span<const T> values) {
    if constexpr (sizeof(T) == 1) {
      return grid_.AddBytes(
          {reinterpret_cast<const uint8_t*>(values.data()), values.size()},
          [&](uint8_t byte) { return palette_.OfNumber(scaling_(static_cast<T>(byte))); });
    }
    for (; values.size() >= kBlock && !palette_.has_costs(); values = values.subspan(kBlock)) {
      GR_TRY(AddBlock(values.data()));
    }
    for (const T value : values) GR_TRY(cache_.Add(scaling_(value), grid_));
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kBlock = 64;
  static constexpr size_t kMostRanges = 6;
  static constexpr uint8_t kKnownFree = 2;
  static constexpr uint8_t kKnownWall = 3;
  using Marks = std::array<uint8_t, kBlock>;  // One of those two, or 0.

  struct Range {
    T low;  // NaN for the range of every NaN.
    T high;
    std::optional<int> stretch;
    uint8_t mark;
  };

  // Returns whether every value now has a mark.
  static bool Mark(const T* values, const Range range, Marks& marks) {
    if (std::isnan(range.low)) {
      for (size_t i = 0; i < kBlock; ++i) marks[i] |= std::isnan(values[i]) ? range.mark : 0;
    } else {
      for (size_t i = 0; i < kBlock; ++i) {
        marks[i] |= -((values[i] >= range.low) & (values[i] <= range.high)) & range.mark;
      }
    }
    uint64_t all = 0x0101'0101'0101'0101U * kKnownFree;
    for (const uint64_t word : std::bit_cast<std::array<uint64_t, kBlock / 8>>(marks)) all &= word;
    return all == 0x0101'0101'0101'0101U * kKnownFree;
  }

  absl::Status AddBlock(const T* values) {
    Marks marks = {};
    const auto last = std::ranges::find_if(
        ranges_, [&](const Range& range) { return Mark(values, range, marks); });
    if (last == ranges_.end()) return AddUnmarked(values, marks);
    std::rotate(ranges_.begin(), last, last + 1);  // The next block is probably like this one.
    std::ranges::transform(marks, grid_.AddMask(kBlock).begin(), [](uint8_t m) { return m & 1; });
    return absl::OkStatus();
  }

  absl::Status AddUnmarked(const T* values, const Marks& marks) {
    Range learned = {};
    for (size_t i = 0; i < kBlock; ++i) {
      double meaning = marks[i] == kKnownWall ? kWall : 1;
      if (marks[i] == 0) {
        const absl::Status found = cache_.Find(scaling_(values[i]), meaning);
        if (!found.ok()) return grid_.AtColumn(found);
        learned = {values[i], values[i], {}, meaning == kWall ? kKnownWall : kKnownFree};
      }
      grid_.Add(meaning);
    }
    Learn(learned);
    return absl::OkStatus();
  }

  // Scaling keeps or reverses the order of values, so those between two of a stretch are in it too.
  void Learn(Range range) {
    range.stretch = palette_.StretchOf(scaling_(range.low));
    const auto same = std::ranges::find(ranges_, range.stretch, &Range::stretch);
    if (range.stretch && same != ranges_.end()) {
      range.low = std::min(range.low, same->low);
      range.high = std::max(range.high, same->high);
      ranges_.erase(same);
    }
    if (ranges_.size() == kMostRanges) ranges_.pop_back();
    ranges_.insert(ranges_.begin(), range);
  }

  Palette& palette_;
  GridBuilder& grid_;
  const Scaling scaling_;
  NumberCache cache_;
  std::vector<Range> ranges_;  // The most recently useful first.
};

}  // namespace gridreach

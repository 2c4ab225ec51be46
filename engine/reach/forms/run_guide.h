#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "base/buffer.h"
#include "base/cpu.h"
#include "map/edges.h"

namespace gridreach {

// The numbers of some runs of one row.
struct RunRange {
  uint32_t begin;
  uint32_t end;

  friend bool operator==(const RunRange&, const RunRange&) = default;
};

// Shortens the search among a row's runs. It cuts the row into equal parts, one for every few runs,
// and has a *mark* between each two: the number of the first run that starts after it.
class RunGuide {
 public:
  RunGuide(const Rect& bounds, size_t runs)
      : left_(bounds.x1),
        per_column_((uint64_t{1} << 63) / (bounds.width() + 1)),
        marks_(runs / kRunsPerMark + 2) {
    marks_.front() = marks_.back() = 0;
  }

  // Every row must be added.
  void AddRow(RunRange row, Edges edges) {
    uint32_t* const marks = &marks_[FirstMark(row.begin)];
    const uint32_t count = MarksIn(row);
    if (count == 0) return;
    std::fill_n(marks, count, 0);
    marks[0] = row.begin;
    for (size_t i = 0; i < edges.size(); i += 2) {
      const uint32_t part = PartOf(edges[i], count);
      marks[std::min(part, count - 1)] += part < count ? 1 : 0;
    }
    std::partial_sum(marks, marks + count, marks);
  }

  // Column x, which is inside the bounds, is in one of the runs that this gives, or in none.
  RunRange Narrow(RunRange row, int32_t x) const {
    const uint32_t count = MarksIn(row);
    const uint32_t part = PartOf(x, count);
    const uint32_t* const after = &marks_[FirstMark(row.begin) + part];
    const uint32_t first = Select(part > 0, after[-1], row.begin);
    return {std::max(first, row.begin + 1) - 1, Select(part < count, after[0], row.end)};
  }

  void Fetch(RunRange row, int32_t x) const {
    Prefetch(&marks_[FirstMark(row.begin) + PartOf(x, MarksIn(row))]);
  }

 private:
  static constexpr uint32_t kRunsPerMark = 2;

  // There is a spare one at each end.
  static uint32_t FirstMark(uint32_t run) { return run / kRunsPerMark + 1; }
  static uint32_t MarksIn(RunRange row) { return FirstMark(row.end) - FirstMark(row.begin); }

  uint32_t PartOf(int32_t x, uint32_t marks) const {
    const uint64_t share = static_cast<uint64_t>(x - left_) * per_column_ >> 31;  // Of 2^32.
    return static_cast<uint32_t>(share * (marks + 1) >> 32);
  }

  int32_t left_;
  uint64_t per_column_;
  Buffer<uint32_t> marks_;
};

}  // namespace gridreach

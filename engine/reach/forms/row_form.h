// What bits and runs share. Both number the free runs row by row, and keep a label for each.

#pragma once

#include <algorithm>
#include <numeric>

#include "base/buffer.h"
#include "map/edges.h"
#include "reach/forms/form.h"

namespace gridreach {

// Joins runs into regions, by union-find. A run's parent is never a later run, so threads can each
// work on a band of rows, and the seams be joined afterwards.
class RunForest {
 public:
  explicit RunForest(size_t runs) : parents_(runs) {}

  // A thread's handle, which is cheap to copy.
  struct Joiner {
    uint32_t* parents;

    // Each run must be added before it is joined.
    void Add(uint32_t begin, uint32_t end) const {
      std::iota(parents + begin, parents + end, begin);
    }

    void Join(uint32_t upper, uint32_t lower) const {
      const uint32_t a = Root(upper);
      const uint32_t b = Root(lower);
      parents[std::max(a, b)] = parents[upper] = parents[lower] = std::min(a, b);
    }

    uint32_t Root(uint32_t run) const {
      run = parents[parents[run]];
      while (parents[run] != run) run = parents[run] = parents[parents[run]];
      return run;
    }
  };

  Joiner joiner() { return {parents_.data()}; }

  // Numbers the regions in the order of their first runs.
  Array<Label> Finish(uint32_t& count) &&;

 private:
  Buffer<uint32_t> parents_;
};

class RowForm : public Form {
 public:
  absl::StatusOr<std::vector<int64_t>> Sizes(const IndexData& index) const final;
  absl::Status Measure(const IndexData& index, std::span<const int32_t> places,
                       std::span<Region> regions) const final;
  absl::Status Paint(const IndexData& index, const Rect& window, std::span<const int32_t> ids,
                     Image image) const final;

 protected:
  // Rows that are all alike.
  struct Stretch {
    int32_t last_row;
    Edges runs;
    const Label* labels;  // One for each run.
  };

  // From row y, with the runs that overlap the columns x1 to x2, which may stick out of them.
  virtual Stretch StretchAt(int32_t y, int32_t x1, int32_t x2, Buffer<int32_t>& scratch) const = 0;

  // Whether labels that came from a file are all of regions.
  static bool AreValid(std::span<const Label> labels, uint32_t region_count);

 private:
  template <typename Visit>
  absl::Status ForEachStretch(const Rect& window, const Visit& visit) const;
};

}  // namespace gridreach

// What bits and runs share. Both number the free runs row by row, and keep a label for each.

#pragma once

#include "base/buffer.h"
#include "map/edges.h"
#include "reach/forms/form.h"

namespace gridreach {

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

#include "reach/forms/row_form.h"

#include "base/cpu.h"
#include "base/progress.h"

namespace gridreach {
namespace {

constexpr int32_t kShortRun = 16;

// Writes at least kShortRun cells, even past `end`, so that a short run takes no branch.
void FillPast(int32_t* cell, int32_t* end, int32_t id) {
  std::fill_n(cell, kShortRun, id);
  if (end - cell > kShortRun) std::fill(cell + kShortRun, end, id);
}

// `row` has the columns x1 to x2.
void PaintRow(Edges runs, const Label* labels, const int32_t* ids, int32_t x1, int32_t x2,
              int32_t* row) {
  const auto at = [&](int32_t x) { return row + (std::clamp(x, x1, x2 + 1) - x1); };
  std::fill(row, at(runs.empty() ? x2 + 1 : runs[0]), -1);
  size_t i = 0;
  if (!runs.empty() && runs[0] >= x1) {
    for (; i + 2 < runs.size() && runs[i + 2] + kShortRun <= x2; i += 2) {
      FillPast(row + (runs[i] - x1), row + (runs[i + 1] - x1), ids[labels[i / 2]]);
      FillPast(row + (runs[i + 1] - x1), row + (runs[i + 2] - x1), -1);
    }
  }
  for (; i < runs.size(); i += 2) {
    std::fill(at(runs[i]), at(runs[i + 1]), ids[labels[i / 2]]);
    std::fill(at(runs[i + 1]), at(i + 2 < runs.size() ? runs[i + 2] : x2 + 1), -1);
  }
}

}  // namespace

bool RowForm::AreValid(std::span<const Label> labels, uint32_t region_count) {
  uint32_t stray = 0;
  for (const Label label : labels) stray |= label - 1 >= region_count ? 1 : 0;
  return stray == 0 && region_count <= labels.size();
}

// Calls visit(first row, stretch).
template <typename Visit>
absl::Status RowForm::ForEachStretch(const Rect& window, const Visit& visit) const {
  Pacer pacer("regions", 1 << 22);
  Buffer<int32_t> scratch;
  for (int32_t y = window.y1; y <= window.y2; ++y) {
    Stretch stretch = StretchAt(y, window.x1, window.x2, scratch);
    stretch.last_row = std::min(stretch.last_row, window.y2);
    WithBestInstructions([&] { visit(y, stretch); });
    y = stretch.last_row;
    GR_TRY(pacer.Add(std::ssize(stretch.runs) + 64));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<int64_t>> RowForm::Sizes(const IndexData& index) const {
  std::vector<int64_t> sizes(index.region_count + 1);
  GR_TRY(ForEachStretch(index.bounds, [out = sizes.data()](int32_t y, const Stretch rows) {
    const int64_t height = rows.last_row - y + 1;
    for (size_t i = 0; i < rows.runs.size(); i += 2)
      out[rows.labels[i / 2]] += height * (rows.runs[i + 1] - rows.runs[i]);
  }));
  return sizes;
}

absl::Status RowForm::Measure(const IndexData& index, std::span<const int32_t> places,
                              std::span<Region> regions) const {
  return ForEachStretch(index.bounds, [=](int32_t y, const Stretch rows) {
    for (size_t i = 0; i < rows.runs.size(); i += 2) {
      AddToRegion(regions[places[rows.labels[i / 2]]],
                  {rows.runs[i], y, rows.runs[i + 1] - 1, rows.last_row});
    }
  });
}

absl::Status RowForm::Paint(const IndexData& /*index*/, const Rect& window,
                            std::span<const int32_t> ids, Image image) const {
  return ForEachStretch(window, [=](int32_t y, const Stretch rows) {
    for (; y <= rows.last_row; ++y) {
      PaintRow(rows.runs, rows.labels, ids.data(), window.x1, window.x2,
               image.cells + (y - window.y1) * image.stride);
    }
  });
}

}  // namespace gridreach

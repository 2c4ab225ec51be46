// Regions, with their exact sizes.

#include <algorithm>
#include <array>
#include <numeric>

#include "base/buffer.h"
#include "base/parallel.h"
#include "map/checks.h"
#include "map/rects.h"
#include "reach/forms/form.h"
#include "reach/index_data.h"

namespace gridreach {

absl::StatusOr<RegionRanks> RegionRanks::Build(const IndexData& index) {
  GR_ASSIGN(const std::vector<int64_t> sizes, index.form->Sizes(index));
  // Most regions of a noisy map are tiny, and those need only be counted.
  constexpr int64_t kTiny = 64;
  std::array<int32_t, kTiny + 1> next{};  // By size; the last is for all the bigger ones.
  std::vector<WideKey> bigger;
  for (Label label = 1; label < sizes.size(); ++label) {
    ++next[std::clamp<int64_t>(sizes[label], 0, kTiny)];
    if (sizes[label] >= kTiny)
      bigger.push_back({.low = label, .high = ~static_cast<uint64_t>(sizes[label])});
  }
  Sort(bigger);
  std::exclusive_scan(next.rbegin(), next.rend(), next.rbegin(), 0);
  RegionRanks ranks = {std::vector<int32_t>(sizes.size(), -1)};
  for (const WideKey key : bigger) ranks.by_label[key.low] = next[kTiny]++;
  for (Label label = 1; label < sizes.size(); ++label) {
    if (sizes[label] < kTiny) ranks.by_label[label] = next[std::max<int64_t>(sizes[label], 0)]++;
  }
  return ranks;
}

absl::StatusOr<RegionStats> RegionStats::Build(const IndexData& index) {
  GR_ASSIGN(const RegionRanks* ranks, index.Derived<RegionRanks>());
  RegionStats stats = {std::vector<Region>(index.region_count), ranks->by_label};
  GR_TRY(index.form->Measure(index, stats.rank, stats.largest_first));
  return stats;
}

absl::StatusOr<std::span<const Region>> Index::Regions() const {
  GR_ASSIGN(const RegionStats* stats, data_->Derived<RegionStats>());
  return std::span(stats->largest_first);
}

absl::StatusOr<std::vector<int64_t>> Index::RegionIds(std::span<const Point> points) const {
  GR_ASSIGN(const RegionRanks* ranks, data_->Derived<RegionRanks>());
  std::vector<Label> labels(points.size());
  data_->Locate(points, labels);
  std::vector<int64_t> ids(points.size(), -1);
  for (size_t i = 0; i < points.size(); ++i) {
    if (labels[i] != kOutside) ids[i] = ranks->by_label[labels[i]];
  }
  return ids;
}

absl::Status Index::Labels(const Rect& window, std::span<int32_t> ids, int threads) const {
  GR_TRY(CheckWindow(window, ids.size()));
  GR_ASSIGN(const RegionRanks* ranks, data_->Derived<RegionRanks>());
  AdviseHugePages(ids.data(), ids.size_bytes());
  const Rect inside = window.Intersection(bounds());
  if (inside != window) std::ranges::fill(ids, -1);
  if (inside.empty()) return absl::OkStatus();
  constexpr int64_t kCellsPerSlice = 1 << 22;
  return ParallelFor(
      "labels", inside.height(), kCellsPerSlice / inside.width() + 1, threads, [&](Slice rows) {
        const auto y = [&](size_t row) { return inside.y1 + static_cast<int32_t>(row); };
        const Rect part = {inside.x1, y(rows.begin), inside.x2, y(rows.end - 1)};
        return data_->form->Paint(*data_, part, ranks->by_label,
                                  {&ids[CellNumber(window, part.low())], window.width()});
      });
}

}  // namespace gridreach

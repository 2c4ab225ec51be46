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

namespace {

// Calls visit(part) for parts of `values`, in order, that each hold one value. They are whole
// blocks where they can be, as each count of the same value would wait for the last.
template <typename Visit>
void ForEachStreak(std::span<uint32_t> values, const Visit& visit) {
  constexpr size_t kAtOnce = 32;
  for (size_t first = 0; first < values.size(); first += kAtOnce) {
    const std::span<uint32_t> block =
        values.subspan(first, std::min(kAtOnce, values.size() - first));
    if (std::equal(block.begin() + 1, block.end(), block.begin())) {
      visit(block);
    } else {
      for (uint32_t& value : block) visit({&value, 1});
    }
  }
}

}  // namespace

absl::StatusOr<RegionRanks> RegionRanks::Build(const IndexData& index) {
  RegionSizes sizes(index.region_count);
  GR_TRY(index.form->Count(index, sizes));
  // Most regions of a noisy map are tiny, and those need only be counted.
  constexpr uint32_t kTiny = 64;
  std::array<uint32_t, kTiny + 1> next{};  // By size; the last is for all the bigger ones.
  std::vector<WideKey> bigger;
  Buffer<uint32_t>& ranks = sizes.low;  // Each size is clamped, and then gives way to its rank.
  const std::span<uint32_t> regions = std::span(ranks).subspan(1);
  for (Label label = 1; label <= index.region_count; ++label) {
    if (sizes[label] < kTiny) continue;
    bigger.push_back({.low = label, .high = ~sizes[label]});
    ranks[label] = kTiny;
  }
  ForEachStreak(regions, [&](std::span<uint32_t> same) { next[same[0]] += same.size(); });
  std::exclusive_scan(next.rbegin(), next.rend(), next.rbegin(), 0U);
  ForEachStreak(regions, [&](std::span<uint32_t> same) {
    const uint32_t first = next[same[0]];
    next[same[0]] += same.size();
    std::iota(same.begin(), same.end(), first);
  });
  Sort(bigger);
  for (uint32_t rank = 0; rank < bigger.size(); ++rank) ranks[bigger[rank].low] = rank;
  ranks[kBlocked] = UINT32_MAX;
  const auto owner = std::make_shared<Buffer<uint32_t>>(std::move(ranks));
  return RegionRanks{{{reinterpret_cast<const int32_t*>(owner->data()), owner->size()}, owner}};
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

// Regions, with their exact sizes.

#include <algorithm>
#include <numeric>

#include "map/checks.h"
#include "map/rects.h"
#include "reach/form.h"
#include "reach/index_data.h"

namespace gridreach {

absl::StatusOr<RegionStats> RegionStats::Build(const IndexData& index) {
  GR_ASSIGN(const Outline* outline, index.Derived<Outline>());
  std::vector<Region> regions(index.region_count);
  for (size_t i = 0; i < outline->rooms.size(); ++i) {
    const Rect& room = outline->rooms[i];
    Region& region = regions[outline->labels.of_room[i] - 1];
    // A region's first cell is never a speck, which has a free cell above it.
    if (region.cells == 0) region = {.bounds = room, .sample = room.low()};
    region.cells += room.area();
    region.bounds = region.bounds.Hull(room);
  }
  // A blocked cell inside a room is a speck.
  for (const CellKey key : index.solid.cells()) {
    Label label = index.form->table.Find(CellOf(key));
    if (label == RegionTable::kAskLocator) label = index.form->locator.Find(CellOf(key));
    if (label != kBlocked) --regions[label - 1].cells;
  }

  std::vector<uint32_t> order(regions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t i) { return regions[i].cells; });
  RegionStats stats = {.rank = std::vector<uint32_t>(regions.size())};
  stats.largest_first.reserve(regions.size());
  for (const uint32_t i : order) {
    stats.rank[i] = static_cast<uint32_t>(stats.largest_first.size());
    stats.largest_first.push_back(regions[i]);
  }
  return stats;
}

absl::StatusOr<std::span<const Region>> Index::Regions() const {
  GR_ASSIGN(const RegionStats* stats, data_->Derived<RegionStats>());
  return std::span(stats->largest_first);
}

absl::StatusOr<std::vector<int64_t>> Index::RegionIds(std::span<const Point> points) const {
  GR_ASSIGN(const RegionStats* stats, data_->Derived<RegionStats>());
  std::vector<Label> labels(points.size());
  data_->Locate(points, labels);
  std::vector<int64_t> ids(points.size(), -1);
  for (size_t i = 0; i < points.size(); ++i) {
    if (labels[i] != kBlocked && labels[i] != kOutside) ids[i] = stats->rank[labels[i] - 1];
  }
  return ids;
}

absl::StatusOr<std::optional<Region>> Index::RegionAt(Point point) const {
  const Label label = data_->Locate(point);
  if (label == kBlocked || label == kOutside) return std::nullopt;
  GR_ASSIGN(const RegionStats* stats, data_->Derived<RegionStats>());
  return stats->Of(label);
}

absl::Status Index::Labels(const Rect& window, std::span<int32_t> ids, int /*threads*/) const {
  GR_TRY(CheckWindow(window, ids.size()));
  std::vector<Point> row(window.width());
  for (int32_t y = window.y1; y <= window.y2; ++y) {
    for (int32_t x = window.x1; x <= window.x2; ++x) row[x - window.x1] = {x, y};
    GR_ASSIGN(const std::vector<int64_t> found, RegionIds(row));
    std::ranges::copy(found, &ids[CellNumber(window, row[0])]);
  }
  return absl::OkStatus();
}

}  // namespace gridreach

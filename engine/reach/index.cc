// Queries on an Index.

#include "gridreach/index.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"
#include "reach/form.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

constexpr size_t kBlock = 1024;

// Labels up to kCapacity points. Each pass is a loop of independent loads, which the processor
// overlaps; only the few points that the table and the filter cannot settle take the slow ones.
template <size_t kCapacity>
void LocateBlock(const IndexData& index, std::span<const Point> points, std::span<Label> labels) {
  std::array<uint32_t, kCapacity> unsettled;
  std::array<uint32_t, kCapacity> suspects;
  size_t unsettled_count = 0;
  size_t suspect_count = 0;
  const Rect bounds = index.bounds;
  for (uint32_t i = 0; i < points.size(); ++i) {
    const Point p = points[i];
    if (!bounds.Contains(p)) [[unlikely]] {
      labels[i] = kOutside;
      continue;
    }
    const Label label = index.form->table.Find(p);
    labels[i] = label;
    unsettled[unsettled_count] = suspects[suspect_count] = i;
    unsettled_count += label == RegionTable::kAskLocator ? 1 : 0;
    suspect_count += index.form->cell_set.MayContain(p) ? 1 : 0;
  }

  std::array<Point, kCapacity> few;
  std::array<Label, kCapacity> located;
  for (size_t i = 0; i < unsettled_count; ++i) few[i] = points[unsettled[i]];
  index.form->locator.Find({few.data(), unsettled_count}, located);
  for (size_t i = 0; i < unsettled_count; ++i) labels[unsettled[i]] = located[i];

  std::array<bool, kCapacity> blocked;
  for (size_t i = 0; i < suspect_count; ++i) few[i] = points[suspects[i]];
  index.form->cell_set.Contains(bounds, {few.data(), suspect_count}, blocked);
  for (size_t i = 0; i < suspect_count; ++i) labels[suspects[i]] *= blocked[i] ? kBlocked : 1;
}

}  // namespace

void IndexData::Locate(std::span<const Point> points, std::span<Label> labels) const {
  for (size_t i = 0; i < points.size(); i += kBlock) {
    LocateBlock<kBlock>(*this, points.subspan(i, std::min(kBlock, points.size() - i)),
                        labels.subspan(i));
  }
}

Label IndexData::Locate(Point point) const {
  Label label = kBlocked;
  LocateBlock<1>(*this, {&point, 1}, {&label, 1});
  return label;
}

Outcome Index::Reach(Point from, Point to) const {
  return OutcomeOf(data_->Locate(from), data_->Locate(to));
}

absl::Status Index::Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                          int threads) const {
  if (queries.size() != outcomes.size()) return Invalid("each query needs a place for its outcome");
  constexpr size_t kQueriesASlice = 1 << 14;
  return ParallelFor("reach", queries.size(), kQueriesASlice, threads, [&](Slice slice) {
    std::array<Point, kBlock> points;
    std::array<Label, kBlock> labels{};
    for (size_t first = slice.begin; first < slice.end; first += kBlock / 2) {
      const size_t count = std::min(kBlock / 2, slice.end - first);
      for (size_t i = 0; i < count; ++i) {
        points[2 * i] = queries[first + i].from;
        points[2 * i + 1] = queries[first + i].to;
      }
      data_->Locate({points.data(), 2 * count}, labels);
      Outcome* out = &outcomes[first];
      for (size_t i = 0; i < count; ++i) out[i] = OutcomeOf(labels[2 * i], labels[2 * i + 1]);
    }
    return absl::OkStatus();
  });
}

Map Index::ToMap() const { return data_->obstacles.ToMap(data_->bounds, data_->legend); }
const Rect& Index::bounds() const { return data_->bounds; }
const Model& Index::model() const { return data_->model; }
const Legend& Index::legend() const { return data_->legend; }
int64_t Index::obstacle_count() const { return static_cast<int64_t>(data_->obstacles.size()); }
int64_t Index::region_count() const { return data_->region_count; }

}  // namespace gridreach

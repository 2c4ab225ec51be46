// Queries on an Index.

#include "gridreach/index.h"

#include <algorithm>
#include <array>

#include "base/cpu.h"
#include "base/parallel.h"
#include "reach/forms/form.h"
#include "reach/index_data.h"
#include "reach/linked_regions.h"

namespace gridreach {
namespace {

constexpr size_t kBlock = Form::kMostPoints;

Outcome OutcomeWithLinks(const LinkedRegions& linked, Label from, Label to) {
  const Outcome on_foot = OutcomeOf(from, to);
  return on_foot == Outcome::kUnreachable && linked.Leads(from, to) ? Outcome::kReachable : on_foot;
}

}  // namespace

void IndexData::Locate(std::span<const Point> points, std::span<Label> labels) const {
  for (size_t i = 0; i < points.size(); i += kBlock) {
    form->Locate(points.subspan(i, std::min(kBlock, points.size() - i)), &labels[i]);
  }
}

Label IndexData::Locate(Point point) const {
  return bounds.Contains(point) ? form->Locate(point) : kOutside;
}

void IndexData::LocateKeys(std::span<const Point> points, std::span<RegionKey> regions) const {
  std::array<Label, 256> labels;
  for (size_t first = 0; first < points.size(); first += labels.size()) {
    const size_t count = std::min(labels.size(), points.size() - first);
    Locate(points.subspan(first, count), labels);
    std::copy_n(labels.begin(), count, &regions[first]);
  }
}

Outcome Index::Reach(Point from, Point to) const {
  const Label start = data_->Locate(from);
  const Label goal = data_->Locate(to);
  return data_->linked ? OutcomeWithLinks(*data_->linked, start, goal) : OutcomeOf(start, goal);
}

absl::Status Index::Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                          int threads) const {
  if (queries.size() != outcomes.size()) return Invalid("each query needs a place for its outcome");
  constexpr size_t kQueriesPerSlice = 1 << 14;
  return ParallelFor("reach", queries.size(), kQueriesPerSlice, threads, [&](Slice slice) {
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
      if (const LinkedRegions* const linked = data_->linked.get()) {
        for (size_t i = 0; i < count; ++i)
          out[i] = OutcomeWithLinks(*linked, labels[2 * i], labels[2 * i + 1]);
      } else {
        WithBestInstructions([out, count, &labels] {
          for (size_t i = 0; i < count; ++i) out[i] = OutcomeOf(labels[2 * i], labels[2 * i + 1]);
        });
      }
    }
    return absl::OkStatus();
  });
}

Map Index::ToMap() const {
  Map map = data_->obstacles.ToMap(data_->bounds, data_->legend);
  if (const auto& links = data_->legend.links) map.legend().links = links->Accepted();
  return map;
}

const Rect& Index::bounds() const { return data_->bounds; }
const Model& Index::model() const { return data_->model; }
const Legend& Index::legend() const { return data_->legend; }
int64_t Index::obstacle_count() const { return static_cast<int64_t>(data_->obstacles.size()); }
int64_t Index::region_count() const { return data_->region_count; }

}  // namespace gridreach

// The runs form. A query is a row's offset, and a short search among its edges.

#include <array>
#include <atomic>
#include <utility>

#include "base/cache.h"
#include "base/cpu.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/search_together.h"
#include "map/row_scanner.h"
#include "reach/forms/form.h"
#include "reach/forms/run_guide.h"
#include "reach/union_find.h"

namespace gridreach {
namespace {

Edges EdgesOf(std::span<const int32_t> edges, RunRange row) {
  return edges.subspan(2 * size_t{row.begin}, 2 * size_t{row.end - row.begin});
}

// How many of `edges` are at column x or before it. Its only branch is on their number.
size_t EdgesUpTo(Edges edges, int32_t x) {
  if (edges.empty()) return 0;
  const int32_t* at = edges.data();
  for (size_t length = edges.size(); length > 1; length -= length / 2)
    at += at[length / 2] <= x ? length / 2 : 0;
  return at - edges.data() + (*at <= x ? 1 : 0);
}

class RunsForm : public Form {
 public:
  RunsForm(const Rect& bounds, Array<RunRange> rows, Array<int32_t> edges, Array<Label> labels)
      : bounds_(bounds),
        rows_(std::move(rows)),
        edges_(std::move(edges)),
        labels_(std::move(labels)) {}

  static std::shared_ptr<const Form> Load(BlockReader& blocks, const IndexData& index) {
    const Rect& bounds = index.bounds;
    const Array<RunRange> rows = blocks.Next<RunRange>();
    const Array<int32_t> edges = blocks.Next<int32_t>();
    const Array<Label> labels = blocks.Next<Label>();
    if (!blocks.ok() || std::ssize(rows) != bounds.height() || edges.size() != 2 * labels.size() ||
        !AreLabelsValid(labels, index.region_count)) {
      return nullptr;
    }
    RunRange above = {0, 0};
    for (const RunRange row : rows) {
      if (row == above) continue;
      if (row.begin != above.end || row.end < row.begin || row.end > labels.size()) return nullptr;
      above = row;
      const Edges own = EdgesOf(edges, row);
      if (!own.empty() &&
          (!std::ranges::is_sorted(own) || own.front() < bounds.x1 || own.back() > bounds.x2 + 1))
        return nullptr;
    }
    if (above.end != labels.size()) return nullptr;
    return std::make_shared<RunsForm>(bounds, rows, edges, labels);
  }

  void Save(BlockWriter& blocks) const override {
    blocks.Add(rows_);
    blocks.Add(edges_);
    blocks.Add(labels_);
  }

  Kind kind() const override { return Kind::kRuns; }

  Label Locate(Point p) const override {
    const RunRange row = RowAt(p.y);
    const size_t passed = EdgesUpTo(EdgesOf(edges_, row), p.x);
    return passed % 2 == 1 ? labels_[row.begin + passed / 2] : kBlocked;
  }

  void Locate(std::span<const Point> points, Label* labels) const override {
    constexpr size_t kGroup = SearchGroup::kSize;
    if (labels_.empty()) {
      std::ranges::transform(points, labels,
                             [&](Point p) { return bounds_.Contains(p) ? kBlocked : kOutside; });
      return;
    }
    const int32_t* const edges = edges_.data();
    const Rect bounds = bounds_;
    const RunGuide* const guide = GuideFor(points.size());
    for (size_t first = 0; first < points.size(); first += kGroup) {
      const std::span<const Point> group =
          points.subspan(first, std::min(kGroup, points.size() - first));
      SearchGroup search;
      std::array<uint32_t, kGroup>& runs = search.places;
      std::array<bool, kGroup> any;
      std::array<RunRange, kGroup> rows;
      const auto column = [&](size_t i) {
        return std::min(std::max(group[i].x, bounds.x1), bounds.x2);
      };
      for (size_t i = 0; i < group.size(); ++i) {
        rows[i] = rows_[std::min(std::max(group[i].y, bounds.y1), bounds.y2) - bounds.y1];
        if (guide != nullptr) guide->Fetch(rows[i], column(i));
      }
      for (size_t i = 0; i < group.size(); ++i) {
        const RunRange near = guide != nullptr ? guide->Narrow(rows[i], column(i)) : rows[i];
        any[i] = near.begin != near.end;
        runs[i] = Select(any[i], near.begin, 0U);
        search.lengths[i] = near.end - near.begin;
        Prefetch(&labels_[runs[i]]);
      }
      search.Run(group.size(), reinterpret_cast<const std::array<int32_t, 2>*>(edges),
                 [&](size_t i, const auto& run) { return run[0] <= group[i].x; });
      for (size_t i = 0; i < group.size(); ++i) {
        const int32_t* run = edges + 2 * size_t{runs[i]};
        const int is_free = int{any[i]} & int{run[0] <= group[i].x} & int{group[i].x < run[1]};
        const Label label = Select(is_free != 0, labels_[runs[i]], kBlocked);
        labels[first + i] = bounds.Contains(group[i]) ? label : kOutside;
      }
    }
  }

  absl::Status Count(const IndexData& /*index*/, RegionSizes& sizes) const override {
    return ForEachPart([&](const Rect& part, Label label) { sizes.Add(label, part.area()); });
  }

  absl::Status Measure(const IndexData& /*index*/, std::span<const int32_t> places,
                       std::span<Region> regions) const override {
    return ForEachPart(
        [&](const Rect& part, Label label) { AddToRegion(regions[places[label]], part); });
  }

  absl::Status Paint(const IndexData& /*index*/, const Rect& window, std::span<const int32_t> ids,
                     Image image) const override {
    for (int32_t y = window.y1; y <= window.y2; ++y) {
      int32_t* const cells = image.Row(y - window.y1);
      const RunRange row = RowAt(y);
      if (y > window.y1 && row == RowAt(y - 1)) {
        std::copy_n(cells - image.stride, window.width(), cells);
        continue;
      }
      std::fill_n(cells, window.width(), ids[kBlocked]);
      const Edges runs = EdgesOf(edges_, row);
      const auto at = [&](int32_t x) {
        return cells + (std::clamp(x, window.x1, window.x2 + 1) - window.x1);
      };
      for (size_t i = EdgesUpTo(runs, window.x1) / 2;
           2 * i < runs.size() && runs[2 * i] <= window.x2; ++i) {
        std::fill(at(runs[2 * i]), at(runs[2 * i + 1]), ids[labels_[row.begin + i]]);
      }
    }
    return absl::OkStatus();
  }

 private:
  RunRange RowAt(int32_t y) const { return rows_[y - bounds_.y1]; }

  // Null until the points so far would have paid for it.
  const RunGuide* GuideFor(size_t more_points) const {
    constexpr size_t kRunsPerPoint = 8;
    if (const RunGuide* const guide = guide_) return guide;
    if (points_.fetch_add(more_points) < labels_.size() / kRunsPerPoint) return nullptr;
    return guide_ = *cache_.Get<RunGuide>([&] {
      RunGuide guide(bounds_, labels_.size());
      for (RunRange above = {0, 0}; const RunRange row : rows_) {
        if (std::exchange(above, row) != row) guide.AddRow(row, EdgesOf(edges_, row));
      }
      return guide;
    });
  }

  // Calls visit(part, label) for each run, over all the rows that share it.
  template <typename Visit>
  absl::Status ForEachPart(const Visit& visit) const {
    Pacer pacer("regions", 1 << 21);
    for (int32_t y = bounds_.y1; y <= bounds_.y2; ++y) {
      const int32_t top = y;
      const RunRange row = RowAt(y);
      while (y < bounds_.y2 && RowAt(y + 1) == row) ++y;
      for (size_t run = row.begin; run < row.end; ++run) {
        visit({edges_[2 * run], top, edges_[2 * run + 1] - 1, y}, labels_[run]);
      }
      GR_TRY(pacer.Add(row.end - row.begin));
    }
    return absl::OkStatus();
  }

  const Rect bounds_;
  const Array<RunRange> rows_;  // Those of a stretch share their runs.
  const Array<int32_t> edges_;
  const Array<Label> labels_;
  mutable std::atomic<size_t> points_ = 0;
  Cache cache_;
  mutable std::atomic<const RunGuide*> guide_ = nullptr;  // The one in the cache.
};

// Rows that one thread scans. They start where a stretch of equal rows does.
struct RunBand {
  int32_t y1 = 0;
  int32_t y2 = 0;
  int64_t most_runs = 0;
  uint32_t place = 0;  // Of its first run, if every band had its most.
  uint32_t runs = 0;
  uint32_t first_run = 0;
};

// Bands that can each have about `share` runs, where rows that are alike share theirs.
std::vector<RunBand> PlanBands(const Rect& bounds, std::span<const Rect> obstacles, int64_t share) {
  struct Change {
    int32_t starts = 0;
    int32_t ends = 0;  // Just before this row.
  };
  std::vector<Change> changes(bounds.height() + 1);
  for (const Rect& rect : obstacles) {
    ++changes[rect.y1 - bounds.y1].starts;
    ++changes[rect.y2 + 1 - bounds.y1].ends;
  }
  std::vector<RunBand> bands = {{bounds.y1, bounds.y2}};
  int64_t open = 0;
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
    const auto [starts, ends] = changes[y - bounds.y1];
    if (y > bounds.y1 && starts + ends == 0) continue;
    if (bands.back().most_runs >= share) {
      bands.back().y2 = y - 1;
      bands.push_back({y, bounds.y2});
    }
    open += starts - ends;
    bands.back().most_runs += open + 1;
  }
  return bands;
}

// Writes the band's runs at its place, and sets its rows as if it were the first band.
absl::Status ScanBand(const Rect& bounds, std::span<const Rect> obstacles, RunBand& band,
                      std::span<int32_t> edges, std::span<RunRange> rows) {
  Buffer<int32_t> scratch;
  Pacer pacer("runs", 1 << 21);
  RunRange row = {0, 0};
  for (RowScanner scanner(obstacles, band.y1, band.y2); !scanner.done();) {
    const auto [y1, y2, blocked] = scanner.Next();
    const Edges free = GapsBetween(blocked, bounds.x1, bounds.x2, scratch);
    row = {row.end, row.end + static_cast<uint32_t>(free.size() / 2)};
    std::ranges::copy(free, edges.data() + 2 * (size_t{band.place} + row.begin));
    std::fill_n(&rows[y1 - bounds.y1], y2 - y1 + 1, row);
    GR_TRY(pacer.Add(std::ssize(free)));
  }
  band.runs = row.end;
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<bool> BuildRuns(IndexData& index, std::span<const Rect> obstacles) {
  constexpr int64_t kMostRowsPerObstacle = 8;
  constexpr int64_t kLeastRunsPerBand = 1 << 16;
  const Stage stage("runs");
  const Rect& bounds = index.bounds;
  const int64_t budget = kMostRowsPerObstacle * std::ssize(obstacles);
  if (bounds.height() > budget) return false;
  const int threads = ThreadCount(index.threads);
  const int64_t share = std::max(std::ssize(obstacles) / 2 / threads, ptrdiff_t{kLeastRunsPerBand});
  std::vector<RunBand> bands = PlanBands(bounds, obstacles, threads == 1 ? INT64_MAX : share);
  int64_t most_runs = 0;
  for (RunBand& band : bands)
    band.place = static_cast<uint32_t>(std::exchange(most_runs, most_runs + band.most_runs));
  if (most_runs > std::min({budget, index.max_rooms, kHighestMaxRooms})) return false;

  Buffer<RunRange> rows(bounds.height());
  Buffer<int32_t> edges(2 * most_runs);
  GR_TRY(ParallelFor("runs", bands.size(), 1, threads, [&](Slice slice) {
    return ScanBand(bounds, obstacles, bands[slice.begin], edges, rows);
  }));
  uint32_t runs = 0;
  for (RunBand& band : bands) {
    band.first_run = std::exchange(runs, runs + band.runs);
    if (band.first_run == band.place) continue;
    std::ranges::copy(EdgesOf(edges, {band.place, band.place + band.runs}),
                      &edges[2 * size_t{band.first_run}]);
  }
  edges.resize(2 * size_t{runs});

  UnionFind regions(runs);
  const int32_t reach = index.model.diagonal == Diagonal::kSqueeze ? 1 : 0;
  const auto join = [&, joiner = regions.joiner()](RunRange above, RunRange row) {
    MatchRows(EdgesOf(edges, above), EdgesOf(edges, row), reach,
              [=](size_t run, size_t first, size_t last) {
                for (size_t upper = first; upper < last; ++upper)
                  joiner.Join(above.begin + upper, row.begin + run);
              });
  };
  GR_TRY(ParallelFor("runs", bands.size(), 1, threads, [&](Slice slice) -> absl::Status {
    const RunBand& band = bands[slice.begin];
    Pacer pacer("runs", 1 << 21);
    RunRange above = {0, 0};
    for (RunRange& row : std::span(rows).subspan(band.y1 - bounds.y1, band.y2 - band.y1 + 1)) {
      row = {row.begin + band.first_run, row.end + band.first_run};
      if (row == above) continue;
      regions.joiner().Add(row.begin, row.end);
      join(std::exchange(above, row), row);
      GR_TRY(pacer.Add(row.end - row.begin));
    }
    return absl::OkStatus();
  }));
  for (const RunBand& band : std::span(bands).subspan(1))
    join(rows[band.y1 - 1 - bounds.y1], rows[band.y1 - bounds.y1]);
  index.form = std::make_shared<RunsForm>(bounds, Array(std::move(rows)), Array(std::move(edges)),
                                          std::move(regions).Finish(index.region_count));
  stage.End(index.region_count, "regions");
  return true;
}

std::shared_ptr<const Form> LoadRuns(BlockReader& blocks, const IndexData& index) {
  return RunsForm::Load(blocks, index);
}

}  // namespace gridreach

// The runs form. A query is a row's offset, and a short search among its edges.

#include <array>

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/search_together.h"
#include "map/row_scanner.h"
#include "reach/forms/row_form.h"
#include "reach/forms/run_guide.h"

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

class RunsForm : public RowForm {
 public:
  RunsForm(const Rect& bounds, Array<RunRange> rows, Array<int32_t> edges, Array<Label> labels,
           RunGuide guide)
      : bounds_(bounds),
        rows_(std::move(rows)),
        edges_(std::move(edges)),
        labels_(std::move(labels)),
        guide_(std::move(guide)) {}

  static std::shared_ptr<const Form> Load(BlockReader& blocks, const IndexData& index) {
    const Rect& bounds = index.bounds;
    const Array<RunRange> rows = blocks.Next<RunRange>();
    const Array<int32_t> edges = blocks.Next<int32_t>();
    const Array<Label> labels = blocks.Next<Label>();
    if (!blocks.ok() || std::ssize(rows) != bounds.height() || edges.size() != 2 * labels.size() ||
        !AreValid(labels, index.region_count)) {
      return nullptr;
    }
    RunGuide guide(bounds, labels.size());
    RunRange above = {0, 0};
    for (const RunRange row : rows) {
      if (row == above) continue;
      if (row.begin != above.end || row.end < row.begin || row.end > labels.size()) return nullptr;
      const Edges own = EdgesOf(edges, above = row);
      if (!own.empty() &&
          (!std::ranges::is_sorted(own) || own.front() < bounds.x1 || own.back() > bounds.x2 + 1))
        return nullptr;
      guide.AddRow(row, own);
    }
    if (above.end != labels.size()) return nullptr;
    return std::make_shared<RunsForm>(bounds, rows, edges, labels, std::move(guide));
  }

  void Save(BlockWriter& blocks) const override {
    blocks.Add(rows_);
    blocks.Add(edges_);
    blocks.Add(labels_);
  }

  Kind kind() const override { return Kind::kRuns; }

  Label Locate(Point p) const override {
    const RunRange row = rows_[p.y - bounds_.y1];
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
        guide_.Fetch(rows[i], column(i));
      }
      for (size_t i = 0; i < group.size(); ++i) {
        const RunRange near = guide_.Narrow(rows[i], column(i));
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

 private:
  Stretch StretchAt(int32_t y, int32_t x1, int32_t x2,
                    Buffer<int32_t>& /*scratch*/) const override {
    const RunRange row = rows_[y - bounds_.y1];
    while (y < bounds_.y2 && rows_[y + 1 - bounds_.y1] == row) ++y;
    const Edges all = EdgesOf(edges_, row);
    const size_t begin = EdgesUpTo(all, x1) / 2;
    const size_t end = (EdgesUpTo(all, x2) + 1) / 2;
    return {y, all.subspan(2 * begin, 2 * (end - begin)), labels_.data() + row.begin + begin};
  }

  const Rect bounds_;
  const Array<RunRange> rows_;  // Those of a stretch share their runs.
  const Array<int32_t> edges_;
  const Array<Label> labels_;
  const RunGuide guide_;
};

// Rows that one thread scans. They start where a stretch does.
struct Band {
  size_t begin = 0;
  size_t end = 0;
  int64_t most_runs = 0;
  Buffer<int32_t> edges;
  uint32_t first_run = 0;
};

// Bands of about equal work. None if the stretches would hold each obstacle many times.
std::vector<Band> PlanBands(const IndexData& index, std::span<const Rect> obstacles) {
  constexpr int64_t kMostRowsAnObstacle = 8;
  constexpr int64_t kLeastInABand = 1 << 16;
  const int64_t budget = kMostRowsAnObstacle * std::ssize(obstacles);
  if (index.bounds.height() > budget) return {};
  // By row: how many obstacles start there, and how many ended just before.
  std::vector<std::array<int32_t, 2>> changes(index.bounds.height() + 1);
  for (const Rect& rect : obstacles) {
    ++changes[rect.y1 - index.bounds.y1][0];
    ++changes[rect.y2 + 1 - index.bounds.y1][1];
  }
  changes.pop_back();
  const auto for_each_stretch = [&](const auto& visit) {
    int64_t open = 0;
    for (size_t row = 0; row < changes.size(); ++row) {
      open += changes[row][0] - changes[row][1];
      if (row == 0 || changes[row][0] + changes[row][1] > 0) visit(row, open + 1);
    }
  };
  int64_t work = 0;
  for_each_stretch([&](size_t, int64_t runs) { work += runs; });
  if (work > std::min({budget, index.max_rooms, kHighestMaxRooms})) return {};

  const int64_t share = std::max(work / ThreadCount(index.threads) + 1, kLeastInABand);
  std::vector<Band> bands;
  for_each_stretch([&](size_t row, int64_t runs) {
    if (bands.empty() || bands.back().most_runs >= share) {
      if (!bands.empty()) bands.back().end = row;
      bands.push_back({row, changes.size()});
    }
    bands.back().most_runs += runs;
  });
  return bands;
}

// Sets the band's edges, and its rows' ranges as if it were the first.
absl::Status ScanBand(const Rect& bounds, std::span<const Rect> obstacles, Band& band,
                      std::span<RunRange> rows) {
  const auto y = [&](size_t row) { return bounds.y1 + static_cast<int32_t>(row); };
  band.edges.resize(2 * band.most_runs);
  Buffer<int32_t> scratch;
  uint32_t next = 0;
  for (RowScanner scanner(obstacles, y(band.begin), y(band.end - 1)); !scanner.done();) {
    const auto [y1, y2, blocked] = scanner.Next();
    const Edges free = GapsBetween(blocked, bounds.x1, bounds.x2, scratch);
    std::ranges::copy(free, band.edges.begin() + 2 * ptrdiff_t{next});
    const RunRange range = {next, next += static_cast<uint32_t>(free.size() / 2)};
    std::fill_n(&rows[y1 - bounds.y1], y2 - y1 + 1, range);
    if (range.begin >> 20 != range.end >> 20)
      GR_TRY(Checkpoint("runs", y1 - bounds.y1, bounds.height()));
  }
  band.edges.resize(2 * size_t{next});
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<bool> BuildRuns(IndexData& index, std::span<const Rect> obstacles) {
  const Stage stage("runs");
  std::vector<Band> bands = PlanBands(index, obstacles);
  if (bands.empty()) return false;
  Buffer<RunRange> rows(index.bounds.height());
  GR_TRY(ParallelFor("runs", bands.size(), 1, index.threads, [&](Slice slice) {
    return ScanBand(index.bounds, obstacles, bands[slice.begin], rows);
  }));
  uint32_t runs = 0;
  for (Band& band : bands) band.first_run = std::exchange(runs, runs + band.edges.size() / 2);
  Buffer<int32_t> edges =
      bands.size() == 1 ? std::move(bands[0].edges) : Buffer<int32_t>(2 * size_t{runs});

  RunForest forest(runs);
  RunGuide guide(index.bounds, runs);
  const int32_t reach = index.model.diagonal == Diagonal::kSqueeze ? 1 : 0;
  const auto join = [&, joiner = forest.joiner()](RunRange above, RunRange row) {
    MatchRows(EdgesOf(edges, above), EdgesOf(edges, row), reach,
              [=](size_t run, size_t first, size_t last) {
                for (size_t upper = first; upper < last; ++upper)
                  joiner.Join(above.begin + upper, row.begin + run);
              });
  };
  GR_TRY(ParallelFor("runs", bands.size(), 1, index.threads, [&](Slice slice) {
    const Band& band = bands[slice.begin];
    if (bands.size() > 1)
      std::ranges::copy(band.edges, edges.begin() + 2 * ptrdiff_t{band.first_run});
    RunRange above = {0, 0};
    for (RunRange& row : std::span(rows).subspan(band.begin, band.end - band.begin)) {
      row = {row.begin + band.first_run, row.end + band.first_run};
      if (row == above) continue;
      forest.joiner().Add(row.begin, row.end);
      guide.AddRow(row, EdgesOf(edges, row));
      join(std::exchange(above, row), row);
    }
    return absl::OkStatus();
  }));
  for (const Band& band : std::span(bands).subspan(1)) join(rows[band.begin - 1], rows[band.begin]);
  index.form =
      std::make_shared<RunsForm>(index.bounds, Array(std::move(rows)), Array(std::move(edges)),
                                 std::move(forest).Finish(index.region_count), std::move(guide));
  stage.End(index.region_count, "regions");
  return true;
}

std::shared_ptr<const Form> LoadRuns(BlockReader& blocks, const IndexData& index) {
  return RunsForm::Load(blocks, index);
}

}  // namespace gridreach

#include "paths/dense/dense.h"

#include <cmath>
#include <optional>
#include <utility>

#include "base/progress.h"
#include "paths/dense/cell_search.h"
#include "paths/flood/patch_distances.h"
#include "paths/work.h"

namespace gridreach {
namespace {

class CellDistances : public Distances {
 public:
  CellDistances(const DenseGrid& grid, Direction direction)
      : grid_(grid), flood_(grid, direction) {}

  CellSearch& flood() { return flood_; }

  void Find(std::span<const Point> points, std::span<Nearest> found) const override {
    for (size_t i = 0; i < points.size(); ++i) {
      const CellId cell = grid_.IdOf(points[i]);
      const double sum = flood_.LengthAt(cell);
      found[i] = std::isinf(sum) ? Nearest{} : Nearest{grid_.LengthOf(sum), flood_.SourceOf(cell)};
    }
  }

  absl::StatusOr<Waypoints> Trace(Point point) const override {
    GR_ASSIGN(Waypoints way, flood_.WayTo(point));
    std::ranges::reverse(way);
    return way;
  }

  absl::Status Fill(const Rect& window, std::span<double> lengths) const override {
    constexpr int64_t kCheckpointCells = 1 << 20;
    const int64_t width = window.width();
    for (int32_t y = 0; y < window.height(); ++y) {
      if (y * width % kCheckpointCells < width) GR_TRY(Checkpoint("field", y, window.height()));
      const std::span<double> row = lengths.subspan(y * width, width);
      CellId cell = grid_.IdOf({window.x1, window.y1 + y});
      for (double& length : row) length = flood_.LengthAt(cell++);
      if (grid_.costs() != nullptr) continue;
      for (double& sum : row) sum = std::isinf(sum) ? sum : grid_.LengthOf(sum).value();
    }
    return absl::OkStatus();
  }

 private:
  const DenseGrid& grid_;
  CellSearch flood_;
};

class DenseSearcher : public Searcher {
 public:
  DenseSearcher(const IndexData& index, int64_t max_bytes) : index_(index), max_bytes_(max_bytes) {}

  std::unique_ptr<Search> NewSearch() const override { return std::make_unique<OneSearch>(*this); }

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                         Direction direction,
                                                         double limit) const override {
    // Without terrain its lengths are whole numbers, which a start need not be.
    if (!sources.starts.empty() && !index_.legend.has_terrain())
      return FloodPatches(index_, sources, direction, limit, max_bytes_);
    GR_ASSIGN(const DenseGrid* const grid,
              Grid(CellSearch::kBytesPerCell + (sources.size() > 1 ? sizeof(int32_t) : 0)));
    auto distances = std::make_unique<CellDistances>(*grid, direction);
    GR_TRY(distances->flood().Flood(sources, limit * grid->StepsFor(direction).straight, index_));
    return distances;
  }

  // With no estimate to work out, a flood expands a cell in about half the time of A*.
  double FloodWork() const override {
    const absl::StatusOr<const DenseGrid*> grid = Grid();
    if (!grid.ok()) return INFINITY;
    return static_cast<double>((*grid)->open_cells() + 1) * kWorkPerCell / 2;
  }

  absl::Status Expect(double work, Point hard, int threads) override {
    const size_t count =
        CountLandmarks(work / FloodWork(), max_bytes_ / (index_.bounds.area() * sizeof(float)));
    if (count <= (potentials_ ? potentials_->landmark_count() : 0)) return absl::OkStatus();
    GR_ASSIGN(const DenseGrid* const grid, Grid());
    return MakePotentials(*grid, hard, count, threads);
  }

 private:
  class OneSearch : public Search {
   public:
    explicit OneSearch(const DenseSearcher& owner) : owner_(owner) {}

    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      if (!search_) {
        GR_ASSIGN(grid_, owner_.Grid());
        search_.emplace(*grid_, Direction::kOutward);
      }
      GR_TRY(search_->Find(from, to, owner_.potentials_ ? &*owner_.potentials_ : nullptr));
      Way way = {grid_->LengthOf(search_->LengthAt(grid_->IdOf(to)))};
      if (with_waypoints) {
        GR_ASSIGN(way.waypoints, search_->WayTo(to));
      }
      return way;
    }

    int64_t work() const override { return search_ ? search_->work() * kWorkPerCell : 0; }

   private:
    const DenseSearcher& owner_;
    const DenseGrid* grid_ = nullptr;
    std::optional<CellSearch> search_;
  };

  // Refuses at once a search that might not fit. A map that holds a cost for each cell is already
  // about that big, so only a limit that the user has chosen applies to it.
  absl::StatusOr<const DenseGrid*> Grid(int64_t bytes_per_cell = CellSearch::kBytesPerCell) const {
    const bool is_limited = index_.legend.costs == nullptr || max_bytes_ != kDefaultMaxSearchMemory;
    if (is_limited && index_.bounds.area() * bytes_per_cell > max_bytes_)
      return SearchMemoryError(max_bytes_);
    return index_.Derived<DenseGrid>();
  }

  absl::Status MakePotentials(const DenseGrid& grid, Point hard, size_t count, int threads) {
    constexpr int64_t kCandidatesPerSide = 64;
    const Rect& bounds = grid.bounds();
    const auto spaced = [](int32_t first, int32_t last, int64_t i) {
      return static_cast<int32_t>(first + (last - first) * i / (kCandidatesPerSide - 1));
    };
    std::vector<Point> candidates;
    for (int64_t i = 0; i < kCandidatesPerSide * kCandidatesPerSide; ++i) {
      candidates.push_back({spaced(bounds.x1, bounds.x2, i % kCandidatesPerSide),
                            spaced(bounds.y1, bounds.y2, i / kCandidatesPerSide)});
    }
    CellPotentials potentials(grid.size(), count,
                              grid.low_cost() * grid.StepsFor(Direction::kOutward).straight);
    const auto record = [&](const Landmark& landmark) -> absl::Status {
      constexpr CellId kCheckpointCells = 1 << 20;
      CellSearch flood(grid, landmark.direction);
      GR_TRY(flood.Flood({std::array{Rect::OfCell(landmark.cell)}}, INFINITY, index_));
      for (CellId cell = 0; cell < grid.size(); ++cell) {
        if (cell % kCheckpointCells == 0) GR_TRY(Checkpoint("landmarks", cell));
        potentials.Set(cell, landmark, flood.LengthAt(cell));
      }
      return absl::OkStatus();
    };
    GR_TRY(FloodFromLandmarks(index_, hard, std::move(candidates), count, threads, record));
    potentials_ = std::move(potentials);
    return absl::OkStatus();
  }

  const IndexData& index_;
  const int64_t max_bytes_;
  std::optional<CellPotentials> potentials_;
};

}  // namespace

std::unique_ptr<Searcher> MakeDenseSearcher(const IndexData& index, int64_t max_bytes) {
  return std::make_unique<DenseSearcher>(index, max_bytes);
}

}  // namespace gridreach

#include "paths/dense/globe_cells.h"

#include "map/bitmap.h"
#include "map/globe.h"
#include "network/search.h"
#include "paths/dense/dense_grid.h"
#include "paths/work.h"

namespace gridreach {
namespace {

using network::NodeId;

struct GlobeGrid {
  Globe globe;
  DenseGrid cells;  // For their numbers and costs. Its moves stop at the seam.
  Bitmap usable;
  // By row: the length of a step along it, and of a diagonal one to the row after it.
  std::vector<std::array<double, 2>> lengths;
  double least_cost = 1;

  static absl::StatusOr<GlobeGrid> Build(const IndexData& index) {
    GR_ASSIGN(DenseGrid cells, DenseGrid::Build(index));
    BitmapPainter painter(index.bounds);
    for (const Rect& rect : index.solid.AsRects()) painter.Block(rect);
    GlobeGrid grid = {*Globe::Of(index.bounds, index.legend), std::move(cells),
                      std::move(painter).Finish()};
    for (int32_t y = index.bounds.y1; y <= index.bounds.y2; ++y) {
      grid.lengths.push_back(
          {grid.globe.Distance({0, y}, {1, y}), grid.globe.Distance({0, y}, {1, y + 1})});
    }
    if (const CostRaster* costs = grid.cells.costs()) grid.least_cost = costs->least();
    return grid;
  }

  bool IsUsable(Point cell) const { return globe.bounds().Contains(cell) && usable.IsFree(cell); }
};

// The cells as a graph, with its arcs as a search in one direction takes them.
class GlobeSteps {
 public:
  GlobeSteps(const GlobeGrid& grid, const Model& model, Direction direction)
      : grid_(grid), rule_(model.diagonal), steps_(model, direction) {}

  size_t node_count() const { return grid_.cells.size(); }

  template <typename Visit>
  void ForEachArc(NodeId tail, const Visit& visit) const {
    const Point from = grid_.cells.CellAt(tail);
    const int least_free_sides = rule_ == Diagonal::kClear ? 2 : rule_ == Diagonal::kGraze ? 1 : 0;
    for (const Point step : std::span(kHeadings).first(steps_.diagonals ? 8 : kFirstDiagonal)) {
      const Point to = {grid_.globe.Wrapped(from.x + step.x), from.y + step.y};
      if (!grid_.IsUsable(to)) continue;
      const int free_sides =
          int{grid_.IsUsable({to.x, from.y})} + int{grid_.IsUsable({from.x, to.y})};
      if (free_sides < least_free_sides) continue;
      const auto& lengths = grid_.lengths[std::min(from.y, to.y) - grid_.globe.bounds().y1];
      const double length = step.x == 0 ? 1 : lengths[std::abs(step.y)];
      const NodeId head = grid_.cells.IdOf(to);
      const CostRaster* const costs = grid_.cells.costs();
      visit(head, costs ? length * steps_.Between((*costs)[tail], (*costs)[head]) : length);
    }
  }

 private:
  const GlobeGrid& grid_;
  const Diagonal rule_;
  const StepCosts steps_;
};

// From `node` back to its seed.
Waypoints TraceOnGlobe(const GlobeGrid& grid, const network::Search& search, NodeId node) {
  Waypoints way = {grid.cells.CellAt(node)};
  Point heading;
  int32_t steps = 0;  // In the last leg.
  while ((node = search.ParentOf(node)) != network::kNoNode) {
    const Point cell = grid.cells.CellAt(node);
    const Point step = {grid.globe.ColumnsEast(way.back().x, cell.x), cell.y - way.back().y};
    const bool is_straight_on = std::exchange(heading, step) == step;
    steps = is_straight_on && (step.x == 0 || steps + 1 < grid.globe.half_turn()) ? steps + 1 : 1;
    if (steps > 1) way.pop_back();
    way.push_back(cell);
  }
  return way;
}

class GlobeCellSearch : public Search {
 public:
  GlobeCellSearch(const GlobeGrid& grid, const Model& model)
      : grid_(grid), steps_(grid, model, Direction::kInward) {}

  // It searches from the goal, so that the trace runs forwards.
  absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
    const network::Terminal start = {grid_.cells.IdOf(from)};
    const network::Terminal goal = {grid_.cells.IdOf(to)};
    const auto estimate = [&](NodeId node) {
      work_ += kWorkPerDoor;
      return grid_.least_cost * grid_.globe.Distance(grid_.cells.CellAt(node), from);
    };
    GR_ASSIGN(const network::Best best, search_.Find(steps_, {&goal, 1}, {&start, 1}, estimate));
    if (!best.found()) return InconsistentIndexError();
    return Way{{.weighted = best.length},
               with_waypoints ? TraceOnGlobe(grid_, search_, start.node) : Waypoints()};
  }

  int64_t work() const override { return work_; }

 private:
  const GlobeGrid& grid_;
  const GlobeSteps steps_;
  network::Search search_{"paths"};
  int64_t work_ = 0;
};

class GlobeCellDistances : public Distances {
 public:
  explicit GlobeCellDistances(const GlobeGrid& grid) : grid_(grid), sources_(grid.cells.size()) {}

  absl::Status Flood(const GlobeSteps& steps, const Sources& sources, double limit) {
    std::vector<network::Terminal> seeds;
    for (int32_t i = 0; i < std::ssize(sources.rects); ++i) {
      const Rect& rect = sources.rects[i];
      for (int32_t y = rect.y1; y <= rect.y2; ++y) {
        for (int32_t x = rect.x1; x <= rect.x2; ++x) {
          const NodeId node = grid_.cells.IdOf({x, y});
          if (!grid_.IsUsable({x, y})) continue;
          if (sources_[node] != 0 && sources.StartOf(sources_[node] - 1) <= sources.StartOf(i))
            continue;
          sources_[node] = i + 1;
          seeds.push_back({node, sources.StartOf(i)});
        }
      }
    }
    return search_.Explore(steps, seeds, [&](NodeId node, double cost) {
      const NodeId parent = search_.ParentOf(node);
      if (parent != network::kNoNode) sources_[node] = sources_[parent];
      return cost > limit ? network::Turn::kStop : network::Turn::kExpand;
    });
  }

  void Find(std::span<const Point> points, std::span<Nearest> found) const override {
    std::ranges::transform(points, found.begin(), [&](Point point) {
      return Nearest{{.weighted = LengthAt(point)}, sources_[grid_.cells.IdOf(point)] - 1};
    });
  }

  absl::StatusOr<Waypoints> Trace(Point point) const override {
    return TraceOnGlobe(grid_, search_, grid_.cells.IdOf(point));
  }

  absl::Status Fill(const Rect& window, std::span<double> lengths) const override {
    auto next = lengths.begin();
    for (int32_t y = window.y1; y <= window.y2; ++y) {
      for (int32_t x = window.x1; x <= window.x2; ++x) *next++ = LengthAt({x, y});
    }
    return absl::OkStatus();
  }

 private:
  double LengthAt(Point cell) const {
    const NodeId node = grid_.cells.IdOf(cell);
    return search_.IsSettled(node) ? search_.CostOf(node) : INFINITY;
  }

  const GlobeGrid& grid_;
  network::Search search_{"field"};
  ZeroedArray<int32_t> sources_;  // By cell: one more than its source's place, or 0.
};

class GlobeCellSearcher : public Searcher {
 public:
  GlobeCellSearcher(const GlobeGrid& grid, const Model& model) : grid_(grid), model_(model) {}

  std::unique_ptr<Search> NewSearch() const override {
    return std::make_unique<GlobeCellSearch>(grid_, model_);
  }

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                         Direction direction,
                                                         double limit) const override {
    auto distances = std::make_unique<GlobeCellDistances>(grid_);
    GR_TRY(distances->Flood({grid_, model_, direction}, sources, limit));
    return distances;
  }

  double FloodWork() const override {
    return static_cast<double>(grid_.cells.open_cells() + 1) * kWorkPerDoor / 2;
  }

  absl::Status Expect(double /*work*/, Point /*hard*/, int /*threads*/) override {
    return absl::OkStatus();  // It has no landmarks.
  }

 private:
  const GlobeGrid& grid_;
  const Model model_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Searcher>> MakeGlobeCellSearcher(const IndexData& index,
                                                                int64_t max_bytes) {
  constexpr int64_t kBytesPerCell = 28;
  if (index.bounds.area() * kBytesPerCell > max_bytes) return SearchMemoryError(max_bytes);
  GR_ASSIGN(const GlobeGrid* const grid, index.Derived<GlobeGrid>());
  return std::make_unique<GlobeCellSearcher>(*grid, index.model);
}

}  // namespace gridreach

// Inside a patch the way is open, so the lengths along its sides and its own sources, which are its
// *origins*, give the length at each of its cells.

#include "paths/flood/patch_distances.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "base/cpu.h"
#include "map/rects.h"
#include "paths/flood/chamfer.h"
#include "paths/flood/ground.h"
#include "paths/flood/origin_tree.h"
#include "paths/flood/patch_flood.h"
#include "paths/flood/way_back.h"
#include "paths/straighten.h"

namespace gridreach {
namespace {

template <typename Ground>
class PatchDistances : public Distances {
 public:
  PatchDistances(const PatchGraph& graph, const Ground& ground, const StepCosts& steps,
                 int64_t max_bytes)
      : graph_(graph),
        ground_(ground),
        steps_(steps),
        max_bytes_(max_bytes),
        flood_(graph, ground_, max_bytes) {}

  absl::Status Flood(std::span<const Rect> sources) {
    sources_.assign(sources.begin(), sources.end());
    GR_TRY(flood_.Run(sources));
    return PlantTrees();
  }

  bool was_cut_off() const { return flood_.was_cut_off(); }

  // Along a Z curve, most points are in the patch of the last, and near it in the tree.
  void Find(std::span<const Point> points, std::span<Nearest> found) const override {
    absl::InlinedVector<WideKey, 1> order(points.size());
    for (size_t i = 0; i < order.size(); ++i) order[i] = {.low = i, .high = ZKeyOf(points[i])};
    Sort(order);
    absl::StatusOr<PatchId> patch = 0;
    for (const WideKey key : order) {
      const Point point = points[key.low];
      if (!patch.ok() || !graph_.patches()[*patch].rect.Contains(point))
        patch = graph_.PatchAt(point);
      const Least<Number> least = patch.ok() ? LeastAt(*patch, point) : Least<Number>{};
      const bool is_right = least.length <= ground_.cutoff() || !was_cut_off();
      found[key.low] = least.source >= 0 && is_right
                           ? Nearest{ground_.LengthOf(least.length), least.source}
                           : Nearest{};
    }
  }

  absl::StatusOr<Waypoints> Trace(Point point) const override {
    GR_ASSIGN(const PatchId patch, graph_.PatchAt(point));
    const auto [length, source] = LeastAt(patch, point);
    if (source < 0) return InconsistentIndexError();
    WayBack<Ground> walk(graph_, ground_, flood_, {sources_[source], source});
    GR_ASSIGN(Waypoints way, walk.From({point, patch, length}));
    if (way.empty()) return TraceAlone(sources_[source], point);
    std::ranges::reverse(way);
    GR_TRY(Straighten(way, steps_.diagonals, Rounding(graph_.least_cost()),
                      [&](std::span<const Point> part) { return graph_.CostOf(part, steps_); }));
    std::ranges::reverse(way);
    return way;
  }

  absl::Status Fill(const Rect& window, std::span<double> lengths) const override {
    std::vector<PatchId> patches;
    int64_t cells = 0;
    graph_.ForEachPatch(window, [&](PatchId patch) {
      if (flood_.Find(patch) == nullptr) return true;
      patches.push_back(patch);
      cells += graph_.patches()[patch].rect.Intersection(window).area();
      return true;
    });
    if (cells < window.area()) std::ranges::fill(lengths, INFINITY);
    Pacer pacer("field", 1 << 18);
    Buffer<Number> scratch;
    for (const PatchId patch : patches) {
      const Rect part = graph_.patches()[patch].rect.Intersection(window);
      for (int64_t y = part.y1; y <= part.y2; y += kTileSide) {
        for (int64_t x = part.x1; x <= part.x2; x += kTileSide) {
          const Rect tile = Clamped(x, y, x + kTileSide - 1, y + kTileSide - 1, part);
          FillTile(patch, tile, scratch, &lengths[CellNumber(window, tile.low())], window.width());
          GR_TRY(pacer.Add(tile.area()));
        }
      }
    }
    return absl::OkStatus();
  }

 private:
  using Number = typename Ground::Number;
  using Reached = typename PatchFlood<Ground>::Reached;

  static constexpr int64_t kTileSide = 1024;

  size_t CountOrigins(const Reached& reached) const {
    return reached.sides.size() + reached.part_count;
  }
  bool HasTree(const Reached& reached) const {
    constexpr size_t kMostOriginsToScan = 48;
    return CountOrigins(reached) > kMostOriginsToScan;
  }

  template <typename Visit>
  void ForEachOrigin(const Reached& reached, const Visit& visit) const {
    for (const auto& [cells, source] : flood_.PartsIn(reached)) {
      const BasicPiece<Number> flat = {
          {cells.x1, cells.x2}, cells.x1, source, ground_.StartOf(source), 0};
      visit(Origin<Number>{flat, {cells.y1, cells.y2}, kSides[0]});
    }
    const Rect& rect = graph_.patches()[reached.patch].rect;
    for (const Side side : kSides) {
      const int32_t line = side.Line(rect);
      reached.sides.ForEachPiece(rect, side, side.Places(rect), [&](const auto& piece) {
        visit(Origin<Number>{piece, {line, line}, side});
      });
    }
  }

  absl::Status PlantTrees() {
    Pacer pacer("search", 1 << 18);
    size_t bytes = flood_.bytes();
    std::vector<Origin<Number>> origins;
    for (const Reached& reached : flood_.reached()) {
      if (!HasTree(reached)) continue;
      if (std::cmp_greater(bytes + 2 * CountOrigins(reached) * sizeof origins[0], max_bytes_))
        return SearchMemoryError(max_bytes_);
      origins.clear();
      ReserveBig(origins, CountOrigins(reached));
      ForEachOrigin(reached, [&](const Origin<Number>& origin) { origins.push_back(origin); });
      const Patch& patch = graph_.patches()[reached.patch];
      OriginTree<Number> tree(origins, patch.rect, ground_.Within(patch),
                              Rounding(graph_.least_cost()));
      bytes += tree.bytes();
      trees_.emplace(reached.patch, std::move(tree));
      GR_TRY(pacer.Add(std::ssize(origins)));
    }
    return absl::OkStatus();
  }

  Least<Number> LeastAt(PatchId patch, Point cell) const {
    Least<Number> least = {ground_.infinity()};
    const Reached* const reached = flood_.Find(patch);
    if (reached == nullptr) return least;
    if (HasTree(*reached)) {
      trees_.at(patch).Lower(least, cell);
    } else {
      const Pace<Number> pace = ground_.Within(graph_.patches()[patch]);
      ForEachOrigin(*reached, [&](const auto& origin) { least.Offer(origin, cell, pace); });
    }
    return least;
  }

  // With no other source, none can take over the way.
  absl::StatusOr<Waypoints> TraceAlone(const Rect& source, Point point) const {
    if (sources_.size() == 1) return InconsistentIndexError();
    PatchDistances alone(graph_, ground_.WithoutStarts(), steps_, max_bytes_);
    GR_TRY(alone.Flood({&source, 1}));
    return alone.Trace(point);
  }

  // Every way to a cell of the tile starts at a source there or crosses its border, and is open
  // from then on. `out` is for its first cell, and rows are `stride` apart.
  void FillTile(PatchId patch, const Rect& tile, Buffer<Number>& scratch, double* out,
                int64_t stride) const {
    const int64_t width = tile.width();
    const int64_t height = tile.height();
    scratch.resize(tile.area());
    std::ranges::fill(scratch, ground_.infinity());
    for (int32_t y = tile.y1; y <= tile.y2; ++y) {
      const int64_t step = y == tile.y1 || y == tile.y2 || width == 1 ? 1 : width - 1;
      for (int64_t x = tile.x1; x <= tile.x2; x += step) {
        const Point cell = {static_cast<int32_t>(x), y};
        scratch[CellNumber(tile, cell)] = ground_.ForArray(LeastAt(patch, cell).length);
      }
    }
    for (const SourcePart& part : flood_.PartsIn(*flood_.Find(patch))) {
      const Rect cells = part.cells.Intersection(tile);
      const Number start = ground_.ForArray(ground_.StartOf(part.source));
      for (int32_t y = cells.y1; y <= cells.y2 && !cells.empty(); ++y) {
        for (Number& length : std::span(&scratch[CellNumber(tile, {cells.x1, y})], cells.width()))
          length = std::min(length, start);
      }
    }
    const Pace<Number> pace = ground_.PaceForArray(graph_.patches()[patch]);
    const auto row = [&](int64_t y) { return &scratch[y * width]; };
    WithBestInstructions([&] {
      for (int64_t y = 1; y + 1 < height; ++y) RelaxRow<1>(row(y), row(y - 1), width, pace);
      for (int64_t y = height - 1; y >= 0; --y) {
        if (y > 0 && y + 1 < height) RelaxRow<-1>(row(y), row(y + 1), width, pace);
        ground_.WriteOut({row(y), static_cast<size_t>(width)}, out + y * stride);
      }
    });
  }

  const PatchGraph& graph_;
  const Ground ground_;
  const StepCosts steps_;
  const int64_t max_bytes_;
  std::vector<Rect> sources_;
  PatchFlood<Ground> flood_;
  absl::flat_hash_map<PatchId, OriginTree<Number>> trees_;
};

// Null if some length within the limit is too long for a Cost.
template <typename Cost>
absl::StatusOr<std::unique_ptr<const Distances>> FloodPlain(const IndexData& index,
                                                            const PatchGraph& graph,
                                                            const Sources& sources, double limit,
                                                            int64_t max_bytes) {
  const Metric<Cost> metric(index.model, sources.size());
  if (!metric.Fits(index.bounds)) return nullptr;
  const PlainGround<Cost> ground(metric, limit);
  auto distances = std::make_unique<PatchDistances<PlainGround<Cost>>>(
      graph, ground, StepCosts(index.model, Direction::kOutward), max_bytes);
  GR_TRY(distances->Flood(sources.rects));
  if (distances->was_cut_off() && !ground.is_limited()) return nullptr;
  return distances;
}

}  // namespace

absl::StatusOr<std::unique_ptr<const Distances>> FloodPatches(const IndexData& index,
                                                              const Sources& sources,
                                                              Direction direction, double limit,
                                                              int64_t max_bytes) {
  GR_ASSIGN(const PatchGraph* const graph, index.Derived<PatchGraph>());
  if (graph->patches().empty()) return InconsistentIndexError();
  if (index.legend.has_terrain() || !sources.starts.empty()) {
    const StepCosts steps(index.model, direction);
    auto distances = std::make_unique<PatchDistances<WeightedGround>>(
        *graph, WeightedGround(steps, limit, sources.starts), steps, max_bytes);
    GR_TRY(distances->Flood(sources.rects));
    return distances;
  }
  for (const auto flood : {FloodPlain<Narrow>, FloodPlain<Wide>}) {
    auto distances = flood(index, *graph, sources, limit, max_bytes);
    if (!distances.ok() || *distances != nullptr) return distances;
  }
  return OverLimit("the lengths are too long to be exact with so many sources");
}

}  // namespace gridreach

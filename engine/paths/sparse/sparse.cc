#include "paths/sparse/sparse.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "base/progress.h"
#include "map/bitmap.h"
#include "paths/sparse/flood.h"
#include "paths/sparse/lazy.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// Work is counted in cones sent. These take about as long.
constexpr int64_t kWorkOfEnds = 24;      // Joining both ends of a path to the core.
constexpr int64_t kWorkAnObstacle = 24;  // Building a core.
constexpr int64_t kFloodWorkAnEdge = 4;

// About how many cells across an obstacle is.
double MeanSide(const IndexData& index) {
  const auto count = static_cast<double>(index.solid.size());
  if (const Bitmap* bitmap = index.solid.bitmap()) {
    int64_t blocked = index.bounds.area();
    for (const uint64_t word : bitmap->words) blocked -= std::popcount(word);
    return std::sqrt(static_cast<double>(blocked) / count);
  }
  constexpr size_t kSamples = 1024;
  const std::span<const Rect> rects = index.solid.rects();
  const size_t step = rects.size() / kSamples + 1;
  auto sum = static_cast<double>(index.solid.cells().size());
  for (size_t i = 0; i < rects.size(); i += step) {
    sum += static_cast<double>((rects[i].width() + rects[i].height()) * step) / 2;
  }
  return sum / count;
}

struct Laziness {
  bool is_worth_it = false;

  // The lazy search pays if there are many obstacles, and they are small for the gaps between them.
  static absl::StatusOr<Laziness> Build(const IndexData& index) {
    constexpr size_t kLeastObstacles = 4096;
    constexpr double kMostSideOverSpacing = 0.25;
    if (index.solid.size() < kLeastObstacles) return Laziness{};
    const double spacing = std::sqrt(static_cast<double>(index.bounds.area()) /
                                     static_cast<double>(index.solid.size()));
    return Laziness{MeanSide(index) < kMostSideOverSpacing * spacing};
  }
};

class SparseSearcher : public Searcher {
 public:
  SparseSearcher(const IndexData& index, int64_t max_bytes)
      : index_(index),
        max_bytes_(max_bytes),
        is_lazy_(IsWorthBeingLazy(index)),
        manner_(is_lazy_ ? Manner::kStraightFirst : Manner::kKeepHeading) {}

  std::unique_ptr<Search> NewSearch() const override { return std::make_unique<OwnSearch>(*this); }

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(std::span<const Point> sources,
                                                         Direction /*direction*/,
                                                         double limit) const override {
    GR_ASSIGN(const MapCore* map, index_.Derived<MapCore>());
    return FloodCore(index_, map->core, sources, limit, max_bytes_);
  }

  double FloodWork() const override {
    if (is_lazy_) return static_cast<double>(index_.solid.size() * kWorkAnObstacle);
    const absl::StatusOr<const MapCore*> map = index_.Derived<MapCore>();
    return map.ok()
               ? static_cast<double>((*map)->core.edges.size() * kFloodWorkAnEdge + kWorkOfEnds)
               : INFINITY;
  }

  absl::Status Expect(double work, Point /*hard*/, int threads) override {
    constexpr size_t kLeastNodes = 96;  // With fewer, choosing a landmark costs more than it saves.
    constexpr double kLeastLandmarks = 3;
    constexpr double kMostLandmarks = 16;
    is_lazy_ = is_lazy_ && lazy_balance_ >= 0;
    const Metric<Narrow> metric(index_.model);
    // Landmarks save about half of the work.
    const double count = is_lazy_ ? 0 : std::min(work / 2 / FloodWork(), kMostLandmarks);
    if (count < kLeastLandmarks || !metric.Fits(index_.bounds)) return absl::OkStatus();
    GR_ASSIGN(const MapCore* map, index_.Derived<MapCore>());
    if (map->core.summary.nodes_in_largest < kLeastNodes) return absl::OkStatus();
    return landmarks_.Grow(map->core, metric, static_cast<size_t>(count), max_bytes_, threads);
  }

  bool KeepsItsPaths() const override { return true; }

 private:
  class OwnSearch : public Search {
   public:
    explicit OwnSearch(const SparseSearcher& searcher)
        : searcher_(searcher),
          index_(searcher.index_),
          whole_(index_.model, searcher.manner_, searcher.max_bytes_),
          lazy_(index_.bounds, index_.model, searcher.manner_, searcher.max_bytes_) {}

    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      ++calls_;
      if (searcher_.manner_ == Manner::kKeepHeading) return FindInWhole(from, to, with_waypoints);
      GR_ASSIGN(const SolidTree* solid, index_.Derived<SolidTree>());
      const auto along = [&tree = solid->tree](const Swath& swath, size_t most,
                                               std::vector<Rect>& found) {
        tree.Search([swath](const Rect& box) { return swath.Overlaps(box); },
                    [&](size_t i) {
                      found.push_back(tree.boxes()[i]);
                      return found.size() <= most;
                    });
      };
      std::optional<Way> way;
      if (searcher_.is_lazy_) {
        // The budget is about what a search of the whole map costs.
        GR_ASSIGN(way, lazy_.Find(from, to, along, static_cast<int64_t>(index_.solid.size() / 8)));
        searcher_.lazy_balance_ += way ? 1 : -1;
      }
      if (!way) {
        GR_ASSIGN(way, FindInWhole(from, to, with_waypoints));
      }
      if (with_waypoints && way->waypoints.size() > 3)
        GR_TRY(lazy_.Straighten(way->waypoints, along));
      return *std::move(way);
    }

    int64_t work() const override {
      return calls_ * kWorkOfEnds + whole_.work() + lazy_.obstacles_handled() * kWorkAnObstacle;
    }

   private:
    absl::StatusOr<Way> FindInWhole(Point from, Point to, bool with_waypoints) {
      if (map_ == nullptr) {
        GR_ASSIGN(map_, index_.Derived<MapCore>());
      }
      return whole_.Find(map_->core, from, to, with_waypoints, &searcher_.landmarks_);
    }

    const SparseSearcher& searcher_;
    const IndexData& index_;
    CoreSearch whole_;
    LazySearch lazy_;
    const MapCore* map_ = nullptr;
    int64_t calls_ = 0;
  };

  const IndexData& index_;
  const int64_t max_bytes_;
  bool is_lazy_;
  const Manner manner_;
  mutable std::atomic<int64_t> lazy_balance_ = 0;  // Lazy searches that ended, less those given up.
  Landmarks landmarks_;
};

}  // namespace

absl::StatusOr<MapCore> MapCore::Build(const IndexData& index) {
  const Stage stage("path graph");
  GR_ASSIGN(const MapRooms* rooms, index.Derived<MapRooms>());
  GR_ASSIGN(Core core, Core::Build(index.bounds, rooms->graph, index.model.diagonal));
  stage.End(core.node_count(), "nodes");
  return MapCore{std::move(core)};
}

bool IsWorthBeingLazy(const IndexData& index) { return (*index.Derived<Laziness>())->is_worth_it; }

std::unique_ptr<Searcher> MakeSparseSearcher(const IndexData& index, int64_t max_bytes) {
  return std::make_unique<SparseSearcher>(index, max_bytes);
}

}  // namespace gridreach

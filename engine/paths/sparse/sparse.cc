#include "paths/sparse/sparse.h"

#include <cmath>

#include "base/progress.h"
#include "paths/angles/globe_core.h"
#include "paths/sparse/core_search.h"
#include "paths/sparse/flood.h"
#include "paths/work.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

class SparseSearcher : public Searcher {
 public:
  SparseSearcher(const IndexData& index, Manner manner, int64_t max_bytes)
      : index_(index), manner_(manner), max_bytes_(max_bytes) {}

  std::unique_ptr<Search> NewSearch() const override { return std::make_unique<OwnSearch>(*this); }

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                         Direction /*direction*/,
                                                         double limit) const override {
    return FloodPlainMap(index_, sources, limit, max_bytes_);
  }

  double FloodWork() const override {
    const absl::StatusOr<const MapCore*> map = index_.Derived<MapCore>();
    return map.ok()
               ? static_cast<double>((*map)->core.edges.size() * kFloodWorkPerEdge + kWorkOfEnds)
               : INFINITY;
  }

  absl::Status Expect(double work, Point /*hard*/, int threads) override {
    constexpr size_t kLeastNodes = 96;  // With fewer, choosing a landmark costs more than it saves.
    const Metric<Narrow> metric(index_.model);
    const size_t count = CountLandmarks(work / FloodWork(), SIZE_MAX);
    if (count == 0 || !metric.Fits(index_.bounds)) return absl::OkStatus();
    GR_ASSIGN(const MapCore* map, index_.Derived<MapCore>());
    if (map->core.summary.nodes_in_largest < kLeastNodes) return absl::OkStatus();
    return landmarks_.Grow(map->core, metric, count, max_bytes_, threads);
  }

 private:
  class OwnSearch : public Search {
   public:
    explicit OwnSearch(const SparseSearcher& owner)
        : owner_(owner), search_(owner.index_.model, owner.manner_, owner.max_bytes_) {}

    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      ++calls_;
      if (map_ == nullptr) {
        GR_ASSIGN(map_, owner_.index_.Derived<MapCore>());
      }
      return search_.Find(map_->core, from, to, with_waypoints, &owner_.landmarks_);
    }

    int64_t work() const override { return calls_ * kWorkOfEnds + search_.work(); }

   private:
    const SparseSearcher& owner_;
    CoreSearch search_;
    const MapCore* map_ = nullptr;
    int64_t calls_ = 0;
  };

  const IndexData& index_;
  const Manner manner_;
  const int64_t max_bytes_;
  Landmarks landmarks_;
};

absl::StatusOr<Core> BuildFlatCore(const IndexData& index, Diagonal rule) {
  GR_ASSIGN(const MapRooms* rooms, index.Derived<MapRooms>());
  return Core::Build(index.bounds, rooms->graph, rule);
}

}  // namespace

absl::StatusOr<MapCore> MapCore::Build(const IndexData& index) {
  const Diagonal rule = RuleOfCore(index.model.diagonal);
  const std::optional<Globe> globe = GlobeOfCore(index);
  if (std::optional<BlockReader> saved = (*index.Derived<Saved<MapCore>>())->blocks) {
    std::optional<Core> core =
        Core::Load(*saved, globe ? BoundsOfCore(*globe) : index.bounds, rule);
    if (!core) return InconsistentIndexError();
    return MapCore{*std::move(core)};
  }
  const Stage stage("path graph");
  GR_ASSIGN(Core core, globe ? BuildGlobeCore(*globe, index.solid, index.max_rooms)
                             : BuildFlatCore(index, rule));
  stage.End(core.node_count(), "nodes");
  return MapCore{std::move(core)};
}

std::unique_ptr<Searcher> MakeSparseSearcher(const IndexData& index, Manner manner,
                                             int64_t max_bytes) {
  return std::make_unique<SparseSearcher>(index, manner, max_bytes);
}

}  // namespace gridreach

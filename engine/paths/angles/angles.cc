#include "paths/angles/angles.h"

#include <cmath>

#include "base/progress.h"
#include "map/rects.h"
#include "paths/angles/angle_flood.h"
#include "paths/angles/angle_search.h"
#include "paths/angles/globe_core.h"
#include "paths/sparse/sparse.h"
#include "paths/work.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// What all the searches of one index share.
struct MapCorners {
  std::unique_ptr<const Corners> corners;
  std::unique_ptr<GuideMaker> guides;

  static absl::StatusOr<MapCorners> Build(const IndexData& index) {
    GR_ASSIGN(const MapCore* map, index.Derived<MapCore>());
    const Stage stage("corners");
    const std::optional<Globe> globe = GlobeOfCore(index);
    GR_ASSIGN(Corners corners, Corners::Build(map->core, globe ? Geometry(*globe) : Geometry()));
    MapCorners made = {std::make_unique<Corners>(std::move(corners))};
    made.guides = std::make_unique<GuideMaker>(*made.corners);
    std::optional<BlockReader> saved = (*index.Derived<Saved<Guides>>())->blocks;
    if (saved && !made.guides->Load(*saved)) return InconsistentIndexError();
    stage.End(made.corners->size(), "corners");
    return made;
  }
};

class AngleSearcher : public Searcher {
 public:
  AngleSearcher(const IndexData& index, int64_t max_bytes) : index_(index), max_bytes_(max_bytes) {}

  std::unique_ptr<Search> NewSearch() const override { return std::make_unique<OwnSearch>(*this); }

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                         Direction /*direction*/,
                                                         double limit) const override {
    GR_ASSIGN(const MapCorners* map, index_.Derived<MapCorners>());
    return FloodCorners(*map->corners, sources, limit, max_bytes_);
  }

  double FloodWork() const override {
    const absl::StatusOr<const MapCorners*> map = index_.Derived<MapCorners>();
    return map.ok() ? (*map)->guides->LookingWork() + kWorkOfAnyBuild : INFINITY;
  }

  absl::Status Expect(double work, Point /*hard*/, int threads) override {
    GR_ASSIGN(const MapCorners* map, index_.Derived<MapCorners>());
    ++reviews_;
    return map->guides->Expect(work - std::exchange(announced_, work), max_bytes_, threads)
        .status();
  }

 private:
  class OwnSearch : public Search {
   public:
    explicit OwnSearch(const AngleSearcher& owner) : owner_(owner) {}

    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      GR_TRY(CatchUp());
      return search_.Find(*map_->corners, guides_, from, to, with_waypoints);
    }

    absl::StatusOr<std::vector<Way>> FindEach(Point from, std::span<const Point> goals,
                                              bool with_waypoints) override {
      GR_TRY(CatchUp());
      return search_.FindEach(*map_->corners, guides_, from, goals, with_waypoints);
    }

    int64_t work() const override { return search_.work(); }

   private:
    absl::Status CatchUp() {
      if (reviews_seen_ == owner_.reviews_) return absl::OkStatus();
      GR_ASSIGN(map_, owner_.index_.Derived<MapCorners>());
      guides_ = map_->guides->Get();
      reviews_seen_ = owner_.reviews_;
      return absl::OkStatus();
    }

    const AngleSearcher& owner_;
    const MapCorners* map_ = nullptr;
    Guides guides_;
    int64_t reviews_seen_ = -1;
    AngleSearch search_;
  };

  const IndexData& index_;
  const int64_t max_bytes_;
  double announced_ = 0;
  int64_t reviews_ = 0;
};

}  // namespace

std::unique_ptr<Searcher> MakeAngleSearcher(const IndexData& index, int64_t max_bytes) {
  return std::make_unique<AngleSearcher>(index, max_bytes);
}

absl::Status SaveGuides(const IndexData& index, BlockWriter& blocks) {
  constexpr double kWorkWorthSaving = 1e9;  // About a quarter of a minute.
  GR_ASSIGN(const MapCorners* map, index.Derived<MapCorners>());
  double work = std::max(kWorkWorthSaving, 2 * map->guides->LookingWork());
  for (bool made = true; made; work = 0) {
    GR_ASSIGN(made, map->guides->Expect(work, kDefaultMaxSearchMemory, index.threads));
  }
  map->guides->Save(blocks);
  return absl::OkStatus();
}

}  // namespace gridreach

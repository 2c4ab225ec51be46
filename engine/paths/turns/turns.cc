#include "paths/turns/turns.h"

#include <utility>

#include "base/progress.h"
#include "paths/turns/beam_search.h"
#include "paths/turns/ground.h"

namespace gridreach {
namespace {

// A type of its own, since an index keeps other patches for other searches.
struct WholeGround {
  PatchGraph graph;
};

absl::StatusOr<const WholeGround*> WholeGroundOf(const IndexData& index, int64_t max_bytes) {
  return index.cache.Get<WholeGround>([&]() -> absl::StatusOr<WholeGround> {
    const Stage stage("patches");
    GR_ASSIGN(PatchGraph graph, BuildGround(index.bounds, index.legend, index.solid.AsRects(),
                                            index.max_rooms, max_bytes));
    stage.End(graph.patches().size(), "patches");
    return WholeGround{std::move(graph)};
  });
}

class TurnSearch : public Search {
 public:
  TurnSearch(const MapView& map, const Turns& turns, int64_t max_bytes)
      : map_(map), max_bytes_(max_bytes), beams_(map.model(), turns, max_bytes) {}

  absl::StatusOr<Way> Find(Point from, Point to, bool /*with_waypoints*/) override {
    if (ground_ == nullptr) {
      GR_ASSIGN(const Index index, map_.Whole());  // The view keeps it.
      GR_ASSIGN(ground_, WholeGroundOf(IndexData::Of(index), max_bytes_));
    }
    GR_ASSIGN(Way way, beams_.Find(ground_->graph, map_.legend().has_terrain(), {from, to}));
    if (way.waypoints.empty()) return InconsistentIndexError();
    return way;
  }

  int64_t work() const override { return beams_.work(); }

 private:
  const MapView& map_;
  const int64_t max_bytes_;
  const WholeGround* ground_ = nullptr;
  BeamSearch beams_;
};

}  // namespace

std::unique_ptr<Search> NewTurnSearch(const MapView& map, const Turns& turns, int64_t max_bytes) {
  return std::make_unique<TurnSearch>(map, turns, max_bytes);
}

}  // namespace gridreach

#include "paths/sparse/sparse.h"

#include <algorithm>
#include <numeric>

#include "base/progress.h"
#include "paths/sparse/trace.h"

namespace gridreach {
namespace {

// The lazy search takes in the obstacles this close to each trial path.
constexpr int32_t kCorridor = 16;

// With width + height below this, no sum in a narrow search can overflow.
constexpr int64_t kNarrowSpan = int64_t{1} << 29;

// The lazy search pays only if a corridor across the map holds a small share of many obstacles.
bool IsWorthBeingLazy(const IndexData& index) {
  return index.solid.size() >= 4096 &&
         std::min(index.bounds.width(), index.bounds.height()) >= int64_t{256} * kCorridor;
}

template <typename Cost>
absl::StatusOr<std::optional<SparsePath>> RunSearch(
    Wavefront<Cost>& search, const RowGraph& graph, const Place& start, const Place& goal,
    bool with_waypoints, const std::optional<typename Wavefront<Cost>::Guide>& guide) {
  GR_ASSIGN(const auto arrival, search.Search(graph, start, goal, guide));
  if (!arrival) return std::nullopt;
  SparsePath path = {.length = search.metric().Decode(arrival->length)};
  if (with_waypoints) {
    GR_ASSIGN(path.waypoints, Trace(search, graph, start, goal, *arrival));
    std::ranges::reverse(path.waypoints);
  }
  return path;
}

SparsePath OverOpenGround(Point from, Point to, const Metric<Wide>& metric) {
  SparsePath path = {metric.Decode(metric.Distance(from, to)), {to}};
  AddOpenWay(path.waypoints, from, metric.diagonals);  // Backward, as Trace would.
  std::ranges::reverse(path.waypoints);
  return path;
}

}  // namespace

absl::StatusOr<MapRows> MapRows::Build(const IndexData& index) {
  const Stage stage("path graph");
  GR_ASSIGN(const RoomGraph rooms,
            Compress(index.bounds, index.solid.AsRects(), index.model.diagonal, index.max_rooms));
  std::vector<uint32_t> labels(rooms.rooms.size());
  std::iota(labels.begin(), labels.end(), 1);
  RowGraph graph(rooms);
  GR_TRY(Checkpoint("path graph", 0));
  MapRows rows = {std::move(graph), Locator::Build(index.bounds, rooms.rooms, labels)};
  stage.End(rooms.rooms.size(), "rooms");
  return rows;
}

absl::StatusOr<Place> MapRows::PlaceOf(Point point) const {
  const uint32_t label = locator.Find(point);
  if (label == 0) return InconsistentIndexError();
  return graph.PlaceOf(point, label - 1);
}

SparseSearch::SparseSearch(const IndexData& index, int64_t max_bytes)
    : index_(index),
      fits_narrow_(index.bounds.width() + index.bounds.height() < kNarrowSpan ||
                   Metric<Narrow>::IsWhole(index.model)),
      lazy_(IsWorthBeingLazy(index)),
      narrow_(index.model, max_bytes),
      wide_(index.model, max_bytes) {}

absl::StatusOr<SparsePath> SparseSearch::Find(Point from, Point to, bool with_waypoints,
                                              const Landmarks* landmarks) {
  if (lazy_ && landmarks == nullptr) {
    GR_ASSIGN(std::optional<SparsePath> path, FindLazily(from, to));
    if (path) return *std::move(path);
  }
  if (rows_ == nullptr) {
    GR_ASSIGN(rows_, index_.Derived<MapRows>());
  }
  GR_ASSIGN(const Place start, rows_->PlaceOf(from));
  GR_ASSIGN(const Place goal, rows_->PlaceOf(to));
  const int64_t before = narrow_.expansions();
  absl::StatusOr<SparsePath> path = FindOn(rows_->graph, start, goal, with_waypoints, landmarks);
  whole_map_work_ += narrow_.expansions() - before;
  return path;
}

// Searches among only some of the obstacles. If the path that it finds is clear of all the others
// too, none can be shorter. If not, it takes in those along that path and tries again. Gives up
// once it has spent about what a search of the whole map would.
absl::StatusOr<std::optional<SparsePath>> SparseSearch::FindLazily(Point from, Point to) {
  GR_ASSIGN(const ObstacleTree* tree, index_.Derived<ObstacleTree>());
  SparsePath path = OverOpenGround(from, to, wide_.metric());
  const int64_t direct = path.length.ones + path.length.roots + 1;
  std::vector<uint32_t> known;
  for (size_t spent = 0; !tree->IsClear(path.waypoints);) {
    // The longer the detour, the more of the map the whole search would flood.
    const int64_t detour = (path.length.ones + path.length.roots) / direct;
    const size_t budget = index_.solid.size() * std::clamp<int64_t>(detour, 1, 8) / 16;
    for (size_t i = 1; i < path.waypoints.size() && known.size() <= 4 * budget; ++i) {
      tree->FindNear({path.waypoints[i - 1], path.waypoints[i]}, kCorridor, known);
    }
    std::ranges::sort(known);
    known.erase(std::unique(known.begin(), known.end()), known.end());
    spent += known.size();
    if (spent > budget) return std::nullopt;

    std::vector<Rect> obstacles(known.size());
    std::ranges::transform(known, obstacles.begin(), [&](uint32_t i) { return tree->obstacle(i); });
    // Some obstacles can make more rooms than all of them do, when the others hide crossings.
    const absl::StatusOr<RoomGraph> rooms = Compress(
        index_.bounds, std::move(obstacles), index_.model.diagonal, 16 * std::ssize(known) + 16);
    if (absl::IsResourceExhausted(rooms.status())) return std::nullopt;
    GR_TRY(rooms.status());
    const RowGraph graph(*rooms);
    const auto room_of = [&](Point point) -> size_t {
      const auto holds = [&](const Rect& room) { return room.Contains(point); };
      return std::ranges::find_if(rooms->rooms, holds) - rooms->rooms.begin();
    };
    const size_t start = room_of(from);
    const size_t goal = room_of(to);
    if (std::max(start, goal) == rooms->rooms.size()) return InconsistentIndexError();
    GR_ASSIGN(path, FindOn(graph, graph.PlaceOf(from, start), graph.PlaceOf(to, goal),
                           /*with_waypoints=*/true, nullptr));
  }
  return path;
}

// Narrow costs are faster. Wide ones take over for a path too long for those to be exact.
absl::StatusOr<SparsePath> SparseSearch::FindOn(const RowGraph& graph, Place start, Place goal,
                                                bool with_waypoints, const Landmarks* landmarks) {
  if (start.top == goal.top) return OverOpenGround(start.point, goal.point, wide_.metric());
  Landmarks::Steering steering;
  if (landmarks != nullptr) steering = landmarks->Choose(graph, start, goal, narrow_.metric());
  if (steering.backward) std::swap(start, goal);

  std::optional<SparsePath> path;
  if (fits_narrow_) {
    GR_ASSIGN(path, RunSearch(narrow_, graph, start, goal, with_waypoints, steering.guide));
  }
  if (!path) {
    GR_ASSIGN(path, RunSearch(wide_, graph, start, goal, with_waypoints, {}));
  }
  if (!path) return InconsistentIndexError();
  if (steering.backward) std::ranges::reverse(path->waypoints);
  return *std::move(path);
}

namespace {

class SparseSearcher : public Searcher {
  class Own : public Search {
   public:
    Own(const IndexData& index, Method method, int64_t max_bytes)
        : index_(index), method_(method), search_(index, max_bytes) {}
    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      GR_ASSIGN(SparsePath found, search_.Find(from, to, with_waypoints, nullptr));
      Way way = {found.length, std::move(found.waypoints)};
      if (with_waypoints && way.waypoints.size() > 3 && !index_.legend.has_terrain()) {
        GR_ASSIGN(const ObstacleTree* tree, index_.Derived<ObstacleTree>());
        GR_TRY(tree->Straighten(way.waypoints));
      }
      return way;
    }
    int64_t work() const override { return 0; }

   private:
    const IndexData& index_;
    const Method method_;
    SparseSearch search_;
  };

 public:
  SparseSearcher(const IndexData& index, Method method, int64_t max_bytes)
      : index_(index), method_(method), max_bytes_(max_bytes) {}
  std::unique_ptr<Search> NewSearch() const override {
    return std::make_unique<Own>(index_, method_, max_bytes_);
  }
  absl::StatusOr<std::unique_ptr<const Distances>> Flood(std::span<const Point>, Direction,
                                                         double) const override {
    return absl::UnimplementedError("this method has no fields");
  }
  double FloodWork() const override { return INFINITY; }
  absl::Status Expect(double, Point, int) override { return absl::OkStatus(); }

 private:
  const IndexData& index_;
  const Method method_;
  const int64_t max_bytes_;
};

}  // namespace

std::unique_ptr<Searcher> MakeSparseSearcher(const IndexData& index, int64_t max_bytes) {
  return std::make_unique<SparseSearcher>(index, Method::kSparse, max_bytes);
}

}  // namespace gridreach

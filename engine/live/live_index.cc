#include <optional>
#include <utility>

#include "base/parallel.h"
#include "base/progress.h"
#include "compress/compress.h"
#include "gridreach/live.h"
#include "live/nearby_search.h"
#include "live/tree.h"
#include "live/wire.h"
#include "map/checks.h"
#include "map/mover.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// The cells of `window` where the mover does not fit, as disjoint rectangles.
absl::StatusOr<std::vector<Rect>> SolidIn(const Rect& window, std::span<const Rect> obstacles,
                                          const Mover& mover, int64_t max_rooms) {
  GR_ASSIGN(std::vector<Rect> grown, mover.Grow(obstacles, window));
  return Union(window, std::move(grown), max_rooms);
}

}  // namespace

// The map itself and, for a mover with a size, a second tree of where it does not fit.
class LiveIndex::World {
 public:
  // What an edit replaced.
  struct Undo {
    Rect window;
    std::vector<Rect> obstacles;
    std::vector<Rect> solid;
  };

  World(const Map& map, const Model& model, int64_t max_rooms, std::vector<Rect> obstacles,
        std::vector<Rect> solid)
      : bounds(map.bounds()),
        model(model),
        legend(map.legend()),
        max_rooms(max_rooms),
        mover(bounds, model),
        map(bounds, model.diagonal, std::move(obstacles)),
        nearby(bounds, model) {
    if (!mover.is_point()) grown.emplace(bounds, model.diagonal, std::move(solid));
    NoteChange();
  }

  const LiveTree& solid() const { return grown ? *grown : map; }

  absl::StatusOr<Undo> Edit(const Rect& rect, bool block) {
    const Rect window = Rect::OfCorners(rect.low(), rect.high()).Intersection(bounds);
    if (window.empty()) {
      return Invalid("the cells ", ToString(rect), " are outside the map, whose cells are ",
                     ToString(bounds));
    }
    const int64_t rooms_before = solid().room_count();
    Undo undo = {.window = window, .obstacles = map.ObstaclesIn(window)};
    map.Replace(window, {&window, block ? size_t{1} : 0});
    if (grown) {
      const Rect affected = mover.AffectedBy(window);
      const absl::StatusOr<std::vector<Rect>> solid =
          SolidIn(affected, map.ObstaclesIn(mover.Affecting(affected)), mover, max_rooms);
      if (!solid.ok()) {
        map.Replace(window, undo.obstacles);
        return solid.status();
      }
      undo.solid = grown->ObstaclesIn(affected);
      grown->Replace(affected, *solid);
    }
    if (solid().room_count() > std::max(max_rooms, rooms_before)) {
      Revert(undo);
      return RoomLimitError(max_rooms);
    }
    return undo;
  }

  void Revert(const Undo& undo) {
    map.Replace(undo.window, undo.obstacles);
    if (grown) grown->Replace(mover.AffectedBy(undo.window), undo.solid);
  }

  absl::Status Commit(std::span<const Rect> rects, bool block) {
    std::vector<Undo> undos;
    for (const Rect& rect : rects) {
      absl::Status status = undos.size() % 1024 == 1023
                                ? Checkpoint("edits", std::ssize(undos), std::ssize(rects))
                                : absl::OkStatus();
      absl::StatusOr<Undo> undo = status.ok() ? Edit(rect, block) : status;
      if (!undo.ok()) {
        for (; !undos.empty(); undos.pop_back()) Revert(undos.back());
        return undo.status();
      }
      undos.push_back(*std::move(undo));
    }
    NoteChange();
    return absl::OkStatus();
  }

  void NoteChange() {
    snapshot.reset();
    finder.reset();
    nearby.Renew(solid(), legend);
  }

  const Rect bounds;
  const Model model;
  Legend legend;
  const int64_t max_rooms;
  const Mover mover;
  LiveTree map;
  std::optional<LiveTree> grown;
  NearbySearch nearby;
  std::optional<Index> snapshot;
  std::optional<std::pair<PathOptions, PathFinder>> finder;  // On the snapshot.
};

absl::StatusOr<LiveIndex> LiveIndex::Build(const Map& map, const Model& model, int64_t max_rooms) {
  GR_TRY(map.Check());
  GR_TRY(CheckModel(model));
  const Stage stage("live tree");
  // Merging first keeps obstacles that hide each other from being cut up and stored many times.
  GR_ASSIGN(std::vector<Rect> obstacles,
            Union(map.bounds(), Obstacles::Of(map).AsRects(), max_rooms));
  std::vector<Rect> solid;
  if (const Mover mover(map.bounds(), model); !mover.is_point()) {
    GR_ASSIGN(solid, SolidIn(map.bounds(), obstacles, mover, max_rooms));
  }
  LiveIndex live(
      std::make_unique<World>(map, model, max_rooms, std::move(obstacles), std::move(solid)));
  stage.End(live.world_->solid().room_count(), "rooms");
  return live;
}

LiveIndex::LiveIndex(std::unique_ptr<World> world) : world_(std::move(world)) {}
LiveIndex::LiveIndex(LiveIndex&&) noexcept = default;
LiveIndex& LiveIndex::operator=(LiveIndex&&) noexcept = default;
LiveIndex::~LiveIndex() = default;

absl::Status LiveIndex::Block(const Rect& rect) { return BlockAll({&rect, 1}); }

absl::Status LiveIndex::Clear(const Rect& rect) { return ClearAll({&rect, 1}); }

absl::Status LiveIndex::BlockAll(std::span<const Rect> rects) {
  return world_->Commit(rects, /*block=*/true);
}

absl::Status LiveIndex::ClearAll(std::span<const Rect> rects) {
  return world_->Commit(rects, /*block=*/false);
}

absl::Status LiveIndex::BlockPath(std::span<const Point> waypoints, int32_t spacing) {
  GR_ASSIGN(const std::vector<Rect> wire,
            WireAlong(waypoints, spacing, bounds(), model().diagonal));
  return BlockAll(wire);
}

absl::Status LiveIndex::AddZones(std::span<const Zone> zones) {
  GR_TRY(world_->legend.AddZones(bounds(), zones));
  world_->NoteChange();
  return absl::OkStatus();
}

absl::Status LiveIndex::Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                              int threads) const {
  if (queries.size() != outcomes.size()) return Invalid("each query needs a place for its outcome");
  return ParallelFor("reach", queries.size(), 1024, threads, [&](Slice slice) {
    for (size_t i = slice.begin; i < slice.end; ++i)
      outcomes[i] = Reach(queries[i].from, queries[i].to);
    return absl::OkStatus();
  });
}

absl::StatusOr<Path> LiveIndex::FindPath(Point from, Point to, const PathOptions& options) {
  World& world = *world_;
  GR_ASSIGN(std::optional<Path> path,
            world.nearby.FindPath(world.solid(), legend(), from, to, options));
  if (path) return *std::move(path);
  if (!world.finder || world.finder->first != options) {
    GR_ASSIGN(const Index index, Snapshot());
    world.finder.emplace(options, PathFinder(index, options));
  }
  return world.finder->second.Find(from, to);
}

absl::StatusOr<Field> LiveIndex::BuildField(std::span<const Point> sources,
                                            const FieldOptions& options) {
  GR_ASSIGN(const std::optional<Field> field,
            world_->nearby.BuildField(world_->solid(), legend(), sources, options));
  if (field) return *field;
  GR_ASSIGN(const Index index, Snapshot());
  return Field::Build(index, sources, options);
}

Outcome LiveIndex::Reach(Point from, Point to) const { return world_->solid().Reach(from, to); }

absl::StatusOr<bool> LiveIndex::WouldCut(const Rect& rect, Point from, Point to) {
  const Outcome before = Reach(from, to);
  GR_ASSIGN(const World::Undo undo, world_->Edit(rect, /*block=*/true));
  const Outcome after = Reach(from, to);
  world_->Revert(undo);
  return before == Outcome::kReachable && after != Outcome::kReachable;
}

absl::StatusOr<Index> LiveIndex::Snapshot() {
  if (world_->snapshot) return *world_->snapshot;
  // Mends what the tree has cut up, so that the result depends only on which cells are blocked.
  GR_ASSIGN(const std::vector<Rect> obstacles,
            Union(bounds(), world_->map.ObstaclesIn(bounds()), world_->max_rooms));
  GR_TRY(CheckObstacleCount(std::ssize(obstacles)));
  GR_ASSIGN(
      const Index index,
      BuildIndex({bounds(), model(), legend(), Obstacles::OfSorted(obstacles)}, world_->max_rooms));
  world_->snapshot = index;
  return index;
}

const Rect& LiveIndex::bounds() const { return world_->bounds; }
const Model& LiveIndex::model() const { return world_->model; }
const Legend& LiveIndex::legend() const { return world_->legend; }

int64_t LiveIndex::Bytes() const {
  return static_cast<int64_t>(world_->map.Bytes() + (world_->grown ? world_->grown->Bytes() : 0));
}

}  // namespace gridreach

#include <new>
#include <optional>
#include <utility>

#include "base/parallel.h"
#include "gridreach/live.h"
#include "live/rebuild.h"
#include "live/trees.h"
#include "live/wire.h"
#include "map/checks.h"
#include "map/terrain.h"
#include "paths/planner.h"
#include "paths/view/sight.h"
#include "paths/work.h"

namespace gridreach {

// The map between two edits, in one form or both. The missing one is made when it is needed.
struct Revision {
  std::optional<LiveTrees> trees;
  SharedView view;  // Without trees, it is that of an Index.
  size_t zone_count = 0;

  const Model& model() const { return trees ? trees->model() : view->model(); }
};

namespace {

size_t ZoneCount(const Legend& legend) { return legend.zones ? legend.zones->size() : 0; }

std::shared_ptr<Revision> RevisionOf(const Index& index) {
  return std::make_shared<Revision>(
      Revision{std::nullopt, ViewOf(index), ZoneCount(index.legend())});
}

// Running out of memory is an error like any other, since no edit touches the map until it is
// whole.
template <typename Work>
auto OrOutOfMemory(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return OverLimit("out of memory");
  }
}

}  // namespace

class LiveIndex::World {
 public:
  World(const LiveSettings& settings, Legend legend, std::shared_ptr<Revision> now)
      : settings(settings), legend(std::move(legend)), now(std::move(now)) {}

  const SharedView& View() {
    if (now->view == nullptr) now->view = now->trees->View(legend);
    return now->view;
  }

  absl::StatusOr<const LiveTrees*> Trees() {
    if (!now->trees) {
      GR_ASSIGN(const Index index, now->view->Whole());
      GR_ASSIGN(now->trees, LiveTrees::Of(settings, IndexData::Of(index).obstacles, legend));
    }
    return &*now->trees;
  }

  absl::StatusOr<std::vector<Rect>> Inside(std::span<const Rect> rects) const {
    std::vector<Rect> inside(rects.size());
    for (size_t i = 0; i < rects.size(); ++i) {
      inside[i] = Rect::OfCorners(rects[i].low(), rects[i].high()).Intersection(settings.bounds);
      if (!inside[i].empty()) continue;
      return Invalid("the cells ", ToString(rects[i]), " are outside the map, whose cells are ",
                     ToString(settings.bounds));
    }
    return inside;
  }

  absl::Status Edit(std::span<const Rect> given, bool block) {
    GR_ASSIGN(const std::vector<Rect> rects, Inside(given));
    if (rects.empty()) return absl::OkStatus();
    if (ShouldRebuild(rects.size())) {
      GR_ASSIGN(const Index index, View()->Whole());
      GR_ASSIGN(const Index next, (block ? RebuildBlocked : RebuildCleared)(index, rects));
      MoveTo(RevisionOf(next));
      return absl::OkStatus();
    }
    GR_ASSIGN(const LiveTrees* const trees, Trees());
    GR_ASSIGN(LiveTrees next, block ? trees->Blocked(rects) : trees->Cleared(rects));
    MoveTo(std::make_shared<Revision>(Revision{std::move(next), nullptr, now->zone_count}));
    return absl::OkStatus();
  }

  absl::Status AddZones(std::span<const Zone> given) {
    GR_ASSIGN(const std::vector<Zone> zones, ZonesToLay(legend, settings.bounds, given));
    if (zones.empty()) return absl::OkStatus();
    if (ShouldRebuild(zones.size())) {
      Legend with_zones = legend;
      AppendZones(with_zones, zones);
      GR_ASSIGN(const Index index, View()->Whole());
      GR_ASSIGN(const Index next, RebuildFor(index, settings.model, with_zones));
      MoveTo(RevisionOf(next));
      legend = std::move(with_zones);
      return absl::OkStatus();
    }
    GR_ASSIGN(const LiveTrees* const trees, Trees());
    GR_ASSIGN(LiveTrees zoned, trees->Zoned(zones));
    auto next = std::make_shared<Revision>(
        Revision{std::move(zoned), nullptr, now->zone_count + zones.size()});
    ForgetView();
    AppendZones(legend, zones);
    MoveTo(std::move(next));
    return absl::OkStatus();
  }

  absl::Status SetModel(const Model& model) {
    if (model == settings.model) return absl::OkStatus();
    GR_ASSIGN(std::shared_ptr<Revision> next, Remodelled(*View(), model));
    MoveTo(std::move(next));
    settings.model = model;
    debt_ = INT64_MAX;
    return absl::OkStatus();
  }

  // Zones are only ever added, so those of a mark are the first of the present ones.
  absl::Status Undo() {
    if (marks.empty()) return Invalid("there is no mark to go back to");
    std::shared_ptr<Revision> marked = marks.back();
    if (marked->model() != settings.model) {
      Legend earlier = legend;
      KeepFirstZones(earlier, marked->zone_count);
      const SharedView view = marked->view ? marked->view : marked->trees->View(earlier);
      GR_ASSIGN(marked, Remodelled(*view, settings.model));
    }
    if (marked != now) {
      ForgetView();
      KeepFirstZones(legend, marked->zone_count);
      MoveTo(std::move(marked));
    }
    marks.pop_back();
    return absl::OkStatus();
  }

  LiveSettings settings;
  Legend legend;
  std::shared_ptr<Revision> now;
  std::vector<std::shared_ptr<Revision>> marks;
  std::optional<Finder> finder;  // On the present version.
  int64_t changes = 0;

 private:
  static absl::StatusOr<std::shared_ptr<Revision>> Remodelled(const MapView& view,
                                                              const Model& model) {
    GR_ASSIGN(const Index index, view.Whole());
    GR_ASSIGN(const Index next, RebuildFor(index, model, index.legend()));
    return RevisionOf(next);
  }

  // A big edit builds a new index, and leaves no trees. Small edits then do likewise, until what
  // that has cost would have paid for new trees. The trees know only the plane.
  bool ShouldRebuild(size_t count) {
    if (legend.is_globe()) return true;
    constexpr size_t kLeastBigEdit = 64;
    constexpr int64_t kRebuildsPerTree = 8;
    const int64_t obstacles =
        now->trees ? now->trees->obstacle_count() : now->view->census().obstacles;
    const double rows = 1 + settings.model.radius;  // That each grows into, about.
    if (count >= kLeastBigEdit && static_cast<double>(count * kWorkPerEdit) * rows >
                                      static_cast<double>(obstacles * kRebuildWorkPerObstacle)) {
      debt_ = 0;
      return true;
    }
    return !now->trees && debt_ < kRebuildsPerTree && ++debt_ < kRebuildsPerTree;
  }

  // A view shares the list of zones, which would have to be copied to change; and one that a mark
  // kept could hold a whole index.
  void ForgetView() {
    finder.reset();
    if (now->trees) now->view = nullptr;
  }

  // It cannot fail.
  void MoveTo(std::shared_ptr<Revision> next) {
    finder.reset();
    if (next->trees) ForgetView();
    now = std::move(next);
    ++changes;
  }

  int64_t debt_ = INT64_MAX;  // Small edits that were made by rebuilding, since the last big one.
};

absl::StatusOr<LiveIndex> LiveIndex::Build(const Map& map, const Model& model, int64_t max_rooms) {
  if (map.legend().is_globe()) {
    GR_ASSIGN(const Index index, Index::Build(map, model, max_rooms));
    return LiveIndex(index);
  }
  GR_TRY(map.Check());
  GR_TRY(CheckModel(model));
  const LiveSettings settings = {map.bounds(), model, max_rooms};
  GR_ASSIGN(LiveTrees trees, LiveTrees::Of(settings, Obstacles::Of(map), map.legend()));
  auto first = std::make_shared<Revision>(Revision{std::move(trees), {}, ZoneCount(map.legend())});
  return LiveIndex(std::make_unique<World>(settings, map.legend(), std::move(first)));
}

LiveIndex::LiveIndex(const Index& index) {
  const IndexData& data = IndexData::Of(index);
  world_ =
      std::make_unique<World>(LiveSettings{data.bounds, data.model, data.max_rooms, data.threads},
                              data.legend, RevisionOf(index));
}

LiveIndex::LiveIndex(std::unique_ptr<World> world) : world_(std::move(world)) {}
LiveIndex::LiveIndex(LiveIndex&&) noexcept = default;
LiveIndex& LiveIndex::operator=(LiveIndex&&) noexcept = default;
LiveIndex::~LiveIndex() = default;

absl::Status LiveIndex::Block(const Rect& rect) { return BlockAll({&rect, 1}); }

absl::Status LiveIndex::Clear(const Rect& rect) { return ClearAll({&rect, 1}); }

absl::Status LiveIndex::BlockAll(std::span<const Rect> rects) {
  return OrOutOfMemory([&] { return world_->Edit(rects, /*block=*/true); });
}

absl::Status LiveIndex::ClearAll(std::span<const Rect> rects) {
  return OrOutOfMemory([&] { return world_->Edit(rects, /*block=*/false); });
}

absl::Status LiveIndex::BlockPath(std::span<const Point> waypoints, int32_t spacing) {
  if (legend().is_globe()) return Invalid("a wire cannot be laid on the globe; block its cells");
  GR_ASSIGN(const std::vector<Rect> wire, OrOutOfMemory([&] {
              return WireAlong(waypoints, spacing, bounds(), model().diagonal);
            }));
  return BlockAll(wire);
}

absl::Status LiveIndex::AddZones(std::span<const Zone> zones) {
  return OrOutOfMemory([&] { return world_->AddZones(zones); });
}

absl::Status LiveIndex::SetModel(const Model& model) {
  return OrOutOfMemory([&] { return world_->SetModel(model); });
}

absl::Status LiveIndex::Mark() {
  return OrOutOfMemory([&] {
    world_->marks.push_back(world_->now);
    return absl::OkStatus();
  });
}

absl::Status LiveIndex::Undo() {
  return OrOutOfMemory([&] { return world_->Undo(); });
}

Outcome LiveIndex::Reach(Point from, Point to) const {
  const Revision& now = *world_->now;
  return now.view != nullptr ? now.view->Reach(from, to) : now.trees->Reach(from, to);
}

absl::Status LiveIndex::Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                              int threads) const {
  if (const SharedView& view = world_->now->view; view != nullptr && view->census().is_indexed) {
    return view->Whole()->Reach(queries, outcomes, threads);
  }
  if (queries.size() != outcomes.size()) return Invalid("each query needs a place for its outcome");
  return ParallelFor("reach", queries.size(), 1024, threads, [&](Slice slice) {
    for (size_t i = slice.begin; i < slice.end; ++i)
      outcomes[i] = Reach(queries[i].from, queries[i].to);
    return absl::OkStatus();
  });
}

Outcome LiveIndex::Visible(Point from, Point to) { return SightBetween(*world_->View(), from, to); }

absl::StatusOr<Path> LiveIndex::FindPath(Point from, Point to, const PathOptions& options) {
  return FindBetween({&from, 1}, {&to, 1}, options);
}

absl::StatusOr<Path> LiveIndex::FindBetween(std::span<const Point> starts,
                                            std::span<const Point> goals,
                                            const PathOptions& options) {
  return OrOutOfMemory([&] {
    std::optional<Finder>& finder = world_->finder;
    if (!finder || finder->options() != options) finder.emplace(world_->View(), options);
    return finder->Find(starts, goals);
  });
}

PathBatch LiveIndex::NewBatch(const PathOptions& options, int threads) {
  return {world_->View(), options, threads};
}

Snapper LiveIndex::NewSnapper(double distance, int threads) {
  return {world_->View(), distance, threads};
}

absl::StatusOr<Field> LiveIndex::BuildField(std::span<const Point> sources,
                                            const FieldOptions& options) {
  return OrOutOfMemory(
      [&] { return gridreach::BuildField(world_->View(), RectsOfCells(sources), options); });
}

absl::StatusOr<Field> LiveIndex::BuildFieldFromRects(std::span<const Rect> sources,
                                                     const FieldOptions& options) {
  return OrOutOfMemory([&] {
    return gridreach::BuildField(world_->View(), {sources.begin(), sources.end()}, options);
  });
}

absl::StatusOr<bool> LiveIndex::WouldCut(const Rect& rect, Point from, Point to) {
  return OrOutOfMemory([&]() -> absl::StatusOr<bool> {
    GR_ASSIGN(const std::vector<Rect> inside, world_->Inside({&rect, 1}));
    if (Reach(from, to) != Outcome::kReachable) return false;
    if (legend().is_globe()) {
      GR_ASSIGN(const Index index, world_->View()->Whole());
      GR_ASSIGN(const Index blocked, RebuildBlocked(index, inside));
      return blocked.Reach(from, to) != Outcome::kReachable;
    }
    GR_ASSIGN(const LiveTrees* const trees, world_->Trees());
    GR_ASSIGN(const LiveTrees blocked, trees->Blocked(inside));
    return blocked.Reach(from, to) != Outcome::kReachable;
  });
}

absl::StatusOr<Index> LiveIndex::Snapshot() {
  return OrOutOfMemory([&] { return world_->View()->Whole(); });
}

const Rect& LiveIndex::bounds() const { return world_->settings.bounds; }
const Model& LiveIndex::model() const { return world_->settings.model; }
const Legend& LiveIndex::legend() const { return world_->legend; }
int64_t LiveIndex::version() const { return world_->changes; }
int64_t LiveIndex::mark_count() const { return std::ssize(world_->marks); }

int64_t LiveIndex::Bytes() const {
  const std::optional<LiveTrees>& trees = world_->now->trees;
  return trees ? static_cast<int64_t>(trees->Bytes()) : 0;
}

}  // namespace gridreach

#include <new>
#include <optional>
#include <utility>

#include "base/parallel.h"
#include "gridreach/live.h"
#include "live/chunk.h"
#include "live/wire.h"
#include "live/world.h"
#include "map/checks.h"
#include "map/links.h"
#include "paths/links/linked_view.h"
#include "paths/view/sight.h"

namespace gridreach {
namespace {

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

absl::StatusOr<LiveIndex> LiveIndex::Build(const Map& map, const Model& model, int64_t max_rooms) {
  // Index::Build checks the ends of links, and settles which obstacles are the map's own.
  if (const Legend& legend = map.legend(); legend.is_globe() || legend.links || legend.groups) {
    GR_ASSIGN(const Index index, Index::Build(map, model, max_rooms));
    return LiveIndex(index);
  }
  GR_TRY(map.Check());
  GR_TRY(CheckModel(model));
  const LiveSettings settings = {map.bounds(), model, max_rooms};
  GR_ASSIGN(LiveTrees trees, LiveTrees::Of(settings, Obstacles::Of(map), map.legend()));
  return LiveIndex(std::make_unique<World>(settings, map.legend(), std::move(trees)));
}

LiveIndex::LiveIndex(const Index& index) : world_(std::make_unique<World>(index)) {}
LiveIndex::LiveIndex(std::unique_ptr<World> world) : world_(std::move(world)) {}
LiveIndex::LiveIndex(LiveIndex&&) noexcept = default;
LiveIndex& LiveIndex::operator=(LiveIndex&&) noexcept = default;
LiveIndex::~LiveIndex() = default;

absl::Status LiveIndex::Block(const Rect& rect, absl::string_view group) {
  return BlockAll({&rect, 1}, group);
}

absl::Status LiveIndex::Clear(const Rect& rect, absl::string_view group) {
  return ClearAll({&rect, 1}, group);
}

absl::Status LiveIndex::BlockAll(std::span<const Rect> rects, absl::string_view group) {
  return OrOutOfMemory([&]() -> absl::Status {
    GR_ASSIGN(std::vector<Rect> inside, world_->Inside(rects));
    return world_->Edit(group, {.blocked = std::move(inside)});
  });
}

absl::Status LiveIndex::ClearAll(std::span<const Rect> rects, absl::string_view group) {
  return OrOutOfMemory([&]() -> absl::Status {
    GR_ASSIGN(std::vector<Rect> inside, world_->Inside(rects));
    return world_->Edit(group, {.cleared = std::move(inside)});
  });
}

absl::Status LiveIndex::SetTiles(std::span<const uint8_t> blocked, int64_t width, int64_t height,
                                 Point origin, absl::string_view group) {
  return OrOutOfMemory([&]() -> absl::Status {
    GR_ASSIGN(CellEdit edit, EditOfChunk(blocked, width, height, origin, bounds(), legend()));
    return world_->Edit(group, std::move(edit));
  });
}

absl::Status LiveIndex::BlockPath(std::span<const Point> waypoints, int32_t spacing,
                                  absl::string_view group, std::span<const LinkTaken> links) {
  GR_ASSIGN(const std::vector<Rect> wire, CellsAlong(waypoints, spacing, links));
  return BlockAll(wire, group);
}

absl::StatusOr<std::vector<Rect>> LiveIndex::CellsAlong(std::span<const Point> waypoints,
                                                        int32_t spacing,
                                                        std::span<const LinkTaken> links) const {
  return OrOutOfMemory(
      [&] { return WireAlong(waypoints, links, spacing, bounds(), legend(), model().diagonal); });
}

absl::Status LiveIndex::BlockPath(const Path& path, int32_t spacing, absl::string_view group) {
  return BlockPath(path.waypoints(), spacing, group, path.links());
}

absl::Status LiveIndex::AddZones(std::span<const Zone> zones, absl::string_view group) {
  return OrOutOfMemory([&] { return world_->AddZones(group, zones); });
}

absl::Status LiveIndex::AddLinks(std::span<const Link> links) {
  return OrOutOfMemory([&] { return world_->AddLinks(links); });
}

absl::Status LiveIndex::Remove(absl::string_view group) {
  return OrOutOfMemory([&] { return world_->Remove(group); });
}

std::vector<std::string> LiveIndex::Groups() {
  std::vector<std::string> names = world_->Groups().Names();
  if (legend().links != nullptr) {
    legend().links->ForEach([&](const Link& link) {
      if (!link.group.empty() && (names.empty() || names.back() != link.group))
        names.push_back(link.group);
    });
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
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
  if (now.links != nullptr) return ReachOn(world_->ViewForReaders(), from, to);
  return now.view != nullptr ? now.view->Reach(from, to) : now.trees->Reach(from, to);
}

absl::Status LiveIndex::Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                              int threads) const {
  const Revision& now = *world_->now;
  const MapView* const view = now.links != nullptr ? &world_->ViewForReaders() : now.view.get();
  if (view != nullptr && view->census().is_indexed) {
    GR_ASSIGN(const Index index, view->Whole());
    return index.Reach(queries, outcomes, threads);
  }
  if (queries.size() != outcomes.size()) return Invalid("each query needs a place for its outcome");
  return ParallelFor("reach", queries.size(), 1024, threads, [&](Slice slice) {
    for (size_t i = slice.begin; i < slice.end; ++i) {
      const auto [from, to] = queries[i];
      outcomes[i] = view != nullptr ? ReachOn(*view, from, to) : now.trees->Reach(from, to);
    }
    return absl::OkStatus();
  });
}

Outcome LiveIndex::Visible(Point from, Point to) { return SightBetween(*world_->View(), from, to); }

absl::Status LiveIndex::Visible(std::span<const Query> queries, std::span<Outcome> outcomes,
                                int threads) {
  return OrOutOfMemory([&] { return SightsOn(*world_->View(), queries, outcomes, threads); });
}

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
  return WouldCutAll({&rect, 1}, from, to);
}

absl::StatusOr<bool> LiveIndex::WouldCutAll(std::span<const Rect> rects, Point from, Point to) {
  return OrOutOfMemory([&]() -> absl::StatusOr<bool> {
    GR_ASSIGN(std::vector<Rect> inside, world_->Inside(rects));
    if (Reach(from, to) != Outcome::kReachable) return false;
    GR_ASSIGN(const SharedView blocked, world_->ViewIfBlocked(std::move(inside)));
    return ReachOn(*blocked, from, to) != Outcome::kReachable;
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
  const Revision& now = *world_->now;
  return static_cast<int64_t>((now.trees ? now.trees->Bytes() : 0) +
                              (now.groups ? now.groups->Bytes() : 0));
}

}  // namespace gridreach

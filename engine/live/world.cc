#include "live/world.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "live/rebuild.h"
#include "map/checks.h"
#include "map/links.h"
#include "map/terrain.h"
#include "paths/links/linked_view.h"
#include "paths/work.h"

namespace gridreach {
namespace {

size_t ZoneCount(const Legend& legend) { return legend.zones ? legend.zones->size() : 0; }

// Makes the legend that of `revision`, whose lower zones are its first ones. It takes no memory
// unless it shares a list of zones that must shrink.
void FitLegend(Legend& legend, const Revision& revision) {
  KeepFirstZones(legend, revision.zone_count);
  // An empty list says that the map has terrain, though all its zones are elsewhere.
  static const std::vector<Zone> kNoZones;
  if (legend.zones == nullptr && revision.has_upper_zones)
    legend.zones = {std::shared_ptr<void>(), &kNoZones};
  legend.links = revision.links;
  legend.groups = nullptr;
}

LiveSettings SettingsOfIndex(const IndexData& index) {
  return {index.bounds, index.model, index.max_rooms, index.threads};
}

// Appends the parts of `rect` that are on any floor.
void AddPartsOnFloors(std::span<const Floor> floors, const Rect& rect, std::vector<Rect>& parts) {
  auto floor =
      std::ranges::lower_bound(floors, rect.y1, {}, [](const Floor& f) { return f.on_grid().y2; });
  for (; floor != floors.end() && floor->on_grid().y1 <= rect.y2; ++floor) {
    if (rect.Overlaps(floor->on_grid())) parts.push_back(rect.Intersection(floor->on_grid()));
  }
}

// What an edit costs the trees, in single edits. Rectangles that crowd a small part of the map, as
// a chunk's do, share their leaves.
size_t AsSingleEdits(const CellEdit& edit, const Rect& bounds) {
  constexpr int64_t kMostCellsPerRect = 64;
  constexpr int64_t kRectsPerLeaf = 16;
  std::optional<Rect> hull;
  for (const auto* rects : {&edit.cleared, &edit.blocked}) {
    for (const Rect& rect : *rects) hull = hull.value_or(rect).Hull(rect);
  }
  const int64_t count = std::ssize(edit.cleared) + std::ssize(edit.blocked);
  const bool is_crowded =
      hull && hull->area() <= std::min(count * kMostCellsPerRect, bounds.area() / kRectsPerLeaf);
  return static_cast<size_t>(is_crowded ? count / kRectsPerLeaf : count);
}

}  // namespace

LiveIndex::World::World(const Index& index)
    : settings(SettingsOfIndex(IndexData::Of(index))), legend(index.legend()) {
  const size_t lower = LiveGroups::LowerZoneCount(legend);
  now = std::make_shared<Revision>(Revision{.view = ViewOf(index),
                                            .zone_count = lower,
                                            .has_upper_zones = lower < ZoneCount(legend),
                                            .links = legend.links});
  FitLegend(legend, *now);
}

LiveIndex::World::World(const LiveSettings& settings, Legend legend, LiveTrees trees)
    : settings(settings), legend(std::move(legend)) {
  now = std::make_shared<Revision>(Revision{.trees = std::move(trees),
                                            .groups = LiveGroups(),
                                            .zone_count = ZoneCount(this->legend),
                                            .links = this->legend.links});
}

const SharedView& LiveIndex::World::View() {
  if (now->view == nullptr) now->view = now->trees->View(legend, *now->groups);
  return now->view;
}

const MapView& LiveIndex::World::ViewForReaders() {
  const std::lock_guard lock(readers_mutex_);
  return *View();
}

absl::StatusOr<Index> LiveIndex::World::WalkedIndex() { return WalkedViewOf(View())->Whole(); }

const LiveGroups& LiveIndex::World::Groups() {
  if (!now->groups) now->groups = LiveGroups::Of(settings.bounds, now->view->legend());
  return *now->groups;
}

absl::StatusOr<const LiveTrees*> LiveIndex::World::Trees() {
  if (!now->trees) {
    Groups();  // With trees, the Index may be dropped.
    GR_ASSIGN(const Index index, WalkedIndex());
    GR_ASSIGN(now->trees, LiveTrees::Of(settings, IndexData::Of(index).obstacles, legend));
  }
  return &*now->trees;
}

absl::StatusOr<std::vector<Rect>> LiveIndex::World::ObstaclesIn(std::span<const Rect> windows) {
  std::vector<Rect> found;
  if (now->trees) {
    for (const Rect& window : windows) now->trees->ObstaclesIn(window, found);
    return found;
  }
  GR_ASSIGN(const Index index, WalkedIndex());
  for (const Rect& window : windows) GR_TRY(IndexData::Of(index).ObstaclesIn(window, found));
  return found;
}

absl::StatusOr<std::vector<Rect>> LiveIndex::World::Inside(std::span<const Rect> rects) const {
  std::vector<Rect> inside;
  inside.reserve(rects.size());
  for (const Rect& given : rects) {
    GR_TRY(legend.CheckMeets(settings.bounds, given));
    const Rect rect = Rect::OfCorners(given.low(), given.high()).Intersection(settings.bounds);
    const size_t before = inside.size();
    legend.floors ? AddPartsOnFloors(*legend.floors, rect, inside) : inside.push_back(rect);
    if (inside.size() == before) return Invalid("the cells are between two floors");
  }
  return inside;
}

absl::Status LiveIndex::World::Edit(absl::string_view group, CellEdit cells) {
  if (cells.cleared.empty() && cells.blocked.empty()) return absl::OkStatus();
  Change change = {.links = legend.links, .cells = std::move(cells)};
  std::vector<Rect> under;
  if (!group.empty()) {
    GR_ASSIGN(under, ObstaclesIn(change.cells.blocked));
  }
  const bool only_blocks = change.cells.cleared.empty();
  GR_ASSIGN(change.groups, Groups().Edited(group, under, change.cells));
  // Most of a laser's hits are on walls, and then only their claims are new.
  if (only_blocks && !under.empty()) {
    const auto corners = [](const Rect& r) { return std::tuple(r.x1, r.y1, r.x2, r.y2); };
    std::ranges::sort(under, {}, corners);
    std::erase_if(change.cells.blocked, [&](const Rect& rect) {
      return std::ranges::binary_search(under, corners(rect), {}, corners);
    });
  }
  return Make(change);
}

absl::Status LiveIndex::World::AddZones(absl::string_view group, std::span<const Zone> given) {
  Change change = NoChange();
  GR_TRY(CheckZoneCount(now->zone_count + change.groups.zone_count() + given.size()));
  GR_ASSIGN(std::vector<Zone> zones, ZonesToLay(legend, settings.bounds, given));
  if (zones.empty()) return absl::OkStatus();
  if (group.empty() && !now->has_upper_zones) {
    change.lower_zones = std::move(zones);
  } else {
    change.groups = change.groups.Zoned(group, zones);
  }
  return Make(change);
}

absl::StatusOr<bool> LiveIndex::World::IsObstacle(Point cell) {
  if (View()->Reach(cell, cell) == Outcome::kReachable) return false;
  GR_ASSIGN(const std::vector<Rect> obstacles, ObstaclesIn({{Rect::OfCell(cell)}}));
  return !obstacles.empty();
}

absl::Status LiveIndex::World::AddLinks(std::span<const Link> links) {
  if (links.empty()) return absl::OkStatus();
  Legend linked = {.links = legend.links};
  GR_TRY(linked.AddLinks(settings.bounds, links));
  const int64_t end = linked.links->next_number();
  for (int64_t number = end - std::ssize(links); number < end; ++number)
    GR_TRY(
        CheckEndsAreFree(*linked.FindLink(number), [&](Point cell) { return IsObstacle(cell); }));
  Relink(std::move(linked.links));
  return absl::OkStatus();
}

absl::Status LiveIndex::World::Remove(absl::string_view group) {
  if (group.empty()) return Invalid("the map's own group cannot be removed; name a `group`");
  Legend linked = {.links = legend.links};
  const bool had_links = linked.RemoveLinks(std::string(group)) > 0;
  if (!Groups().Holds(group)) {
    if (had_links) Relink(std::move(linked.links));
    return absl::OkStatus();
  }
  Change change = {.links = std::move(linked.links)};
  GR_ASSIGN(change.groups, Groups().Without(group, change.cells));
  return Make(change);
}

// Nothing that was built for walking changes.
void LiveIndex::World::Relink(std::shared_ptr<const Links> links) {
  auto next = std::make_shared<Revision>(*now);
  next->view = WithLinks(View(), links);
  next->links = std::move(links);
  MoveTo(std::move(next));
}

absl::StatusOr<Index> LiveIndex::World::Rebuilt(const Change& change) {
  Legend next = legend;
  AppendZones(next, change.lower_zones);
  next.links = change.links;
  GR_ASSIGN(const Index index, WalkedIndex());
  return Rebuild(index, change.cells, settings.model, change.groups.AddedTo(std::move(next)));
}

absl::Status LiveIndex::World::Make(const Change& change) {
  auto next =
      std::make_shared<Revision>(Revision{.groups = change.groups,
                                          .zone_count = now->zone_count + change.lower_zones.size(),
                                          .has_upper_zones = change.groups.zone_count() > 0,
                                          .links = change.links});
  if (ShouldRebuild(change)) {
    GR_ASSIGN(const Index index, Rebuilt(change));
    next->view = ViewOf(index);
  } else {
    GR_ASSIGN(const LiveTrees* const trees, Trees());
    GR_ASSIGN(next->trees, trees->Edited(change.cells, change.lower_zones));
    ForgetView();
  }
  AppendZones(legend, change.lower_zones);
  MoveTo(std::move(next));
  return absl::OkStatus();
}

// A big edit builds a new index, and leaves no trees. Small edits then do likewise, until what that
// has cost would have paid for new trees. The trees know only the plane.
bool LiveIndex::World::ShouldRebuild(const Change& change) {
  if (legend.is_globe()) return true;
  constexpr size_t kLeastBigEdit = 64;
  constexpr int64_t kRebuildsPerTree = 8;
  const size_t count = AsSingleEdits(change.cells, settings.bounds) + change.lower_zones.size();
  const int64_t obstacles =
      now->trees ? now->trees->obstacle_count() : now->view->census().obstacles;
  const double rows = 1 + settings.model.radius;  // That each grows into, about.
  if (count >= kLeastBigEdit && static_cast<double>(count) * kWorkPerEdit * rows >
                                    static_cast<double>(obstacles * kRebuildWorkPerObstacle)) {
    debt_ = 0;
    return true;
  }
  return !now->trees && debt_ < kRebuildsPerTree && ++debt_ < kRebuildsPerTree;
}

absl::StatusOr<SharedView> LiveIndex::World::ViewIfBlocked(std::vector<Rect> rects) {
  Change change = NoChange();
  change.cells.blocked = std::move(rects);
  if (legend.is_globe()) {
    GR_ASSIGN(const Index index, Rebuilt(change));
    return ViewOf(index);
  }
  GR_ASSIGN(const LiveTrees* const trees, Trees());
  GR_ASSIGN(const LiveTrees blocked, trees->Edited(change.cells, {}));
  return blocked.View(legend, change.groups);
}

absl::StatusOr<std::shared_ptr<Revision>> LiveIndex::World::Remodelled(const Revision& revision,
                                                                       const Model& model) const {
  auto next = std::make_shared<Revision>(revision);
  if (next->view == nullptr) {
    Legend its_legend = legend;
    FitLegend(its_legend, revision);
    next->view = revision.trees->View(its_legend, *revision.groups);
  }
  GR_ASSIGN(const Index index, next->view->Whole());
  GR_ASSIGN(const Index remodelled, Rebuild(index, {}, model, index.legend()));
  next->trees.reset();
  next->view = ViewOf(remodelled);
  return next;
}

absl::Status LiveIndex::World::SetModel(const Model& model) {
  if (model == settings.model) return absl::OkStatus();
  GR_ASSIGN(std::shared_ptr<Revision> next, Remodelled(*now, model));
  MoveTo(std::move(next));
  settings.model = model;
  debt_ = INT64_MAX;
  return absl::OkStatus();
}

// Lower zones are only ever added, so those of a mark are the first of the present ones.
absl::Status LiveIndex::World::Undo() {
  if (marks.empty()) return Invalid("there is no mark to go back to");
  std::shared_ptr<Revision> marked = marks.back();
  if (marked->model() != settings.model) {
    GR_ASSIGN(marked, Remodelled(*marked, settings.model));
  }
  if (marked != now) {
    ForgetView();
    KeepFirstZones(legend, marked->zone_count);
    MoveTo(std::move(marked));
  }
  marks.pop_back();
  return absl::OkStatus();
}

// A view shares the list of zones, which would have to be copied to change; and one that a mark
// kept could hold a whole index.
void LiveIndex::World::ForgetView() {
  finder.reset();
  if (now->trees) now->view = nullptr;
}

// It cannot fail, as the legend has the lower zones of `next` already.
void LiveIndex::World::MoveTo(std::shared_ptr<Revision> next) {
  finder.reset();
  if (next->trees) ForgetView();
  FitLegend(legend, *next);
  now = std::move(next);
  ++changes;
}

}  // namespace gridreach

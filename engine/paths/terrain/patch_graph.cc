#include "paths/terrain/patch_graph.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/progress.h"
#include "base/sort.h"
#include "compress/compress.h"
#include "paths/terrain/overlay.h"

namespace gridreach {
namespace {

// A side with more doors than this is cut, at every kDoorsPerPart doors. That happens only if some
// side has kTooManyDoors, since all doors must then be found again.
constexpr size_t kManyDoors = 12;
constexpr size_t kDoorsPerPart = 6;
constexpr size_t kTooManyDoors = 48;

// A door out of the bottom or right side of a patch. It stands for the one back too.
struct Contact {
  PatchId patch;
  PatchDoor door;
};

// One side of a patch, sorted by the line that parts it from its neighbours, then along that.
struct PatchEdge {
  explicit PatchEdge(WideKey key)
      : line(FromOrdered(key.high >> 32)),
        span{FromOrdered(key.high), FromOrdered(key.low >> 32)},
        patch(static_cast<PatchId>(key.low)) {}

  static std::vector<WideKey> Sorted(std::span<const Zone> zones, Side side) {
    std::vector<WideKey> keys(zones.size());
    for (size_t i = 0; i < zones.size(); ++i) {
      const Span span = side.Places(zones[i].rect);
      const int32_t line = side.Line(zones[i].rect) + (side.inward() < 0 ? 1 : 0);
      keys[i] = {.low = uint64_t{ToOrdered(span.last)} << 32 | i,
                 .high = uint64_t{ToOrdered(line)} << 32 | ToOrdered(span.first)};
    }
    Sort(keys);
    return keys;
  }

  int32_t line;  // The later of the two lines of cells that meet here.
  Span span;
  PatchId patch;
};

// The door out of `side` between two edges that overlap or touch at a corner. Its spans are empty
// if the mover cannot pass. Here and below, `index` is null for a mover with no diagonal steps.
PatchDoor DoorBetween(const IndexData* index, Side side, const PatchEdge& near,
                      const PatchEdge& far) {
  const auto is_free = [&](const PatchEdge& edge, int32_t line, int32_t place) {
    return edge.span.Contains(place) || index->Locate(side.Cell(place, line)) != kBlocked;
  };
  const Span shared = near.span.Within(far.span);
  PatchDoor door = {far.patch};
  if (!shared.empty()) door.from = door.to = shared;
  if (index == nullptr) return door;
  const auto try_diagonal = [&](int32_t from, int32_t to) {
    if (!near.span.Contains(from) || !far.span.Contains(to)) return;
    const auto one = [&] { return is_free(near, near.line - 1, to); };
    const auto other = [&] { return is_free(far, near.line, from); };
    const Diagonal rule = index->model.diagonal;
    if (rule == Diagonal::kSqueeze || (rule == Diagonal::kClear && one() && other()) ||
        (rule == Diagonal::kGraze && (!shared.empty() || one() || other()))) {
      door.from = door.from.Hull({from, from});
      door.to = door.to.Hull({to, to});
    }
  };
  for (const int32_t place : {shared.first, shared.last + 1}) {
    try_diagonal(place - 1, place);
    try_diagonal(place, place - 1);
    if (shared.empty()) break;
  }
  return door;
}

// In order along each side. Patches that touch only at a corner do so by their tops and bottoms.
absl::StatusOr<std::vector<Contact>> FindContacts(const IndexData* index,
                                                  std::span<const Zone> zones, Side side) {
  constexpr size_t kCheckpointEdges = 1 << 16;
  const int32_t corner = side.number() == 1 ? 1 : 0;
  const std::vector<WideKey> nears = PatchEdge::Sorted(zones, side);
  GR_TRY(Checkpoint("doors", 0));
  const std::vector<WideKey> fars = PatchEdge::Sorted(zones, side.opposite());
  std::vector<Contact> contacts;
  contacts.reserve(3 * zones.size() / 2);
  for (size_t i = 0, first = 0; i < nears.size(); ++i) {
    if (i % kCheckpointEdges == 0) GR_TRY(Checkpoint("doors", std::ssize(contacts)));
    const PatchEdge near(nears[i]);
    for (size_t j = first; j < fars.size(); ++j) {
      const PatchEdge far(fars[j]);
      if (std::pair(far.line, far.span.last + corner) < std::pair(near.line, near.span.first)) {
        first = j + 1;
        continue;
      }
      if (far.line > near.line || far.span.first > near.span.last + corner) break;
      const PatchDoor door = DoorBetween(index, side, near, far);
      if (!door.from.empty()) contacts.push_back({near.patch, door});
    }
  }
  return contacts;
}

struct PatchLayout {
  std::vector<Patch> patches;
  std::vector<PatchDoor> doors;
  size_t most_doors = 0;  // Of any side.
};

absl::StatusOr<PatchLayout> Connect(const IndexData* index, std::span<const Zone> zones) {
  GR_ASSIGN(const std::vector<Contact> below, FindContacts(index, zones, Side(1)));
  GR_ASSIGN(const std::vector<Contact> beside, FindContacts(index, zones, Side(3)));
  const size_t door_count = 2 * (below.size() + beside.size());
  if (door_count > UINT32_MAX) return OverLimit("the map's patches have too many doors");
  PatchLayout layout;
  layout.patches.reserve(zones.size());
  for (const Zone& zone : zones) layout.patches.push_back({zone.rect, zone.cost, {}});
  // A counting sort. Each side's count becomes its start, and moves on to its end.
  const auto for_each_door = [&](const auto& visit) {
    for (const int side : {1, 3}) {
      for (const auto& [patch, door] : side == 1 ? below : beside) {
        visit(layout.patches[patch].door_starts[side + 1], door);
        visit(layout.patches[door.beyond].door_starts[side], PatchDoor{patch, door.to, door.from});
      }
    }
  };
  for_each_door([](uint32_t& count, const PatchDoor&) { ++count; });
  uint32_t total = 0;
  for (Patch& patch : layout.patches) {
    for (uint32_t& count : patch.door_starts) {
      layout.most_doors = std::max<size_t>(layout.most_doors, count);
      total += std::exchange(count, total);
    }
  }
  GR_TRY(Checkpoint("doors", total));
  layout.doors.resize(door_count);
  for_each_door([&](uint32_t& end, const PatchDoor& door) { layout.doors[end++] = door; });
  return layout;
}

// The patches again, with those that have many doors cut across their most crowded side.
std::vector<Zone> CutCrowded(const PatchLayout& layout) {
  std::vector<Zone> zones;
  for (const Patch& patch : layout.patches) {
    const auto count = [&](Side side) {
      return patch.door_starts[side.number() + 1] - patch.door_starts[side.number()];
    };
    const Side side = std::ranges::max(kSides, {}, count);
    Rect rest = patch.rect;
    for (size_t i = kDoorsPerPart; count(side) > kManyDoors && i + 2 < count(side);
         i += kDoorsPerPart) {
      // Where a neighbour starts, so that the cut adds no door on this side.
      const PatchId beyond = layout.doors[patch.door_starts[side.number()] + i].beyond;
      const int32_t place = side.Places(layout.patches[beyond].rect).first;
      assert(place > side.adjacent(false).Line(rest) && side.Places(rest).Contains(place));
      zones.push_back(
          {Rect::OfCorners(rest.low(), side.Cell(place - 1, side.Line(rest.high()))), patch.cost});
      rest = Rect::OfCorners(side.Cell(place, side.Line(rest.low())), rest.high());
    }
    zones.push_back({rest, patch.cost});
  }
  return zones;
}

std::vector<Rect> RectsOf(std::span<const Patch> patches) {
  std::vector<Rect> rects(patches.size());
  std::ranges::transform(patches, rects.begin(), &Patch::rect);
  return rects;
}

}  // namespace

absl::StatusOr<PatchGraph> PatchGraph::Build(const IndexData& index, int64_t max_patches) {
  const Stage stage("patches");
  assert(index.legend.costs == nullptr);
  GR_ASSIGN(std::vector<Zone> zones,
            CutIntoPatches(index.bounds, index.legend, index.solid.AsRects(), max_patches));
  const bool has_diagonals = index.model.diagonal != Diagonal::kNever;
  GR_ASSIGN(PatchGraph graph, Connected(index.bounds, std::move(zones),
                                        has_diagonals ? &index : nullptr, max_patches));
  stage.End(graph.patches().size(), "patches");
  return graph;
}

absl::StatusOr<PatchGraph> PatchGraph::Connected(const Rect& bounds, std::vector<Zone> zones,
                                                 const IndexData* index, int64_t max_patches) {
  GR_ASSIGN(PatchLayout layout, Connect(index, zones));
  while (layout.most_doors >= kTooManyDoors) {
    zones = CutCrowded(std::exchange(layout, {}));
    if (std::ssize(zones) > max_patches) return RoomLimitError(max_patches);
    GR_ASSIGN(layout, Connect(index, zones));
  }
  return PatchGraph(bounds, std::move(layout.patches), std::move(layout.doors));
}

PatchGraph::PatchGraph(const Rect& bounds, std::vector<Patch> patches, std::vector<PatchDoor> doors)
    : patches_(std::move(patches)),
      doors_(std::move(doors)),
      tree_(RectsOf(patches_)),
      floor_(bounds) {
  for (const Patch& patch : patches_) floor_.Add(patch.rect, patch.cost);
}

absl::StatusOr<PatchId> PatchGraph::PatchAt(Point cell) const {
  PatchId found = 0;
  const auto keep = [&](size_t patch) {
    found = static_cast<PatchId>(patch);
    return false;
  };
  if (!tree_.Search([&](const Rect& box) { return box.Contains(cell); }, keep)) return found;
  return InconsistentIndexError();
}

void PatchGraph::ForEachPatch(const Rect& window, absl::FunctionRef<bool(PatchId)> visit) const {
  tree_.Search([&](const Rect& box) { return box.Overlaps(window); },
               [&](size_t patch) { return visit(static_cast<PatchId>(patch)); });
}

const Patch* PatchGraph::Entered(const Patch& patch, Point from, Point to) const {
  for (const Side side : kSides) {
    if (side.Line(to) != side.Line(patch.rect) - side.inward()) continue;
    for (const PatchDoor& door : DoorsOf(patch, side)) {
      if (door.from.Contains(side.Place(from)) && door.to.Contains(side.Place(to))) {
        return &patches_[door.beyond];
      }
    }
  }
  return nullptr;
}

double PatchGraph::CostOf(std::span<const Point> way, const StepCosts& steps) const {
  const absl::StatusOr<PatchId> start = PatchAt(way.front());
  if (!start.ok()) return INFINITY;
  const Patch* patch = &patches_[*start];
  double cost = 0;
  for (size_t i = 1; i < way.size(); ++i) {
    const Leg leg(way[i - 1], way[i]);
    double sum = 0;  // Of the steps' costs, before their length.
    for (int64_t taken = 0;; ++taken) {
      const int64_t last = StepsIn(patch->rect, 0, leg.from, leg.step, leg.steps).last;
      sum += patch->cost * static_cast<double>(last - taken);
      taken = last;
      if (taken == leg.steps) break;
      const Patch* const next = Entered(*patch, leg.At(taken), leg.At(taken + 1));
      if (next == nullptr) return INFINITY;
      sum += steps.Between(patch->cost, next->cost);
      patch = next;
    }
    cost += sum * steps.LengthOfStep(leg);
  }
  return cost;
}

}  // namespace gridreach

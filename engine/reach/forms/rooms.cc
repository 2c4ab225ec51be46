// The rooms form: the rooms of the map without its specks, and a set of the blocked cells.

#include <array>

#include "base/cpu.h"
#include "base/progress.h"
#include "compress/bands.h"
#include "compress/specks.h"
#include "map/rects.h"
#include "reach/forms/cell_set.h"
#include "reach/forms/form.h"
#include "reach/forms/region_table.h"
#include "reach/groups.h"

namespace gridreach {
namespace {

class RoomsForm : public Form {
 public:
  RoomsForm(const Rect& bounds, CellSet cells, RegionLocator locator, RegionTable table)
      : bounds_(bounds),
        cells_(std::move(cells)),
        locator_(std::move(locator)),
        table_(std::move(table)) {}

  void Save(BlockWriter& blocks) const override {
    blocks.Add(cells_.filter);
    blocks.Add(cells_.band_starts);
    blocks.Add(table_.labels);
    locator_.Save(blocks);
  }

  Kind kind() const override { return Kind::kRooms; }

  Label Locate(Point point) const override {
    bool blocked = false;
    if (cells_.MayContain(point)) cells_.Contains(bounds_, {&point, 1}, {&blocked, 1});
    return blocked ? kBlocked : RoomLabel(point);
  }

  // The first pass is a loop of independent loads, which the processor overlaps; only the points
  // that the table and the filter cannot settle take the slow ones.
  void Locate(std::span<const Point> points, Label* labels) const override {
    if (table_.settles_nothing() && cells_.cells.empty()) {
      locator_.Find(points, {labels, points.size()});
      for (size_t i = 0; i < points.size(); ++i) {
        if (!bounds_.Contains(points[i])) labels[i] = kOutside;
      }
      return;
    }
    std::array<bool, kMostPoints> blocked;
    WithBestInstructions([&, bounds = bounds_, buckets = table_.buckets] {
      for (size_t i = 0; i < points.size(); ++i) {
        const bool inside = bounds.Contains(points[i]);
        labels[i] = inside ? table_.labels[buckets.Of(points[i])] : kOutside;
        blocked[i] = inside && cells_.MayContain(points[i]);
      }
    });

    Few few;
    std::array<Label, kMostPoints> located;
    locator_.Find(few.Pick(points, [=](size_t i) { return labels[i] == RegionTable::kAskLocator; }),
                  located);
    for (size_t i = 0; i < few.count; ++i) labels[few.places[i]] = located[i];

    cells_.Contains(bounds_, few.Pick(points, [&](size_t i) { return blocked[i]; }), blocked);
    for (size_t i = 0; i < few.count; ++i) {
      labels[few.places[i]] = blocked[i] ? kBlocked : labels[few.places[i]];
    }
  }

  absl::Status Count(const IndexData& index, RegionSizes& sizes) const override {
    GR_TRY(ForEachRoom(index, index.bounds,
                       [&](const Rect& room, Label label) { sizes.Add(label, room.area()); }));
    ForEachSpeck(index, [&](Label label) { sizes.Add(label, -1); });
    return absl::OkStatus();
  }

  absl::Status Measure(const IndexData& index, std::span<const int32_t> places,
                       std::span<Region> regions) const override {
    // A region's first cell is never a speck, which has a free cell above it.
    GR_TRY(ForEachRoom(index, index.bounds, [&](const Rect& room, Label label) {
      AddToRegion(regions[places[label]], room);
    }));
    ForEachSpeck(index, [&](Label label) { --regions[places[label]].cells; });
    return absl::OkStatus();
  }

  absl::Status Paint(const IndexData& index, const Rect& window, std::span<const int32_t> ids,
                     Image image) const override {
    struct Stroke {
      int32_t x1;
      int32_t x2;
      int32_t id;
    };
    std::vector<std::pair<Rect, int32_t>> parts;
    GR_TRY(ForEachRoom(index, window, [&](const Rect& part, Label label) {
      parts.emplace_back(part, ids[label]);
    }));
    // Each row is a copy of the last, but for the rooms that have ended, and then those that start.
    const Groups<Stroke> strokes(window.height() + 1, [&](const auto& add) {
      add(0, {window.x1, window.x2, ids[kBlocked]});
      for (const auto& [r, id] : parts) add(r.y2 + 1 - window.y1, {r.x1, r.x2, ids[kBlocked]});
      for (const auto& [r, id] : parts) add(r.y1 - window.y1, {r.x1, r.x2, id});
    });
    for (int32_t y = window.y1; y <= window.y2; ++y) {
      int32_t* const row = image.Row(y - window.y1);
      if (y > window.y1) std::copy_n(row - image.stride, window.width(), row);
      for (const auto [x1, x2, id] : strokes[y - window.y1]) {
        std::fill_n(row + (x1 - window.x1), x2 - x1 + 1, id);
      }
    }
    for (auto cell = std::ranges::lower_bound(cells_.cells, KeyOf(window.low()));
         cell != cells_.cells.end() && *cell <= KeyOf(window.high()); ++cell) {
      const Point p = CellOf(*cell);
      if (window.Contains(p)) image.Row(p.y - window.y1)[p.x - window.x1] = ids[kBlocked];
    }
    return absl::OkStatus();
  }

 private:
  // Some of a batch of points.
  struct Few {
    std::array<uint32_t, kMostPoints> places;
    std::array<Point, kMostPoints> points;
    size_t count = 0;

    // Where this writes depends on is_one(i), so that must not wait for memory.
    template <typename IsOne>
    std::span<const Point> Pick(std::span<const Point> all, const IsOne& is_one) {
      size_t next = 0;
      for (uint32_t i = 0; i < all.size(); ++i) {
        places[next] = i;
        next += is_one(i) ? 1 : 0;
      }
      for (size_t i = 0; i < next; ++i) points[i] = all[places[i]];
      return {points.data(), count = next};
    }
  };

  // Right for all but the cells in the set.
  Label RoomLabel(Point point) const {
    const Label label = table_.Find(point);
    return label == RegionTable::kAskLocator ? locator_.Find(point) : label;
  }

  // Calls visit(label) for each blocked cell that lies in a room.
  template <typename Visit>
  void ForEachSpeck(const IndexData& index, const Visit& visit) const {
    const std::vector<Rect> barriers = WithoutSpecks(bounds_, index.solid);
    auto barrier = barriers.begin();
    for (const CellKey cell : cells_.cells) {
      while (barrier != barriers.end() && KeyOf(barrier->low()) < cell) ++barrier;
      if (barrier != barriers.end() && KeyOf(barrier->low()) == cell) continue;
      if (const Label label = RoomLabel(CellOf(cell)); label != kBlocked) visit(label);
    }
  }

  // Calls visit(part, label) for the part of each room that is in `window`.
  template <typename Visit>
  static absl::Status ForEachRoom(const IndexData& index, const Rect& window, const Visit& visit) {
    GR_ASSIGN(const Outline* outline, index.Derived<Outline>());
    for (size_t i = 0; i < outline->rooms.size() && outline->rooms[i].y1 <= window.y2; ++i) {
      if (outline->rooms[i].Overlaps(window))
        visit(outline->rooms[i].Intersection(window), outline->labels.of_room[i]);
    }
    return absl::OkStatus();
  }

  const Rect bounds_;
  const CellSet cells_;
  const RegionLocator locator_;
  const RegionTable table_;
};

absl::StatusOr<RoomGraph> RoomsAmong(const IndexData& index, std::vector<Rect> barriers) {
  const Stage stage("compress");
  GR_ASSIGN(RoomGraph graph, CompressInBands(index.bounds, std::move(barriers),
                                             index.model.diagonal, index.max_rooms, index.threads));
  stage.End(graph.rooms.size(), "rooms");
  return graph;
}

Labels LabelsOf(const RoomGraph& graph) {
  const Stage stage("bfs");
  Labels labels = LabelRegions(graph.rooms.size(), graph.doors);
  stage.End(labels.count, "regions");
  return labels;
}

}  // namespace

absl::Status BuildRooms(IndexData& index, std::vector<Rect> barriers) {
  GR_ASSIGN(RoomGraph graph, RoomsAmong(index, barriers));
  Outline outline = {.labels = LabelsOf(graph)};
  if (barriers.size() == index.solid.size()) {  // With no specks, these are the rooms of paths too.
    outline.rooms = {graph.rooms, nullptr};
    index.cache.Put(MapRooms{std::move(graph)});
  } else {
    outline.rooms = Array(std::move(graph.rooms));
  }
  index.region_count = outline.labels.count;
  GR_TRY(Checkpoint("locator", 0));
  const Stage stage("locator");
  const RegionLocator locator =
      RegionLocator::Build(index.bounds, outline.rooms, outline.labels, index.solid.rects());
  GR_TRY(Checkpoint("locator", 0));
  index.form = std::make_shared<RoomsForm>(
      index.bounds, CellSet::Build(index.bounds, index.solid.cells()), locator,
      RegionTable::Build(index.bounds, barriers, index.solid.rects().size(), locator));
  stage.End(outline.rooms.size(), "rooms");
  index.cache.Put(std::move(outline));
  return absl::OkStatus();
}

std::shared_ptr<const Form> LoadRooms(BlockReader& blocks, const IndexData& index) {
  const CellSet cells = {index.solid.cells(), blocks.Next<uint64_t>(), blocks.Next<uint32_t>()};
  RegionTable table = {.labels = blocks.Next<uint16_t>()};
  table.buckets = Buckets(index.bounds, table.labels.size());
  const std::optional<RegionLocator> locator =
      RegionLocator::Load(blocks, index.bounds, index.region_count);
  if (!locator || !cells.IsValid(index.bounds) || !table.IsValid(index.region_count))
    return nullptr;
  return std::make_shared<RoomsForm>(index.bounds, cells, *locator, table);
}

// The rooms form comes here only if it was opened from a file.
absl::StatusOr<Outline> Outline::Build(const IndexData& index) {
  if (index.form->kind() == Form::Kind::kRooms) {
    GR_ASSIGN(RoomGraph graph, RoomsAmong(index, WithoutSpecks(index.bounds, index.solid)));
    Labels labels = LabelsOf(graph);
    if (labels.count != index.region_count) return InconsistentIndexError();
    return Outline{Array(std::move(graph.rooms)), std::move(labels)};
  }
  GR_ASSIGN(const MapRooms* map, index.Derived<MapRooms>());
  Outline outline = {{map->graph.rooms, nullptr}, {.count = index.region_count}};
  outline.labels.of_room.reserve(outline.rooms.size());
  Label seen = 0;
  for (const Rect& room : outline.rooms) {
    const Label label = outline.labels.of_room.emplace_back(index.form->Locate(room.low()));
    if (label == kBlocked || label > seen + 1) return InconsistentIndexError();
    seen = std::max(seen, label);
  }
  if (seen != index.region_count) return InconsistentIndexError();
  return outline;
}

}  // namespace gridreach

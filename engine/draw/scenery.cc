#include "draw/scenery.h"

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "draw/palette.h"
#include "draw/silhouette.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// Every region but the largest, which is the paper's colour.
struct LesserRegions {
  BoxTree rooms;
  std::vector<uint32_t> ranks;  // Of each room's region.
  BoxTree samples;              // Place n has the sample of the region of rank n + 1.

  static absl::StatusOr<LesserRegions> Build(const IndexData& index) {
    GR_ASSIGN(const Outline* outline, index.Derived<Outline>());
    GR_ASSIGN(const RegionStats* stats, index.Derived<RegionStats>());
    std::vector<Rect> rooms;
    std::vector<uint32_t> ranks;
    for (size_t i = 0; i < outline->rooms.size(); ++i) {
      const uint32_t rank = stats->rank[outline->labels.of_room[i]];
      if (rank == 0) continue;
      rooms.push_back(outline->rooms[i]);
      ranks.push_back(rank);
    }
    std::vector<Rect> samples;
    for (size_t rank = 1; rank < stats->largest_first.size(); ++rank) {
      samples.push_back(Rect::OfCell(stats->largest_first[rank].sample));
    }
    return LesserRegions{BoxTree::Of(rooms), std::move(ranks), BoxTree::Of(samples)};
  }
};

struct RoomSet {
  BoxTree rooms;

  static absl::StatusOr<RoomSet> Build(const IndexData& index) {
    GR_ASSIGN(const MapRooms* map, index.Derived<MapRooms>());
    return RoomSet{BoxTree::Of(map->graph.rooms)};
  }
};

struct ZoneSet {
  BoxTree zones;

  static absl::StatusOr<ZoneSet> Build(const IndexData& index) {
    std::vector<Rect> rects;
    for (const Zone& zone : *index.legend.zones) rects.push_back(zone.rect);
    return ZoneSet{BoxTree::Of(rects)};
  }
};

// Where the boxes that overlap `window` were in the tree's list, for painting in that order.
std::vector<uint32_t> InListedOrder(const BoxTree& tree, const Rect& window) {
  std::vector<uint32_t> places;
  tree.ForEachIn(window, [&](const Rect&, uint32_t place) { places.push_back(place); });
  std::ranges::sort(places);
  return places;
}

absl::Status PaintRegions(const IndexData& index, Canvas& canvas) {
  GR_ASSIGN(const LesserRegions* regions, index.Derived<LesserRegions>());
  const Viewport& viewport = canvas.viewport();
  regions->rooms.ForEachIn(viewport.window(), [&](const Rect& room, uint32_t place) {
    canvas.Fill(viewport.PixelsSampling(room), {palette::OfRegion(regions->ranks[place])});
  });
  return absl::OkStatus();
}

// Puts a dot on each region that is too small to see. The more regions, the smaller the dots.
absl::Status MarkTinyRegions(const IndexData& index, double pixels_in_map, float mark_size,
                             Canvas& canvas) {
  constexpr double kSmallestVisible = 3;  // In pixels a side.
  const Viewport& viewport = canvas.viewport();
  const double least_side = kSmallestVisible * viewport.scale();
  if (viewport.scale() < kSmallestVisible) return absl::OkStatus();
  GR_ASSIGN(const LesserRegions* regions, index.Derived<LesserRegions>());
  GR_ASSIGN(const RegionStats* stats, index.Derived<RegionStats>());
  const auto spacing = static_cast<float>(std::sqrt(pixels_in_map / index.region_count));
  const float radius = std::min(4 * mark_size, spacing / 20);
  const Viewport padded = viewport.Padded(static_cast<int32_t>(radius) + 3);
  std::vector<bool> is_taken(padded.size());
  for (const uint32_t place : InListedOrder(regions->samples, padded.window())) {
    const Region& region = stats->largest_first[place + 1];
    const auto narrower =
        static_cast<double>(std::min(region.bounds.width(), region.bounds.height()));
    if (narrower >= least_side && static_cast<double>(region.cells) >= least_side * least_side)
      continue;
    const Point centre = padded.CentreOf(region.sample);
    if (is_taken[padded.IndexOf(centre)]) continue;
    is_taken[padded.IndexOf(centre)] = true;
    if (radius >= 1) canvas.Disc(centre, radius + 0.8F, {palette::kInk});
    canvas.Disc(centre, radius, {palette::OfRegion(place + 1)});
  }
  return absl::OkStatus();
}

// An opacity: above 0 for rough ground, and below for easy ground.
int16_t TintOf(double cost) {
  constexpr double kDeepest = 0.7 * kOpaque;
  const double depth = kDeepest * (1 - std::sqrt(std::min(cost, 1 / cost)));
  return static_cast<int16_t>(cost > 1 ? depth : -depth);
}

absl::Status PaintTerrain(const IndexData& index, Canvas& canvas) {
  const Viewport& viewport = canvas.viewport();
  const Legend& legend = index.legend;
  std::vector<int16_t> tints(viewport.size());
  for (Point pixel; legend.costs != nullptr && pixel.y <= viewport.pixels().y2; ++pixel.y) {
    for (pixel.x = 0; pixel.x <= viewport.pixels().x2; ++pixel.x) {
      tints[viewport.IndexOf(pixel)] =
          TintOf((*legend.costs)[CellNumber(index.bounds, viewport.SampleOf(pixel))]);
    }
  }
  if (legend.zones != nullptr) {
    GR_ASSIGN(const ZoneSet* set, index.Derived<ZoneSet>());
    for (const uint32_t place : InListedOrder(set->zones, viewport.window())) {
      // Every pixel that it touches, so that a thin road stays in sight.
      const Zone& zone = (*legend.zones)[place];
      const Rect pixels = viewport.PixelsOf(zone.rect);
      const int16_t tint = TintOf(zone.cost);
      for (int32_t y = pixels.y1; y <= pixels.y2; ++y) {
        std::fill_n(&tints[viewport.IndexOf({pixels.x1, y})], pixels.width(), tint);
      }
      constexpr uint32_t kZonesPerCheckpoint = 64;
      if (place % kZonesPerCheckpoint == 0)
        GR_TRY(Checkpoint("draw", place, std::ssize(*legend.zones)));
    }
  }
  for (size_t i = 0; i < tints.size(); ++i) {
    if (tints[i] == 0) continue;
    canvas.Paint(i, {.colour = tints[i] > 0 ? palette::kRoughGround : palette::kEasyGround,
                     .opacity = std::abs(tints[i])});
  }
  return absl::OkStatus();
}

absl::Status OutlineRooms(const IndexData& index, Canvas& canvas) {
  GR_ASSIGN(const RoomSet* set, index.Derived<RoomSet>());
  // Padded, so that a room which goes on in the next tile has no edge here.
  const Viewport padded = canvas.viewport().Padded(1);
  std::vector<Rect> edges;
  set->rooms.ForEachIn(padded.window(), [&](const Rect& room, uint32_t) {
    const Rect r = padded.PixelsOf(room);
    if (std::min(r.width(), r.height()) <= 2) return edges.push_back(r);
    edges.insert(edges.end(), {{r.x1, r.y1, r.x2, r.y1},
                               {r.x1, r.y1, r.x1, r.y2},
                               {r.x2, r.y1, r.x2, r.y2},
                               {r.x1, r.y2, r.x2, r.y2}});
  });
  canvas.FillUnion(edges, 0, {.colour = palette::kRoomEdge, .opacity = kOpaque * 6 / 10});
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Scenery> Scenery::Build(const Index& index, const Layers& layers,
                                       const std::optional<Field>& field) {
  Scenery scenery(index, layers);
  if (field) {
    GR_ASSIGN(scenery.field_, FieldShade::Build(index, *field));
  }
  return scenery;
}

absl::Status Scenery::Paint(float mark_size, Canvas& canvas) const {
  const IndexData& index = IndexData::Of(index_);
  GR_ASSIGN(const Silhouette* solid, Silhouette::OfSolid(index));
  GR_ASSIGN(const Silhouette* obstacles, Silhouette::OfObstacles(index));
  // A field has the colours to itself.
  const bool shows_regions = layers_.regions && !field_ && index.region_count > 1;

  if (shows_regions) GR_TRY(PaintRegions(index, canvas));
  if (field_) GR_TRY(field_->Paint(canvas));
  if (layers_.terrain && index.legend.has_terrain()) GR_TRY(PaintTerrain(index, canvas));
  if (solid != obstacles) solid->Paint(palette::kTooTight, canvas);
  GR_TRY(Checkpoint("draw", 0));
  obstacles->Paint(palette::kInk, canvas);
  if (shows_regions)
    GR_TRY(MarkTinyRegions(index, solid->PixelsInHull(canvas.viewport()), mark_size, canvas));
  if (layers_.rooms) GR_TRY(OutlineRooms(index, canvas));
  return absl::OkStatus();
}

}  // namespace gridreach

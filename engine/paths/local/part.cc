#include "paths/local/part.h"

#include <algorithm>
#include <cmath>

#include "base/size.h"
#include "map/rects.h"
#include "paths/work.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// A flood of a part, which answers for the whole map: all else is past its limit.
class PartDistances : public Distances {
 public:
  explicit PartDistances(Index part) : part_(std::move(part)) {}

  absl::Status Flood(const Sources& sources, const FieldOptions& options) {
    GR_ASSIGN(searcher_, MakeSearcher(part_, options.method, options.max_search_memory));
    GR_ASSIGN(distances_, searcher_->Flood(sources, options.direction, options.limit));
    return absl::OkStatus();
  }

  void Find(std::span<const Point> points, std::span<Nearest> found) const override {
    for (size_t i = 0; i < points.size(); ++i) {
      found[i] = {};
      if (IsRegion(IndexData::Of(part_).Locate(points[i])))
        distances_->Find(points.subspan(i, 1), found.subspan(i, 1));
    }
  }

  absl::StatusOr<Waypoints> Trace(Point point) const override { return distances_->Trace(point); }

  absl::Status Fill(const Rect& window, std::span<double> lengths) const override {
    std::ranges::fill(lengths, INFINITY);
    const Rect inside = window.Intersection(part_.bounds());
    if (inside.empty()) return absl::OkStatus();
    std::vector<double> own(inside.area());
    GR_TRY(distances_->Fill(inside, own));
    for (int32_t y = inside.y1; y <= inside.y2; ++y) {
      std::copy_n(&own[CellNumber(inside, {inside.x1, y})], inside.width(),
                  &lengths[CellNumber(window, {inside.x1, y})]);
    }
    return absl::OkStatus();
  }

 private:
  const Index part_;
  std::unique_ptr<Searcher> searcher_;
  std::unique_ptr<const Distances> distances_;
};

}  // namespace

std::optional<TerrainPart> TerrainPart::Of(const MapView& map, const Rect& window, int64_t budget) {
  const Legend& whole = map.legend();
  TerrainPart part = {CostFloor(window)};
  if (whole.costs == nullptr) part.floor.Add(window, 1);
  if (whole.costs != nullptr) {
    if (window.area() / kCellsPerWork > budget) return std::nullopt;
    part.legend.costs = whole.costs->Visit([&]<typename Cost>(std::span<const Cost> all) {
      std::vector<Cost> costs;
      costs.reserve(window.area());
      for (int32_t y = window.y1; y <= window.y2; ++y) {
        const Cost* const row = &all[CellNumber(map.bounds(), {window.x1, y})];
        costs.insert(costs.end(), row, row + window.width());
      }
      for (const Cost cost : costs) part.floor.Add(Rect::OfCell({}), cost);
      return std::make_shared<const CostRaster>(std::move(costs));
    });
  }
  if (whole.zones != nullptr) {
    // The first makes it a map with terrain, as the whole is, even if no other is here.
    auto zones = std::make_shared<std::vector<Zone>>(whole.costs == nullptr ? 1 : 0, Zone{window});
    const size_t most = ClampToSize(budget / kWorkPerShape);
    map.ZonesIn(window, most, *zones);
    if (zones->size() > most) return std::nullopt;
    for (const Zone& zone : *zones) part.floor.Add(zone.rect, zone.cost);
    if (!zones->empty()) part.legend.zones = std::move(zones);
  }
  return part;
}

absl::StatusOr<Index> IndexOfPart(const MapView& map, const Rect& window, const Legend& terrain,
                                  std::span<const Rect> solid) {
  std::vector<Rect> inside;
  AddInside(solid, window, inside);
  GR_ASSIGN(const Obstacles obstacles, Obstacles::OfRects(std::move(inside), 1));
  Model point = map.model();
  point.agent = 1;
  point.radius = 0;
  return BuildIndex({window, point, terrain, obstacles}, kHighestMaxRooms);
}

absl::StatusOr<Index> IndexOfWindow(const MapView& map, const Rect& window) {
  const std::optional<TerrainPart> terrain = TerrainPart::Of(map, window, INT64_MAX);
  if (!terrain) return OverLimit("a part of the map has too many zones");
  std::vector<Rect> solid;
  map.SolidAlong(Swath(window), SIZE_MAX, solid);
  return IndexOfPart(map, window, terrain->legend, solid);
}

absl::StatusOr<std::unique_ptr<const Distances>> FloodPart(const MapView& map,
                                                           const Sources& sources,
                                                           const FieldOptions& options,
                                                           int64_t budget) {
  if (std::isinf(options.limit)) return nullptr;
  Rect hull = sources.rects[0];
  for (const Rect& source : sources.rects) hull = hull.Hull(source);
  const auto around = [&](const Rect& rect, double steps) {
    const auto cells = static_cast<int64_t>(std::min<double>(steps + 1, UINT32_MAX));
    return Widen(rect, cells, cells, map.bounds());
  };

  // It looks further until the limit cannot be left behind, even on the cheapest ground in sight.
  constexpr double kFirstSteps = 8;
  constexpr double kMostGrowth = 4;
  std::optional<TerrainPart> terrain;
  double steps = map.legend().has_terrain() ? kFirstSteps : options.limit;
  while (true) {
    terrain = TerrainPart::Of(map, around(hull, steps), budget);
    if (!terrain) return nullptr;
    const double needed = terrain->floor.Furthest(options.limit);
    if (needed <= steps) break;
    steps = around(hull, steps) == map.bounds() ? needed : std::min(needed, kMostGrowth * steps);
  }

  constexpr size_t kObstaclesPerWindow = 4;  // Looking in one takes as long as handling these.
  const Rect window = around(hull, steps);
  size_t most = ClampToSize(budget / kWorkPerObstacle);
  std::vector<Rect> solid;
  for (const Rect& source : sources.rects) {
    if (most < kObstaclesPerWindow + solid.size()) return nullptr;
    most -= kObstaclesPerWindow;
    map.SolidAlong(Swath(around(source, steps)), most, solid);
  }
  const Bulk bulk(window, terrain->legend, std::ssize(solid) + terrain->zone_count());
  if (solid.size() > most || bulk.BuildWork(options.method) > budget) return nullptr;

  GR_ASSIGN(Index part, IndexOfPart(map, window, terrain->legend, solid));
  auto distances = std::make_unique<PartDistances>(std::move(part));
  GR_TRY(distances->Flood(sources, options));
  return distances;
}

}  // namespace gridreach

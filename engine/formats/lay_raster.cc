// Lays a raster of costs over a map, whose cells may be bigger or smaller.

#include <algorithm>
#include <cmath>

#include "base/progress.h"
#include "formats/grid_builder.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/terrain.h"

namespace gridreach {
namespace {

// Along one axis: the map's cells from `first` to `last` have their centres in the raster's
// `source`.
struct Band {
  int32_t first = 0;
  int32_t last = 0;
  int32_t source = 0;
};

// The raster's `count` cells start at `start` on the map's own plane, and each is `scale` long.
void AddBands(double start, double scale, int64_t count, std::pair<int32_t, int32_t> limits,
              std::vector<Band>& bands) {
  const auto first_cell_from = [&](int64_t source) {
    const double cell = std::ceil(start + static_cast<double>(source) * scale - 0.5 - 1e-6);
    return static_cast<int32_t>(std::clamp<double>(cell, limits.first, limits.second + 1.0));
  };
  for (int32_t source = 0; source < count; ++source) {
    const Band band = {first_cell_from(source), first_cell_from(source + 1) - 1, source};
    if (band.first <= band.last) bands.push_back(band);
  }
}

struct Placing {
  std::vector<Band> columns;
  std::vector<Band> rows;
};

absl::StatusOr<Placing> PlacingOf(const DecodedMap& raster, const Map& map) {
  const Rect& own = raster.map.bounds();
  const Rect& bounds = map.bounds();
  const std::optional<Frame>& from = raster.map.legend().frame;
  const std::optional<Frame>& to = map.legend().frame;
  GR_TRY(CheckCanPlace(raster, map));
  if (from && from->yaw != to->yaw) {
    return Invalid("the map is turned, and this raster is not; give zones or shapes instead");
  }
  const Position corner =
      from ? to->ToGrid(from->origin) : Position{1.0 * bounds.x1, 1.0 * bounds.y1};
  const double scale = from ? from->resolution / to->resolution : 1;
  Placing placing;
  for (const double turn : {0, -360, 360}) {
    if (turn != 0 && !(from && map.legend().is_globe())) break;
    AddBands(corner.x + turn / map.legend().frame.value_or(Frame{}).resolution, scale, own.width(),
             {bounds.x1, bounds.x2}, placing.columns);
  }
  AddBands(corner.y, scale, own.height(), {bounds.y1, bounds.y2}, placing.rows);
  if (to && !from) {  // An image's first row is its top, and under a frame y runs up.
    for (Band& row : placing.rows) row.source = own.y2 - row.source;
  }
  return placing;
}

// Calls visit(zone) for each run of one cost in a row of the raster, and adds its walls to `walls`.
template <typename Visit>
absl::Status ForEachZone(const Map& raster, const Placing& placing, std::vector<Rect>& walls,
                         const Visit& visit) {
  const Rect& own = raster.bounds();
  const CostRaster* const costs = raster.legend().costs.get();
  const int64_t strip_rows = std::max<int64_t>(1, (int64_t{1} << 24) / own.width());
  Rect strip = {0, -1, 0, -1};
  std::vector<uint8_t> mask;
  for (const Band& row : placing.rows) {
    GR_TRY(Checkpoint("read", row.source, own.height()));
    if (row.source < strip.y1 || row.source > strip.y2) {
      const auto y = static_cast<int32_t>(row.source / strip_rows * strip_rows);
      strip = own.Intersection({0, y, own.x2, static_cast<int32_t>(y + strip_rows - 1)});
      mask.resize(strip.area());
      GR_TRY(raster.ToMask(strip, mask));
    }
    const auto meaning_of = [&](const Band& column) {
      if (mask[(row.source - strip.y1) * own.width() + column.source] != 0) return kWall;
      return costs == nullptr ? 1 : (*costs)[row.source * own.width() + column.source];
    };
    for (auto column = placing.columns.begin(); column != placing.columns.end();) {
      Zone run = {{column->first, row.first, column->last, row.last}, meaning_of(*column)};
      while (++column != placing.columns.end() && column->first == run.rect.x2 + 1 &&
             meaning_of(*column) == run.cost) {
        run.rect.x2 = column->last;
      }
      run.cost == kWall ? walls.push_back(run.rect) : visit(run);
    }
    GR_TRY(CheckObstacleCount(std::ssize(walls)));
  }
  return absl::OkStatus();
}

// With a cost for each cell of the map.
template <typename Cost>
absl::Status PaintCosts(const Map& raster, const Placing& placing, std::vector<Rect>& walls,
                        Map& map) {
  const Rect& bounds = map.bounds();
  GR_TRY(CheckTerrainSize(bounds));
  std::vector<Cost> costs(bounds.area(), 1);
  if (const CostRaster* const before = map.legend().costs.get()) {
    before->Visit([&](auto old) { std::ranges::copy(old, costs.begin()); });
  }
  GR_TRY(ForEachZone(raster, placing, walls, [&](const Zone& zone) {
    for (int64_t y = zone.rect.y1; y <= zone.rect.y2; ++y) {
      std::fill_n(&costs[(y - bounds.y1) * bounds.width() + (zone.rect.x1 - bounds.x1)],
                  zone.rect.width(), zone.cost);
    }
  }));
  return map.SetCosts(CostRaster(std::move(costs)));
}

bool HasDoubleCosts(const Map& map) {
  const CostRaster* const costs = map.legend().costs.get();
  return costs != nullptr && costs->Visit([](auto all) { return sizeof all[0] > sizeof(float); });
}

}  // namespace

absl::Status LayRaster(DecodedMap& first, const DecodedMap& raster, bool clip) {
  Map& map = first.map;
  GR_TRY(CheckSameCrs(first.crs, raster.crs, raster.path, raster.format));
  GR_ASSIGN(const Placing placing, PlacingOf(raster, map));
  const int64_t samples = std::ssize(placing.columns) * std::ssize(placing.rows);
  if (samples == 0) return clip ? absl::OkStatus() : WhollyOutsideError();

  // A zone takes the memory of about this many cells. Zones lie over costs, so they must stay last.
  constexpr int64_t kCellsPerZone = 8;
  std::vector<Rect> walls;
  if (map.legend().zones == nullptr && map.bounds().area() / kCellsPerZone <= samples) {
    const bool needs_doubles = HasDoubleCosts(map) || HasDoubleCosts(raster.map);
    GR_TRY(
        (needs_doubles ? PaintCosts<double> : PaintCosts<float>)(raster.map, placing, walls, map));
  } else {
    std::vector<Zone> zones;
    GR_TRY(ForEachZone(raster.map, placing, walls, [&](const Zone& zone) {
      if (std::ssize(zones) <= kMaxObstacles) zones.push_back(zone);  // One more is refused below.
    }));
    GR_TRY(map.legend().AddZones(map.bounds(), zones));
  }
  return BlockAll(map, walls);
}

}  // namespace gridreach

// Terrain: tables of zones, and the choice among its other forms.

#include "formats/fit_options.h"
#include "formats/queries.h"
#include "gridreach/io.h"
#include "map/checks.h"
#include "map/terrain.h"
#include "text/table.h"

namespace gridreach {
namespace {

absl::StatusOr<Zone> ParseZone(const Table& table, const std::optional<Frame>& frame) {
  const std::span<const absl::string_view> row = table.row();
  Zone zone;
  if (row.size() == 3) {
    GR_ASSIGN(const Point cell, ParsePoint(row.first(2), frame, table.separator()));
    zone.rect = Rect::OfCell(cell);
  } else {
    GR_ASSIGN(zone.rect, ParseRect(row.first(4), frame, table.separator()));
  }
  GR_ASSIGN(zone.cost, At("the cost", ParseNumber(row.back(), table.separator())));
  GR_TRY(CheckCost(zone.cost));
  return zone;
}

}  // namespace

absl::StatusOr<std::vector<Zone>> ReadZones(const std::string& path, const Rect& bounds,
                                            const std::optional<Frame>& frame, bool clip,
                                            Files& files) {
  constexpr const char* kCost = "cost|weight";
  Schema schema = {.layouts = {{"x1", "y1", "x2", "y2", kCost},
                               {"xmin|minx", "ymin|miny", "xmax|maxx", "ymax|maxy", kCost},
                               {"x", "y", kCost}},
                   .widths = {3, 5},
                   .strict = true,
                   .takes_columns = false,
                   .advice = "a zone is x1,y1,x2,y2,cost or x,y,cost"};
  if (!frame) schema.layouts.push_back({"col|column", "row", kCost});
  GR_ASSIGN(LineReader lines, LineReader::Open(files, path));
  GR_ASSIGN(Table table, Table::Open(std::move(lines), std::move(schema)));
  if (frame) GR_TRY(CheckUnits(table));
  std::vector<Zone> zones;
  while (true) {
    GR_ASSIGN(const bool more, table.Next());
    if (!more) return zones;
    const absl::StatusOr<Zone> zone = ParseZone(table, frame);
    if (!zone.ok()) return At(table.Location(), zone.status());
    if (zone->rect.Overlaps(bounds)) {
      zones.push_back({zone->rect.Intersection(bounds), zone->cost});
    } else if (!clip) {
      return Invalid(table.Location(),
                     ": the zone is outside the map; x and y may be swapped, and ",
                     "`clip` drops it");
    }
    if (std::ssize(zones) > kMaxObstacles)
      return At(table.Location(), CheckZoneCount(zones.size()));
  }
}

absl::Status LayTerrain(DecodedMap& first, ReadRun& run) {
  using enum Format;
  const ReadOptions& options = run.options;
  const std::string& path = options.terrain;
  const Rect& bounds = first.map.bounds();
  Legend& legend = first.map.legend();
  const Format format = FormatOfName(path);
  if (format == kAuto) {
    run.formats.push_back(format);
    const std::optional<Frame> frame = options.terrain_in_cells ? std::nullopt : legend.frame;
    GR_ASSIGN(const std::vector<Zone> zones,
              ReadZones(path, bounds, frame, options.clip, run.files));
    return legend.AddZones(bounds, zones);
  }
  const auto wrong_kind = [&] {
    return Invalid(path, ": `terrain` takes a table of zones, shapes with a cost, or a raster");
  };
  if (format == kIndex || format == kRos || format == kMovingAi) return wrong_kind();
  GR_ASSIGN(const DecodedMap terrain, ReadMapFile(path, Role::kTerrain, run));
  run.formats.push_back(terrain.format);
  if (terrain.format == kTiled) return wrong_kind();
  if (HasShapes(terrain.format)) return legend.AddZones(bounds, terrain.zones);
  return At(path, LayRaster(first, terrain, options.clip));
}

}  // namespace gridreach

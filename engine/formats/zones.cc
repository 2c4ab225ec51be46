// Terrain zones, from a table or from GeoJSON.

#include "formats/document.h"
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

bool HasGeoJsonTerrain(const ReadOptions& options) {
  const Format format = FormatOfName(options.terrain);
  return format == Format::kGeoJson || format == Format::kJson;
}

absl::StatusOr<std::vector<Zone>> ReadTerrain(const DecodedMap& below, const ReadOptions& options,
                                              Files& files) {
  if (HasGeoJsonTerrain(options)) {
    GR_ASSIGN(const std::unique_ptr<Document> document,
              Document::Read(options.terrain, Format::kGeoJson, files));
    return At(DisplayName(options.terrain), ReadGeoJsonZones(*document, options, below));
  }
  const Map& map = below.map;
  const std::optional<Frame> frame = options.terrain_in_cells ? std::nullopt : map.legend().frame;
  return ReadZones(options.terrain, map.bounds(), frame, options.clip, files);
}

}  // namespace gridreach

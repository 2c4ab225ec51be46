// GeoJSON, as RFC 7946 has it.

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "compress/compress.h"
#include "formats/document.h"
#include "formats/readers.h"
#include "map/checks.h"
#include "map/globe.h"
#include "map/terrain.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::StatusOr<Position> PositionOf(const Json& value) {
  if (!value.IsArray() || value.Size() < 2 || !value[0].IsNumber() || !value[1].IsNumber()) {
    return Invalid("a position must be two or three numbers; the coordinates may be nested too ",
                   "deep or too shallow for their type");
  }
  return Position{value[0].GetDouble(), value[1].GetDouble()};
}

template <typename Visit>
absl::Status ForEachItem(const Json& array, const char* name, const Visit& visit) {
  if (!array.IsArray())
    return Invalid("\"", name, "\" is missing, or is not an array where it must be");
  for (const Json& item : array.GetArray()) GR_TRY(visit(item));
  return absl::OkStatus();
}

// Visits the members of a collection, which are in its `list`. An error says which failed.
template <typename Visit>
absl::Status ForEachMember(const Json& collection, const char* list, const Visit& visit) {
  int number = 0;
  return ForEachItem(MemberOf(collection, list), list, [&](const Json& item) {
    ++number;
    const absl::Status status = visit(item);
    return status.ok() ? status : At(absl::StrCat(list, "[", number - 1, "]"), status);
  });
}

absl::StatusOr<std::vector<Position>> PositionsOf(const Json& array) {
  std::vector<Position> positions;
  positions.reserve(array.IsArray() ? array.Size() : 0);
  GR_TRY(ForEachItem(array, "coordinates", [&](const Json& item) -> absl::Status {
    GR_ASSIGN(positions.emplace_back(), PositionOf(item));
    return absl::OkStatus();
  }));
  return positions;
}

// `type` is Point, LineString or Polygon.
absl::Status AddGeometry(absl::string_view type, const Json& coordinates,
                         std::vector<Shape>& shapes) {
  if (coordinates.IsArray() && coordinates.Empty()) return absl::OkStatus();
  if (type == "Point") {
    GR_ASSIGN(const Position point, PositionOf(coordinates));
    shapes.emplace_back(Line{{point}});
  } else if (type == "LineString") {
    GR_ASSIGN(std::vector<Position> points, PositionsOf(coordinates));
    shapes.emplace_back(Line{std::move(points)});
  } else {
    Polygon polygon;
    GR_TRY(ForEachItem(coordinates, "coordinates", [&](const Json& item) -> absl::Status {
      GR_ASSIGN(std::vector<Position> ring, PositionsOf(item));
      if (ring.size() < 4 || ring.front() != ring.back()) {
        return Invalid("a polygon's ring is not closed: it needs four positions or more, and must ",
                       "end where it starts; an open line is a LineString");
      }
      polygon.rings.push_back(std::move(ring));
      return absl::OkStatus();
    }));
    shapes.emplace_back(std::move(polygon));
  }
  return absl::OkStatus();
}

absl::Status AddObject(const Json& object, int depth, std::vector<Shape>& shapes) {
  constexpr int kDeepest = 32;
  if (depth > kDeepest) return OverLimit("collections are nested more than ", kDeepest, " deep");
  absl::string_view type = TextOf(MemberOf(object, "type"));
  if (type == "FeatureCollection" || type == "GeometryCollection") {
    const char* const list = type == "FeatureCollection" ? "features" : "geometries";
    return ForEachMember(object, list,
                         [&](const Json& item) { return AddObject(item, depth + 1, shapes); });
  }
  if (type == "Feature") {
    if (!object.HasMember("geometry")) return Invalid("the feature has no \"geometry\"");
    const Json& geometry = MemberOf(object, "geometry");
    return geometry.IsNull() ? absl::OkStatus() : AddObject(geometry, depth + 1, shapes);
  }
  const std::string whole_type = Quoted(type);
  const bool is_multi = absl::ConsumePrefix(&type, "Multi");
  if (type != "Point" && type != "LineString" && type != "Polygon") {
    return Invalid("the type ", whole_type, " is not one of GeoJSON's");
  }
  const auto add = [&](const Json& coordinates) { return AddGeometry(type, coordinates, shapes); };
  const Json& coordinates = MemberOf(object, "coordinates");
  return is_multi ? ForEachItem(coordinates, "coordinates", add) : add(coordinates);
}

std::optional<Extent> BoxOf(const Json& json) {
  const Json& box = MemberOf(json, "bbox");
  const auto is_number = [](const Json& value) { return value.IsNumber(); };
  if (!box.IsArray() || (box.Size() != 4 && box.Size() != 6) ||
      !std::all_of(box.Begin(), box.End(), is_number)) {
    return std::nullopt;
  }
  const rapidjson::SizeType half = box.Size() / 2;
  return Extent{{box[0].GetDouble(), box[1].GetDouble()},
                {box[half].GetDouble(), box[half + 1].GetDouble()}};
}

// Files round their numbers to a little beyond the limits.
bool CouldBeDegrees(Position p) { return std::abs(p.x) <= 360.001 && std::abs(p.y) <= 90.001; }

// A millionth of a cell more is rounding.
int64_t CellsAcross(double side) {
  return static_cast<int64_t>(std::clamp(std::ceil(side - 1e-6), 1.0, 1e18));
}

// The box to cover, with its lowest corner first. On the globe, its east may be beyond 180°.
absl::StatusOr<Extent> ExtentOn(Surface surface, const std::optional<Extent>& given) {
  if (!given && surface == Surface::kGlobe) return Extent{{-180, -90}, {180, 90}};
  if (!given) return Invalid("the file has no \"bbox\", so it needs `extent=X1,Y1,X2,Y2`");
  const auto [south, north] = std::minmax(given->low.y, given->high.y);
  const auto [west, east] = std::minmax(given->low.x, given->high.x);
  if (surface == Surface::kPlane) return Extent{{west, south}, {east, north}};
  const double span = given->low.x <= given->high.x ? east - west : 360 - (east - west);
  return Extent{{given->low.x, std::max(south, -90.0)},
                {given->low.x + std::min(span, 360.0), std::min(north, 90.0)}};
}

absl::StatusOr<ShapeGrid> GridOver(const Extent& extent, Surface surface, double resolution) {
  Frame frame = {.resolution = resolution, .origin = extent.low, .surface = surface};
  GR_TRY(frame.Check());
  const bool is_globe = surface == Surface::kGlobe;
  Position far = frame.ToGrid(extent.high);
  if (!(far.x > 0 && far.y > 0)) return Invalid("the box to cover has no area");
  if (is_globe && static_cast<double>(CellsAcross(far.x)) + 1e-6 >= 360 / resolution) {
    const auto columns = static_cast<double>(CellsAcross(360 / resolution));
    frame.resolution = 360 / columns;  // So that whole cells go round.
    far = {columns, frame.ToGrid(extent.high).y};
  }
  int64_t rows = CellsAcross(far.y);
  const double last_centre = frame.FromGrid({0, static_cast<double>(rows) - 0.499}).y;
  if (is_globe && last_centre >= 90 && rows > 1) --rows;
  GR_ASSIGN(const Rect bounds, BoundsOfSize(CellsAcross(far.x), rows));
  if (is_globe) GR_TRY(CheckGlobe(bounds, frame));
  return ShapeGrid{bounds, frame, far};
}

// A tight box has points and lines on its far edges, which lie in the first cells beyond it.
void KeepOnFarEdges(std::vector<Shape>& shapes, const ShapeGrid& grid) {
  const Frame& frame = *grid.frame;
  const Rect& bounds = grid.bounds;
  const Position last = frame.FromGrid({bounds.x2 + 0.999, bounds.y2 + 0.999});
  const Position edge = frame.FromGrid({bounds.x2 + 1.001, bounds.y2 + 1.001});
  for (Shape& shape : shapes) {
    Line* const line = std::get_if<Line>(&shape);
    if (line == nullptr) continue;
    for (Position& point : line->points) {
      if (point.x > last.x && point.x < edge.x) point.x = last.x;
      if (point.y > last.y && point.y < edge.y) point.y = last.y;
    }
  }
}

// A line's points, or a polygon's outline.
const std::vector<Position>& PointsOf(const Shape& shape) {
  const Line* const line = std::get_if<Line>(&shape);
  return line != nullptr ? line->points : std::get<Polygon>(shape).rings[0];
}

// RFC 7946 has only degrees, but GDAL and QGIS still write the older "crs" member for other
// systems.
Crs CrsOf(const Json& json, std::span<const Shape> shapes) {
  const Json& properties = MemberOf(MemberOf(json, "crs"), "properties");
  const absl::string_view name = TextOf(MemberOf(properties, "name"));
  if (!name.empty()) return Crs::Named(name);
  const auto all_fit = [&](const Shape& shape) {
    return std::ranges::all_of(PointsOf(shape), CouldBeDegrees);
  };
  const bool likely_degrees = !shapes.empty() && std::ranges::all_of(shapes, all_fit);
  return {likely_degrees ? Crs::Kind::kLikelyDegrees : Crs::Kind::kUnknown};
}

// With `invert`, shapes are free space. A cell that any obstacle reaches into must stay blocked, so
// polygons free only the cells that they cover wholly. A line frees those that it touches.
absl::StatusOr<std::vector<Rect>> FreedCells(std::vector<Shape> shapes, const ShapeGrid& grid,
                                             int64_t max_rooms) {
  std::vector<Polygon> polygons;
  for (Shape& shape : shapes) {
    if (Polygon* polygon = std::get_if<Polygon>(&shape)) polygons.push_back(std::move(*polygon));
  }
  std::erase_if(shapes, [](const Shape& shape) { return std::holds_alternative<Polygon>(shape); });
  GR_ASSIGN(std::vector<Rect> outside, RasterizeOutside(polygons, grid));
  GR_ASSIGN(std::vector<Rect> freed, Complement(grid.bounds, std::move(outside), max_rooms));
  GR_ASSIGN(const std::vector<Rect> lines, Rasterize(shapes, grid, Cover::kTouched));
  freed.insert(freed.end(), lines.begin(), lines.end());
  return freed;
}

// A shape beyond the file's own bbox means that the box is out of date, or is not the user's
// choice.
absl::Status CheckInBox(std::span<const Shape> shapes, const Extent& box, Surface surface) {
  for (const Shape& shape : shapes) {
    const std::vector<Position>& points = PointsOf(shape);
    const auto [left, right] = std::ranges::minmax(points, {}, &Position::x);
    const auto [bottom, top] = std::ranges::minmax(points, {}, &Position::y);
    const double turns = surface == Surface::kGlobe ? std::ceil((box.low.x - right.x) / 360) : 0;
    if (right.x + 360 * turns < box.low.x || left.x + 360 * turns > box.high.x ||
        top.y < box.low.y || bottom.y > box.high.y) {
      return Invalid("the shape at ", points[0].x, ",", points[0].y,
                     " is outside the file's bbox; x ",
                     "and y may be swapped; `extent` gives another box, and `clip` drops it");
    }
  }
  return absl::OkStatus();
}

// The grid that the options and the file ask for.
absl::StatusOr<ShapeGrid> GridFor(const Json& json, const Crs& crs, std::span<const Shape> shapes,
                                  const ReadOptions& options) {
  if (!options.resolution)
    return Invalid("GeoJSON needs `resolution`: a cell's side, in the file's units");
  const std::optional<Extent> given = options.extent ? options.extent : BoxOf(json);
  const bool box_fits = !given || (CouldBeDegrees(given->low) && CouldBeDegrees(given->high));
  const bool shapes_fit =
      crs.kind == Crs::Kind::kLikelyDegrees || (crs.kind == Crs::Kind::kUnknown && shapes.empty());
  const bool in_degrees = crs.kind == Crs::Kind::kDegrees || (shapes_fit && box_fits);
  const Surface surface = options.surface.value_or(in_degrees ? Surface::kGlobe : Surface::kPlane);
  if (surface == Surface::kGlobe && crs.kind != Crs::Kind::kDegrees && !shapes_fit)
    return Invalid(
        "`surface=globe` needs longitudes and latitudes, and the file is not in degrees");
  GR_ASSIGN(const Extent extent, ExtentOn(surface, given));
  if (given && !options.extent && !options.clip) GR_TRY(CheckInBox(shapes, extent, surface));
  return GridOver(extent, surface, *options.resolution);
}

absl::Status NoCellError(const char* verb) {
  return Invalid("no shape ", verb, " a cell of the map; x and y may be swapped, or the units may ",
                 "differ, and `clip` allows it");
}

// GIS tools write the name in either case, and sometimes the number as text.
absl::StatusOr<double> CostOfFeature(const Json& feature) {
  if (const Json& properties = MemberOf(feature, "properties"); properties.IsObject()) {
    for (const auto& [name, value] : properties.GetObject()) {
      if (!absl::EqualsIgnoreCase(TextOf(name), "cost")) continue;
      if (value.IsNumber()) return value.GetDouble();
      if (value.IsString()) return At("the cost", ParseNumber(TextOf(value)));
    }
  }
  return Invalid("a zone must be a feature that has a number as its \"cost\" property");
}

}  // namespace

absl::StatusOr<DecodedMap> ReadGeoJson(const Document& document, const ReadOptions& options,
                                       const DecodedMap* below) {
  std::vector<Shape> shapes;
  GR_TRY(AddObject(document.json, 0, shapes));
  const Crs crs = CrsOf(document.json, shapes);
  ShapeGrid grid;
  if (below != nullptr) {
    GR_TRY(CheckSameCrs(below->crs, crs));
    grid = {below->map.bounds(), below->map.legend().frame, below->far_corner};
  } else {
    GR_ASSIGN(grid, GridFor(document.json, crs, shapes, options));
    KeepOnFarEdges(shapes, grid);
  }
  const bool needs_cells = !shapes.empty() && !options.clip;
  const Cover cover = options.cover.value_or(Cover::kTouched);
  GR_ASSIGN(std::vector<Rect> rects, options.invert && cover == Cover::kTouched
                                         ? FreedCells(std::move(shapes), grid, options.max_rooms)
                                         : Rasterize(shapes, grid, cover));
  if (rects.empty() && needs_cells) {
    return NoCellError(options.invert ? "frees" : "blocks");
  }
  GR_ASSIGN(Map map, MapOfRects(grid.bounds, std::move(rects), options));
  map.legend().frame = grid.frame;
  return DecodedMap{
      .map = std::move(map), .format = Format::kGeoJson, .crs = crs, .far_corner = grid.far_corner};
}

absl::StatusOr<std::vector<Zone>> ReadGeoJsonZones(const Document& document,
                                                   const ReadOptions& options,
                                                   const DecodedMap& below) {
  const Json& json = document.json;
  const bool is_collection = TextOf(MemberOf(json, "type")) == "FeatureCollection";
  ShapeGrid grid = {below.map.bounds()};
  if (!options.terrain_in_cells) grid = {grid.bounds, below.map.legend().frame, below.far_corner};
  std::vector<Shape> shapes;
  std::vector<Zone> zones;
  const auto add = [&](const Json& feature) -> absl::Status {
    const size_t first = shapes.size();
    GR_TRY(AddObject(feature, 1, shapes));
    if (shapes.size() == first) return absl::OkStatus();
    GR_ASSIGN(const double cost, CostOfFeature(feature));
    GR_TRY(CheckCost(cost));
    GR_ASSIGN(const std::vector<Rect> rects, Rasterize(std::span(shapes).subspan(first), grid,
                                                       options.cover.value_or(Cover::kTouched)));
    for (const Rect& rect : rects) zones.push_back({rect, cost});
    return CheckZoneCount(zones.size());
  };
  GR_TRY(is_collection ? ForEachMember(json, "features", add) : add(json));
  if (!options.terrain_in_cells) GR_TRY(CheckSameCrs(below.crs, CrsOf(json, shapes)));
  if (zones.empty() && !shapes.empty() && !options.clip) return NoCellError("covers");
  return zones;
}

}  // namespace gridreach

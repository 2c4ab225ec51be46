#include "formats/features.h"

#include <algorithm>

#include "compress/compress.h"
#include "map/checks.h"
#include "map/globe.h"
#include "map/terrain.h"

namespace gridreach {
namespace {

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

// The least box that holds the shapes, and that has an area.
Extent HullOf(std::span<const Shape> shapes, double resolution) {
  Extent hull = {PointsOf(shapes[0])[0], PointsOf(shapes[0])[0]};
  for (const Shape& shape : shapes) {
    for (const Position p : PointsOf(shape)) {
      hull = {{std::min(hull.low.x, p.x), std::min(hull.low.y, p.y)},
              {std::max(hull.high.x, p.x), std::max(hull.high.y, p.y)}};
    }
  }
  return {hull.low,
          {std::max(hull.high.x, hull.low.x + resolution),
           std::max(hull.high.y, hull.low.y + resolution)}};
}

// The grid that the options and the file ask for.
absl::StatusOr<ShapeGrid> GridFor(const Features& features, const ReadOptions& options) {
  const Crs& crs = features.crs;
  const std::vector<Shape>& shapes = features.shapes;
  if (!options.resolution)
    return Invalid("a map of shapes needs `resolution`: a cell's side, in the file's units");
  std::optional<Extent> given = options.extent ? options.extent : features.box;
  const bool box_fits = !given || (CouldBeDegrees(given->low) && CouldBeDegrees(given->high));
  const bool shapes_fit =
      crs.kind == Crs::Kind::kLikelyDegrees || (crs.kind == Crs::Kind::kUnknown && shapes.empty());
  const bool in_degrees = crs.kind == Crs::Kind::kDegrees || (shapes_fit && box_fits);
  const Surface surface = options.surface.value_or(in_degrees ? Surface::kGlobe : Surface::kPlane);
  const bool is_unnamed_layer =
      features.format == Format::kVector && crs.kind == Crs::Kind::kUnknown;
  if (surface == Surface::kGlobe && crs.kind != Crs::Kind::kDegrees && !shapes_fit &&
      !is_unnamed_layer)
    return Invalid(
        "`surface=globe` needs longitudes and latitudes, and the file is not in degrees");
  if (!given && features.format == Format::kVector && surface == Surface::kPlane &&
      !shapes.empty()) {
    given = HullOf(shapes, *options.resolution);
  }
  GR_ASSIGN(const Extent extent, ExtentOn(surface, given));
  if (given && !options.extent && !options.clip) GR_TRY(CheckInBox(shapes, extent, surface));
  return GridOver(extent, surface, *options.resolution);
}

absl::Status NoCellError(const char* verb) {
  return Invalid("no shape ", verb, " a cell of the map; x and y may be swapped, or the units may ",
                 "differ, and `clip` allows it");
}

absl::StatusOr<std::vector<Zone>> ZonesOf(const Features& features, const ShapeGrid& grid,
                                          const ReadOptions& options) {
  std::vector<Zone> zones;
  for (size_t i = 0; i < features.shapes.size(); ++i) {
    GR_ASSIGN(const std::vector<Rect> rects,
              Rasterize({&features.shapes[i], 1}, grid, options.cover.value_or(Cover::kTouched)));
    for (const Rect& rect : rects) zones.push_back({rect, features.costs[i]});
    GR_TRY(CheckZoneCount(zones.size()));
  }
  if (zones.empty() && !features.shapes.empty() && !options.clip) return NoCellError("covers");
  return zones;
}

}  // namespace

const std::vector<Position>& PointsOf(const Shape& shape) {
  const Line* const line = std::get_if<Line>(&shape);
  return line != nullptr ? line->points : std::get<Polygon>(shape).rings[0];
}

absl::StatusOr<std::vector<Rect>> CellsOfShapes(std::vector<Shape> shapes, const ShapeGrid& grid,
                                                const ReadOptions& options) {
  const Cover cover = options.cover.value_or(Cover::kTouched);
  return options.invert && cover == Cover::kTouched
             ? FreedCells(std::move(shapes), grid, options.max_rooms)
             : Rasterize(shapes, grid, cover);
}

absl::StatusOr<DecodedMap> MapOfFeatures(Features features, const ReadOptions& options, Role role,
                                         const DecodedMap* first) {
  ShapeGrid grid;
  if (role == Role::kFirst) {
    GR_ASSIGN(grid, GridFor(features, options));
    KeepOnFarEdges(features.shapes, grid);
  } else if (role == Role::kTerrain && options.terrain_in_cells) {
    grid = {first->map.bounds()};
  } else {
    GR_TRY(CheckSameCrs(first->crs, features.crs, features.path, features.format));
    grid = {first->map.bounds(), first->map.legend().frame, first->far_corner};
  }
  DecodedMap decoded = {.map = Map(grid.bounds),
                        .format = features.format,
                        .crs = features.crs,
                        .far_corner = grid.far_corner};
  if (role == Role::kTerrain) {
    GR_ASSIGN(decoded.zones, ZonesOf(features, grid, options));
    return decoded;
  }
  const bool needs_cells = !features.shapes.empty() && !options.clip;
  GR_ASSIGN(std::vector<Rect> rects, CellsOfShapes(std::move(features.shapes), grid, options));
  if (rects.empty() && needs_cells) return NoCellError(options.invert ? "frees" : "blocks");
  GR_ASSIGN(decoded.map, MapOfRects(grid.bounds, std::move(rects), options));
  decoded.map.legend().frame = grid.frame;
  return decoded;
}

}  // namespace gridreach

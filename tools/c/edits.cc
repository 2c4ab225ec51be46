#include <array>
#include <cmath>

#include "gridreach/shapes.h"
#include "world.h"

namespace gridreach::c {
namespace {

// A shape's points are not rounded to cells, and all lie on one floor.
struct Outline {
  std::vector<std::vector<Position>> parts;
  int32_t floor = 0;
};

Outline OutlineOf(const Units& units, const double* points, std::span<const size_t> part_sizes) {
  const size_t size = units.dimensions();
  Outline outline;
  const double* const first = points;
  for (const size_t count : part_sizes) {
    std::vector<Position>& part = outline.parts.emplace_back();
    const std::span<const double> numbers = Given(points, "points", count, size);
    for (size_t i = 0; i < numbers.size(); i += size) {
      part.push_back({numbers[i], numbers[i + 1]});
      if (units.has_floors() && numbers[i + 2] != first[2]) Refuse("a shape lies on one floor");
    }
    points += numbers.size();
  }
  if (points == first) Refuse("a shape needs a point");
  if (units.has_floors()) {
    Ok(units.CellOf(std::array{0.0, 0.0, first[2]}));  // It fails if there is no such floor.
    outline.floor = static_cast<int32_t>(first[2]);
  }
  return outline;
}

Shape ShapeOf(int32_t kind, const std::vector<std::vector<Position>>& parts, double size) {
  if (kind == GR_POLYGON) return Polygon{parts};
  if (kind == GR_LINE && parts.size() == 1) return Line{parts[0], size};
  if (kind == GR_DISC && parts.size() == 1 && parts[0].size() == 1) return Disc{parts[0][0], size};
  Refuse("a shape is a polygon, a line of one part, or a disc round one point");
}

std::vector<Rect> CellsOf(const Shape& shape, Cover cover, int32_t number,
                          const Session::Setting& setting) {
  const Legend& legend = setting.map->legend();
  const Floor floor =
      legend.floors ? legend.floors->at(number) : Floor{setting.map->bounds(), legend.frame};
  std::vector<Rect> rects = Ok(Rasterize(
      {&shape, 1}, floor.bounds, setting.units.frame() ? floor.frame : std::nullopt, cover));
  for (Rect& rect : rects) rect = {rect.x1, rect.y1 + floor.shift, rect.x2, rect.y2 + floor.shift};
  return rects;
}

// There is one cost, or one for each rectangle.
void LayZones(const Session::Setting& setting, std::span<const Rect> rects,
              std::span<const double> costs) {
  std::vector<Zone> zones(rects.size());
  for (size_t i = 0; i < rects.size(); ++i) {
    if (!rects[i].Overlaps(setting.map->bounds())) Refuse("place ", i, " is outside the map");
    zones[i] = {rects[i], costs[costs.size() == 1 ? 0 : i]};
  }
  Ok(setting.map->AddZones(zones, setting.request.group));
}

}  // namespace

extern "C" {

gr_result gr_block(gr_world* world, const double* places, size_t count, size_t row_size,
                   const char* options) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kBlock, options);
    Ok(map->BlockAll(RectsOf(units, places, count, row_size), request.group));
  });
}

gr_result gr_clear(gr_world* world, const double* places, size_t count, size_t row_size,
                   const char* options) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kClear, options);
    Ok(map->ClearAll(RectsOf(units, places, count, row_size), request.group));
  });
}

gr_result gr_set_cost(gr_world* world, const double* places, size_t count, size_t row_size,
                      const double* costs, size_t cost_count, const char* options) {
  return Guard([&] {
    const Session::Setting& setting = Given(world, "world").Set(Op::kBlock, options);
    if (cost_count != 1 && cost_count != count) Refuse("give one cost, or one for each place");
    LayZones(setting, RectsOf(setting.units, places, count, row_size),
             Given(costs, "costs", cost_count));
  });
}

gr_result gr_set_tiles(gr_world* world, const double* origin, const uint8_t* mask, int32_t width,
                       int32_t height, const char* options) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kSet, options);
    if (width < 1 || height < 1) Refuse("a chunk's width and height must be 1 or more");
    Ok(map->SetTiles(Given(mask, "mask", height, width), width, height,
                     PointsOf(units, origin, "origin", 1)[0], request.group));
  });
}

gr_result gr_lay_shape(gr_world* world, int32_t shape, const double* points,
                       const size_t* part_sizes, size_t part_count, double size,
                       const char* options) {
  return Guard([&] {
    const Session::Setting& setting = Given(world, "world").Set(Op::kCost, options);
    const Outline outline =
        OutlineOf(setting.units, points, Given(part_sizes, "part_sizes", part_count));
    const Cover cover = (shape & GR_COVER_CENTRE) != 0 ? Cover::kCentre : Cover::kTouched;
    const std::vector<Rect> rects = CellsOf(ShapeOf(shape & ~GR_COVER_CENTRE, outline.parts, size),
                                            cover, outline.floor, setting);
    const Request& request = setting.request;
    if (request.cost) return LayZones(setting, rects, {&*request.cost, 1});
    Ok(setting.map->BlockAll(rects, request.group));
  });
}

gr_result gr_block_path(gr_world* world, const gr_path* path, double spacing, const char* options) {
  return Guard([&] {
    const auto& [request, units, map] = Given(world, "world").Set(Op::kBlock, options);
    if (Given(path, "path").waypoint_count == 0) Refuse("there is no path to block");
    // A spacing that is a whole number of cells may come out a little above it.
    const double cells = std::ceil(spacing / units.cell_size() - 1e-6);
    if (!(spacing >= 0 && cells <= kMaxCoordinate)) {
      Refuse("the spacing must be from 0 to ", kMaxCoordinate, " cells");
    }
    std::vector<LinkTaken> links;
    for (const gr_link& link : Given(path->links, "links", path->link_count)) {
      links.push_back({link.link, link.waypoint});
    }
    Ok(map->BlockPath(PointsOf(units, path->waypoints, "waypoints", path->waypoint_count),
                      static_cast<int32_t>(cells), request.group, links));
  });
}

}  // extern "C"
}  // namespace gridreach::c

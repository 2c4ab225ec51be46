#include "world.h"

namespace gridreach::c {
namespace {

Units::Outline OutlineOf(int32_t shape, const double* points, std::span<const size_t> part_sizes,
                         size_t dimensions) {
  using Kind = Units::Outline::Kind;
  static_assert(Kind{GR_LINE} == Kind::kLine && Kind{GR_DISC} == Kind::kDisc);
  const int32_t kind = shape & ~GR_COVER_CENTRE;
  if (kind < GR_POLYGON || kind > GR_DISC) Refuse("a shape is a polygon, a line or a disc");
  Units::Outline outline = {.kind = static_cast<Kind>(kind),
                            .cover = kind == shape ? Cover::kTouched : Cover::kCentre};
  const double* const first = points;
  for (const size_t count : part_sizes)
    points += outline.parts.emplace_back(Given(points, "points", count, dimensions)).size();
  if (points == first) Refuse("a shape needs a point");
  return outline;
}

// There is one cost, or one for each rectangle.
void LayZones(const Session::Setting& setting, std::span<const Rect> rects,
              std::span<const double> costs) {
  std::vector<Zone> zones(rects.size());
  for (size_t i = 0; i < rects.size(); ++i) {
    Ok(setting.map->legend().CheckMeets(setting.map->bounds(), rects[i]));
    zones[i] = {rects[i], costs[costs.size() == 1 ? 0 : i]};
  }
  Ok(setting.map->AddZones(zones, setting.request.group));
}

// Blocks the cells, or lays a zone on them if the options have a cost.
void Lay(const Session::Setting& setting, std::span<const Rect> rects) {
  const Request& request = setting.request;
  if (request.cost) return LayZones(setting, rects, {&*request.cost, 1});
  Ok(setting.map->BlockAll(rects, request.group));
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
    Units::Outline outline = OutlineOf(shape, points, Given(part_sizes, "part_sizes", part_count),
                                       setting.units.dimensions());
    outline.size = size;
    Lay(setting, Ok(setting.units.CellsOf(outline, setting.map->bounds())));
  });
}

gr_result gr_block_path(gr_world* world, const gr_path* path, double spacing, const char* options) {
  return Guard([&] {
    const Session::Setting& setting = Given(world, "world").Set(Op::kCost, options);
    const auto& [request, units, map] = setting;
    if (Given(path, "path").waypoint_count == 0) Refuse("there is no path to block");
    const int32_t cells = Ok(units.SpacingOf(spacing));
    std::vector<LinkTaken> links;
    for (const gr_link& link : Given(path->links, "links", path->link_count)) {
      links.push_back({link.link, link.waypoint});
    }
    const Points waypoints = PointsOf(units, path->waypoints, "waypoints", path->waypoint_count);
    Lay(setting, Ok(map->CellsAlong(waypoints, cells, links)));
  });
}

}  // extern "C"
}  // namespace gridreach::c

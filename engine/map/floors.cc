#include "map/floors.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/size.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"
#include "map/links.h"
#include "map/obstacles.h"
#include "map/rects.h"
#include "map/terrain.h"

namespace gridreach {
namespace {

// The rows that stand for those of each floor and of the ground round it, before floor 0.
class OuterBands {
 public:
  explicit OuterBands(std::span<const Floor> floors)
      : floors_(floors),
        height_((int64_t{floors[0].bounds.y1} + kMaxCoordinate) / std::ssize(floors)) {}

  int32_t FloorAt(int32_t y) const {
    const int64_t band = (int64_t{y} + kMaxCoordinate) / std::max<int64_t>(height_, 1);
    return static_cast<int32_t>(std::clamp<int64_t>(band, 0, std::ssize(floors_) - 1));
  }
  bool Holds(int32_t floor, int64_t y) const {
    return FirstRow(floor) <= y && y < FirstRow(floor) + height_;
  }
  // What a band adds to the y of its floor, whose middle is then its own.
  int64_t Shift(int32_t floor) const {
    const Rect& own = floors_[floor].bounds;
    return FirstRow(floor) + height_ / 2 - (own.y1 + own.height() / 2);
  }

 private:
  int64_t FirstRow(int32_t floor) const { return floor * height_ - kMaxCoordinate; }

  std::span<const Floor> floors_;
  int64_t height_;
};

int32_t ClampedToRange(int64_t y) {
  return static_cast<int32_t>(std::clamp<int64_t>(y, -kMaxCoordinate, kMaxCoordinate));
}

absl::Status CheckLikeGround(const Floor& floor, size_t number, const Floor& ground) {
  GR_TRY(CheckBounds(floor.bounds));
  if (floor.frame.has_value() != ground.frame.has_value()) {
    return Invalid(
        "floor ", number,
        floor.frame ? " has a frame, and floor 0 has none" : " has no frame, and floor 0 has one");
  }
  if (!floor.frame) return absl::OkStatus();
  GR_TRY(floor.frame->Check());
  if (floor.frame->surface == Surface::kGlobe)
    return Invalid("a map on the globe cannot have floors; use `surface=plane`");
  if (std::abs(floor.frame->resolution / ground.frame->resolution - 1) > 1e-9) {
    return Invalid("the cells of floor ", number, " are ", floor.frame->resolution,
                   " a side, and those of floor 0 are ", ground.frame->resolution);
  }
  return absl::OkStatus();
}

// Sets their shifts, and returns the bounds of the grid.
absl::StatusOr<Rect> LayApart(std::span<Floor> floors) {
  if (std::ssize(floors) > kMaxFloors)
    return OverLimit("a map is limited to ", kMaxFloors, " floors");
  Rect grid = floors[0].bounds;
  for (size_t i = 0; i < floors.size(); ++i) {
    GR_TRY(CheckLikeGround(floors[i], i, floors[0]));
    const int64_t shift = i == 0 ? 0 : int64_t{grid.y2} + 2 - floors[i].bounds.y1;
    if (floors[i].bounds.y2 + shift > kMaxCoordinate) {
      return OverLimit("the floors are too tall in all for the coordinate limit of ±",
                       kMaxCoordinate, "; give them a `size`");
    }
    floors[i].shift = static_cast<int32_t>(shift);
    grid = grid.Hull(floors[i].on_grid());
  }
  return grid;
}

Point Shifted(Point cell, const Floor& floor) { return {cell.x, cell.y + floor.shift}; }
Rect Shifted(const Rect& rect, const Floor& floor) {
  return Rect::OfCorners(Shifted(rect.low(), floor), Shifted(rect.high(), floor));
}

// The floor's obstacles, the row before it, and what lies to its left and right.
void AddFloorsObstacles(const Map& map, const Floor& floor, const Rect& grid,
                        std::vector<Rect>& rects) {
  const Rect own = floor.on_grid();
  for (const Rect& rest :
       {Rect{grid.x1, own.y1 - 1, grid.x2, own.y1 - 1}, Rect{grid.x1, own.y1, own.x1 - 1, own.y2},
        Rect{own.x2 + 1, own.y1, grid.x2, own.y2}}) {
    if (!rest.empty() && grid.Contains(rest)) rects.push_back(rest);
  }
  for (const Rect& rect : map.ToRects()) rects.push_back(Shifted(rect, floor));
}

template <typename Cost>
CostRaster StackCosts(std::span<const Map> maps, std::span<const Floor> floors, const Rect& grid) {
  std::vector<Cost> all(ToSize(grid.area()), 1);
  for (size_t i = 0; i < maps.size(); ++i) {
    if (maps[i].legend().costs == nullptr) continue;
    const Rect own = floors[i].on_grid();
    maps[i].legend().costs->Visit([&](auto costs) {
      for (int32_t y = own.y1; y <= own.y2; ++y) {
        std::copy_n(&costs[CellNumber(own, {own.x1, y})], own.width(),
                    &all[CellNumber(grid, {own.x1, y})]);
      }
    });
  }
  return CostRaster(std::move(all));
}

absl::Status StackTerrain(std::span<const Map> maps, const Rect& grid, Legend& legend) {
  const std::vector<Floor>& floors = *legend.floors;
  size_t widest_cost = 0;
  for (const Map& map : maps) {
    if (const auto& costs = map.legend().costs)
      widest_cost = std::max(widest_cost, costs->Visit([](auto all) { return sizeof all[0]; }));
  }
  if (widest_cost > 0) {
    GR_TRY(CheckTerrainSize(grid));
    legend.costs = std::make_shared<const CostRaster>(widest_cost == sizeof(float)
                                                          ? StackCosts<float>(maps, floors, grid)
                                                          : StackCosts<double>(maps, floors, grid));
  }
  for (size_t i = 1; i < maps.size(); ++i) {
    if (maps[i].legend().zones == nullptr) continue;
    std::vector<Zone> zones = *maps[i].legend().zones;
    for (Zone& zone : zones) zone.rect = Shifted(zone.rect, floors[i]);
    GR_TRY(legend.AddZones(grid, zones));
  }
  return absl::OkStatus();
}

// A picture's S is the first of any floor, and its goals are those of all.
void StackEnds(std::span<const Map> maps, Legend& legend) {
  std::vector<Point> goals;
  for (size_t i = 0; i < maps.size(); ++i) {
    const Legend& own = maps[i].legend();
    const Floor& floor = (*legend.floors)[i];
    if (own.start && !legend.start) legend.start = Shifted(*own.start, floor);
    if (own.goal) goals.push_back(Shifted(*own.goal, floor));
    for (const Point goal : own.goals) goals.push_back(Shifted(goal, floor));
  }
  legend.goal = goals.size() == 1 ? std::optional(goals[0]) : std::nullopt;
  legend.goals = goals.size() > 1 ? goals : std::vector<Point>();
}

absl::Status StackLinks(std::span<const Map> maps, const Rect& grid, Legend& legend) {
  for (size_t i = 1; i < maps.size(); ++i) {
    std::vector<Link> links = maps[i].legend().ListLinks();
    for (Link& link : links) {
      link.from = Shifted(link.from, (*legend.floors)[i]);
      link.to = Shifted(link.to, (*legend.floors)[i]);
    }
    GR_TRY(legend.AddLinks(grid, links));
  }
  const auto has_new = [](const Map& map) {
    return map.legend().links && map.legend().links->has_new();
  };
  if (legend.links != nullptr && std::ranges::none_of(maps, has_new))
    legend.links = legend.links->Accepted();
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Map> Map::Stack(std::span<const Map> floors) {
  if (floors.empty()) return Invalid("there are no floors");
  if (floors.size() == 1) return floors[0];
  std::vector<Floor> laid;
  for (const Map& map : floors) {
    GR_TRY(map.Check());
    if (map.legend().floors) return Invalid("floor ", laid.size(), " has floors of its own");
    if (map.legend().groups)
      return Invalid("floor ", laid.size(), " was saved with groups; stack the floors first");
    laid.push_back({map.bounds(), map.legend().frame});
  }
  GR_ASSIGN(const Rect grid, LayApart(laid));
  std::vector<Rect> rects;
  for (size_t i = 0; i < floors.size(); ++i) {
    AddFloorsObstacles(floors[i], laid[i], grid, rects);
    GR_TRY(CheckObstacleCount(std::ssize(rects)));
  }
  Legend legend = floors[0].legend();
  legend.floors = std::make_shared<const std::vector<Floor>>(std::move(laid));
  StackEnds(floors, legend);
  GR_TRY(StackTerrain(floors, grid, legend));
  GR_TRY(StackLinks(floors, grid, legend));
  GR_ASSIGN(const Obstacles obstacles, Obstacles::OfRects(std::move(rects), 1));
  return obstacles.ToMap(grid, legend);
}

absl::Status CheckFloors(const Rect& bounds, const Legend& legend) {
  std::vector<Floor> floors = *legend.floors;
  if (floors.size() < 2) return Invalid("a list of floors needs two or more");
  GR_ASSIGN(const Rect grid, LayApart(floors));
  if (grid == bounds && floors == *legend.floors && floors[0].frame == legend.frame)
    return absl::OkStatus();
  return Invalid("the floors do not agree with the map's bounds and frame");
}

absl::Status Legend::CheckMeets(const Rect& bounds, const Rect& place) const {
  if (bounds.Overlaps(Rect::OfCorners(place.low(), place.high()))) return absl::OkStatus();
  if (floors != nullptr) return Invalid("the cells are outside their floor");
  return Invalid("the cells ", ToString(place), " are outside the map, whose cells are ",
                 ToString(bounds));
}

absl::StatusOr<Point> Legend::ToGrid(FloorCell place) const {
  if (place.floor < 0 || place.floor >= floor_count()) {
    if (floors == nullptr) return Invalid("there is no floor ", place.floor, "; `floor` adds one");
    return Invalid("there is no floor ", place.floor, "; they are 0 to ", floor_count() - 1);
  }
  if (floors == nullptr) return place.cell;
  const Floor& floor = (*floors)[place.floor];
  if (floor.bounds.Contains(place.cell)) return Shifted(place.cell, floor);
  const OuterBands bands(*floors);
  const int64_t y = place.cell.y + bands.Shift(place.floor);
  if (!bands.Holds(place.floor, y))
    return Invalid("the cell ", ToString(place.cell), " is too far outside floor ", place.floor);
  return Point{place.cell.x, static_cast<int32_t>(y)};
}

FloorCell Legend::FromGrid(Point point) const {
  if (floors == nullptr) return {point};
  if (point.y < floors->front().bounds.y1) {
    const OuterBands bands(*floors);
    const int32_t floor = bands.FloorAt(point.y);
    return {{point.x, ClampedToRange(point.y - bands.Shift(floor))}, floor};
  }
  const auto after = std::ranges::upper_bound(
      *floors, point.y, {}, [](const Floor& floor) { return floor.on_grid().y1; });
  return {{point.x, ClampedToRange(int64_t{point.y} - after[-1].shift)},
          static_cast<int32_t>(after - floors->begin() - 1)};
}

const std::optional<Frame>& FrameAt(const Legend& legend, Point point) {
  return legend.floors ? (*legend.floors)[legend.FromGrid(point).floor].frame : legend.frame;
}

OnItsFloor::OnItsFloor(const Rect& bounds, const Legend& legend, Point given)
    : floor(bounds), point(given) {
  if (legend.floors == nullptr) return;
  const FloorCell place = legend.FromGrid(given);
  const Floor& own = (*legend.floors)[place.floor];
  floor = own.on_grid();
  point.y = ClampedToRange(int64_t{place.cell.y} + own.shift);
}

}  // namespace gridreach

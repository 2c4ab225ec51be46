#include "paths/nearby.h"

#include <algorithm>
#include <cmath>

#include "map/rects.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

constexpr int64_t kCellsAnObstacle = 16;  // Of a raster of costs, that take as long to handle.

Legend TerrainIn(const MapView& map, const Rect& window) {
  Legend legend;
  if (map.legend.costs != nullptr) {
    auto costs = std::make_shared<std::vector<double>>();
    costs->reserve(window.area());
    for (int32_t y = window.y1; y <= window.y2; ++y) {
      const double* row = &(*map.legend.costs)[CellNumber(map.bounds, {window.x1, y})];
      costs->insert(costs->end(), row, row + window.width());
    }
    legend.costs = std::move(costs);
  }
  if (map.legend.zones != nullptr) {
    // The first makes it a map with terrain, as the whole is, even if no other is here.
    auto zones = std::make_shared<std::vector<Zone>>(legend.costs == nullptr ? 1 : 0, Zone{window});
    for (const Zone& zone : *map.legend.zones) {
      if (zone.rect.Overlaps(window)) zones->push_back({zone.rect.Intersection(window), zone.cost});
    }
    if (!zones->empty()) legend.zones = std::move(zones);
  }
  return legend;
}

// The hull of the windows, with the obstacles that are in any of them.
absl::StatusOr<std::optional<Index>> IndexOfWindows(const MapView& map,
                                                    std::span<const Rect> windows,
                                                    int64_t& budget) {
  constexpr int64_t kCostOfAWindow = 4;
  Rect hull = windows[0];
  std::vector<Rect> solid;
  for (const Rect& window : windows) {
    hull = hull.Hull(window);
    const size_t before = solid.size();
    GR_TRY(map.solid_in(window, solid));
    budget -= kCostOfAWindow + static_cast<int64_t>(solid.size() - before);
    if (budget < 0) return std::nullopt;
  }
  if (map.legend.costs != nullptr) budget -= hull.area() / kCellsAnObstacle;
  if (budget < 0) return std::nullopt;
  Legend legend = TerrainIn(map, hull);
  if (legend.zones != nullptr) budget -= std::ssize(*legend.zones);
  GR_ASSIGN(const Obstacles obstacles, Obstacles::OfRects(std::move(solid), 1));
  Model point = map.model;
  point.agent = 1;
  point.radius = 0;
  return BuildIndex({hull, point, std::move(legend), obstacles}, kHighestMaxRooms);
}

}  // namespace

absl::StatusOr<std::optional<Index>> IndexWithin(const MapView& map, std::span<const Point> sources,
                                                 double limit, int64_t& budget) {
  const double steps = limit / map.least_cost + 1;
  const double cells = 2 * steps * 2 * steps * static_cast<double>(sources.size());
  // With bigger windows, the whole map is little more, and its graph can be kept.
  constexpr double kMostShareOfMap = 0.25;
  if (!(steps >= 0 && cells < kMostShareOfMap * static_cast<double>(map.bounds.area()))) {
    return std::nullopt;
  }
  std::vector<Rect> windows;
  for (const Point source : sources) {
    if (!map.bounds.Contains(source)) continue;
    windows.push_back(Widen(Rect::OfCell(source), static_cast<int64_t>(steps),
                            static_cast<int64_t>(steps), map.bounds));
  }
  if (windows.empty()) windows.push_back(Rect::OfCell(map.bounds.low()));
  return IndexOfWindows(map, windows, budget);
}

absl::StatusOr<std::optional<Path>> FindPathNearby(const MapView& map, Point from, Point to,
                                                   const PathOptions& options, int64_t& budget) {
  const Rect ends = Rect::OfCorners(from, to);
  const auto dx = static_cast<double>(ends.width() - 1);
  const auto dy = static_cast<double>(ends.height() - 1);
  // A path that leaves the window takes these steps, and twice the margin more.
  const double across = map.model.diagonal == Diagonal::kNever ? dx + dy : std::min(dx, dy);
  constexpr double kLeastMargin = 8;
  constexpr double kMostGrowth = 4;
  for (double margin = kLeastMargin + std::max(dx, dy) / 2;;) {
    const auto cells = static_cast<int64_t>(std::min<double>(margin, UINT32_MAX));
    const Rect window = Widen(ends, cells, cells, map.bounds);
    GR_ASSIGN(const std::optional<Index> part, IndexOfWindows(map, {&window, 1}, budget));
    if (!part) return std::nullopt;
    GR_ASSIGN(Path path, PathFinder(*part, options).Find(from, to));
    const double needed = (path.length() / map.least_cost - across) / 2;
    if (needed <= margin || window == map.bounds) return path;
    margin = std::min(needed, kMostGrowth * margin);
  }
}

}  // namespace gridreach

#include "map/checks.h"

#include <cmath>

#include "base/status.h"
#include "gridreach/limits.h"
#include "map/floors.h"
#include "map/globe.h"
#include "map/links.h"
#include "map/terrain.h"

namespace gridreach {

absl::Status CheckBounds(const Rect& bounds) {
  if (bounds.empty()) return Invalid("the bounds ", ToString(bounds), " hold no cell");
  if (!Rect::Open().Contains(bounds)) {
    return Invalid("the bounds ", ToString(bounds), " are beyond the coordinate limit of ±",
                   kMaxCoordinate);
  }
  return absl::OkStatus();
}

absl::Status CheckObstacleCount(int64_t count) {
  if (count <= kMaxObstacles) return absl::OkStatus();
  return OverLimit("the map is past the limit of ", kMaxObstacles, " obstacles");
}

absl::Status CheckTerrainSize(const Rect& bounds) {
  if (bounds.area() <= kMaxRasterCells) return absl::OkStatus();
  return OverLimit("a map with a cost for each cell is limited to ", kMaxRasterCells,
                   " cells; zones, from `terrain`, have no such limit");
}

absl::Status CheckLegend(const Rect& bounds, const Legend& legend) {
  if (legend.frame) GR_TRY(legend.frame->Check());
  if (legend.is_globe()) GR_TRY(CheckGlobe(bounds, *legend.frame));
  if (legend.zones != nullptr) GR_TRY(CheckZones(bounds, *legend.zones));
  if (legend.floors != nullptr) GR_TRY(CheckFloors(bounds, legend));
  if (legend.links != nullptr) GR_TRY(legend.links->CheckInside(bounds));
  if (legend.costs == nullptr) return absl::OkStatus();
  GR_TRY(CheckTerrainSize(bounds));
  if (std::ssize(*legend.costs) != bounds.area()) {
    return Invalid("there are ", legend.costs->size(), " costs for ", bounds.area(), " cells");
  }
  return legend.costs->Visit([](auto costs) {
    const auto bad = std::ranges::find_if(costs, [](double cost) { return !IsCost(cost); });
    return bad == costs.end() ? absl::OkStatus() : CheckCost(*bad);
  });
}

absl::Status CheckModel(const Model& model) {
  if (model.diagonal > Diagonal::kAny || model.diagonal_cost > DiagonalCost::kOne ||
      model.step_cost > StepCost::kMean) {
    return Invalid("unknown diagonal rule, diagonal cost or step cost");
  }
  if (model.agent < 1) return Invalid("the agent must be 1 cell or more, not ", model.agent);
  if (!(model.radius >= 0) || std::isinf(model.radius)) {
    return Invalid("the radius must be finite, and 0 or more");
  }
  if (model.agent > 1 && model.radius > 0) {
    return Invalid("a mover is a square or a disc: give an agent size or a radius, not both");
  }
  return absl::OkStatus();
}

absl::StatusOr<Rect> BoundsOfSize(int64_t width, int64_t height) {
  if (width < 1 || height < 1) return Invalid("the size ", width, "x", height, " holds no cell");
  if (std::max(width, height) - 1 > kMaxCoordinate) {
    return Invalid("the size ", width, "x", height, " is beyond the coordinate limit of ±",
                   kMaxCoordinate, "; a bigger map needs bounds that start below 0");
  }
  return Rect::OfSize(static_cast<int32_t>(width), static_cast<int32_t>(height));
}

absl::Status CheckWindow(const Rect& window, size_t size) {
  if (window.empty()) return Invalid("the window ", ToString(window), " holds no cell");
  if (!Rect::Open().Contains(window)) {
    return Invalid("the window ", ToString(window), " is beyond the coordinate limit of ±",
                   kMaxCoordinate);
  }
  if (std::cmp_equal(size, window.area())) return absl::OkStatus();
  return Invalid("the array has ", size, " places for the window's ", window.area(), " cells");
}

std::string ToString(Point point) { return absl::StrCat(point.x, ",", point.y); }

std::string ToString(const Rect& rect) {
  return absl::StrCat(ToString(rect.low()), ",", ToString(rect.high()));
}

}  // namespace gridreach

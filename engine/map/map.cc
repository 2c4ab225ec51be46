#include "gridreach/map.h"

#include <algorithm>

#include "base/status.h"
#include "map/checks.h"
#include "map/raster.h"

namespace gridreach {

absl::StatusOr<Map> Map::FromMask(std::span<const uint8_t> blocked, int64_t width, int64_t height) {
  GR_ASSIGN(const Rect bounds, BoundsOfSize(width, height));
  if (std::ssize(blocked) != bounds.area()) {
    return Invalid("the mask has ", blocked.size(), " bytes for ", bounds.area(), " cells");
  }
  RasterBuilder raster;
  for (int64_t y = 0; y < height; ++y) GR_TRY(raster.AddRow(blocked.subspan(y * width, width)));
  return raster.Finish();
}

void Map::Block(Point cell) {
  if (bounds_.Contains(cell)) cells_.insert(cell);
}

void Map::BlockRect(const Rect& rect) {
  const Rect inside = Rect::OfCorners(rect.low(), rect.high()).Intersection(bounds_);
  if (inside.empty()) return;
  if (inside.low() == inside.high()) {
    cells_.insert(inside.low());
  } else {
    rects_.insert(inside);
  }
}

void Map::BlockAll(std::span<const Point> cells) {
  constexpr size_t kLookAhead = 16;
  if (cells_.empty()) cells_.reserve(cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    if (i + kLookAhead < cells.size()) cells_.prefetch(cells[i + kLookAhead]);
    Block(cells[i]);
  }
}

void Map::BlockAll(std::span<const Rect> rects) {
  for (const Rect& rect : rects) BlockRect(rect);
}

absl::Status Map::SetCosts(std::vector<double> costs) {
  GR_TRY(CheckBounds(bounds_));
  const bool flat = std::ranges::all_of(costs, [](double cost) { return cost == 1; });
  Legend legend = legend_;
  legend.costs = std::make_shared<const std::vector<double>>(std::move(costs));
  GR_TRY(CheckLegend(bounds_, legend));
  legend_.costs = flat ? nullptr : legend.costs;
  return absl::OkStatus();
}

absl::Status Map::Check() const {
  GR_TRY(CheckBounds(bounds_));
  GR_TRY(CheckObstacleCount(obstacle_count()));
  return CheckLegend(bounds_, legend_);
}

}  // namespace gridreach

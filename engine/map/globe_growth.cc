#include "map/globe_growth.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/progress.h"
#include "base/status.h"
#include "map/checks.h"
#include "map/run_merger.h"

namespace gridreach {
namespace {

double Haversine(double angle) { return std::sin(angle / 2) * std::sin(angle / 2); }

// How far the disc round a cell of one row reaches into other rows.
class DiscOnRow {
 public:
  DiscOnRow(const Globe& globe, double radius, int32_t y)
      : globe_(globe),
        angle_(std::min(radius * globe.cell_angle(), std::numbers::pi)),
        y_(y),
        widest_row_(globe.RowAt(
            std::asin(std::clamp(std::sin(globe.Latitude(y)) / std::cos(angle_), -1.0, 1.0)))) {}

  // The most columns to either side on any row of `rect`, or a negative number for none.
  double ColumnsInto(const Rect& rect) const {
    const auto inside = [&](double row) { return std::clamp<double>(row, rect.y1, rect.y2); };
    if (rect.y1 == rect.y2) return ColumnsOn(rect.y1);
    // A disc that holds a pole is widest at one end or the other.
    return std::max({ColumnsOn(inside(std::floor(widest_row_))),
                     ColumnsOn(inside(std::ceil(widest_row_))), ColumnsOn(rect.y1),
                     ColumnsOn(rect.y2)});
  }

 private:
  double ColumnsOn(double row) const {
    const double share = (Haversine(angle_) - Haversine((row - y_) * globe_.cell_angle())) /
                         (std::cos(globe_.Latitude(y_)) * std::cos(globe_.Latitude(row)));
    return share < 0 ? -1 : 2 * std::asin(std::sqrt(std::min(share, 1.0))) / globe_.cell_angle();
  }

  const Globe& globe_;
  const double angle_;
  const int32_t y_;
  const double widest_row_;
};

void AddSurroundings(const Globe& globe, std::vector<Rect>& obstacles) {
  const auto [x1, y1, x2, y2] = globe.bounds();
  std::vector<Rect> first;
  if (!globe.has_south_pole()) first.push_back({x1, y1 - 1, x2, y1 - 1});
  if (!globe.wraps())
    first.insert(first.end(), {{x1 - 1, y1, x1 - 1, y2}, {x2 + 1, y1, x2 + 1, y2}});
  obstacles.insert(obstacles.begin(), first.begin(), first.end());
  if (!globe.has_north_pole()) obstacles.push_back({x1, y2 + 1, x2, y2 + 1});
}

}  // namespace

absl::StatusOr<std::vector<Rect>> GrowOnGlobe(const Globe& globe, std::vector<Rect> obstacles,
                                              double radius) {
  AddSurroundings(globe, obstacles);
  const Rect& bounds = globe.bounds();
  const double turn = std::round(2e6 * std::numbers::pi / globe.cell_angle()) / 1e6;
  std::vector<Rect> grown;
  RunMerger merger(grown);
  std::vector<Rect> near;
  std::vector<std::pair<int32_t, int32_t>> runs;
  Pacer pacer("grow", 1 << 18);
  auto next = obstacles.begin();
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
    for (; next != obstacles.end() && next->y1 <= y + radius; ++next) near.push_back(*next);
    std::erase_if(near, [&](const Rect& rect) { return rect.y2 < y - radius; });
    const DiscOnRow disc(globe, radius, y);
    runs.clear();
    for (const Rect& rect : near) {
      const double columns = disc.ColumnsInto(rect);
      if (columns < 0) continue;
      for (const double shift : {-turn, 0.0, turn}) {
        const double first =
            std::max<double>(std::ceil(rect.x1 + shift - columns - 1e-9), bounds.x1);
        const double last =
            std::min<double>(std::floor(rect.x2 + shift + columns + 1e-9), bounds.x2);
        if (first <= last)
          runs.emplace_back(static_cast<int32_t>(first), static_cast<int32_t>(last));
      }
    }
    std::ranges::sort(runs);
    for (const auto& [first, last] : runs) merger.AddRun(first, last);
    merger.EndRows(y, y);
    GR_TRY(pacer.Add(std::ssize(near) + 1));
    GR_TRY(CheckObstacleCount(std::ssize(grown)));
  }
  return grown;
}

}  // namespace gridreach

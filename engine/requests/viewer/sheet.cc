#include "requests/viewer/sheet.h"

#include <algorithm>
#include <cmath>

#include "requests/path_lines.h"

namespace gridreach::page {
namespace {

// Which of the cells from `first` to `last` is `offset` from their start, or is nearest to that.
int32_t CellAlong(double offset, int32_t first, int32_t last) {
  return static_cast<int32_t>(std::clamp<double>(first + std::floor(offset), first, last));
}

}  // namespace

Sheets::Sheets(const Rect& bounds, const Legend& legend)
    : frame_(legend.frame), globe_(Globe::Of(bounds, legend)) {
  if (legend.floors == nullptr) {
    floors_ = {bounds};
    return;
  }
  for (const Floor& floor : *legend.floors) floors_.push_back(floor.on_grid());
}

std::optional<int32_t> Sheets::FloorOf(Point cell) const {
  const auto floor = std::ranges::lower_bound(floors_, cell.y, {}, &Rect::y2);
  if (floor == floors_.end() || !floor->Contains(cell)) return std::nullopt;
  return static_cast<int32_t>(floor - floors_.begin());
}

Spot Sheets::SpotOf(Point cell) const {
  const int32_t floor = FloorOf(cell).value_or(0);
  return {{cell.x + 0.5 - floors_[floor].x1, cell.y + 0.5 - floors_[floor].y1}, floor};
}

bool Sheets::Contains(const Spot& spot) const {
  const auto within = [](double offset, int64_t size) {
    return offset >= 0 && offset < static_cast<double>(size);
  };
  const Rect& floor = floors_[spot.floor];
  return (wraps() || within(spot.at.x, floor.width())) && within(spot.at.y, floor.height());
}

Point Sheets::CellAt(const Spot& spot) const {
  const Rect& floor = floors_[spot.floor];
  const auto width = static_cast<double>(floor.width());
  const double x = wraps() ? spot.at.x - width * std::floor(spot.at.x / width) : spot.at.x;
  return {CellAlong(x, floor.x1, floor.x2), CellAlong(spot.at.y, floor.y1, floor.y2)};
}

std::vector<Rect> Sheets::CellsBetween(const Spot& corner, Position opposite) const {
  const Rect& floor = floors_[corner.floor];
  const Position low = {std::min(corner.at.x, opposite.x), std::min(corner.at.y, opposite.y)};
  const Position high = {std::max(corner.at.x, opposite.x), std::max(corner.at.y, opposite.y)};
  const Position nearest_to_origin = {std::clamp(0.0, low.x, high.x),
                                      std::clamp(0.0, low.y, high.y)};
  if (!Contains({nearest_to_origin, corner.floor})) return {};

  const Point first = CellAt({low, corner.floor});
  const Point last = CellAt({high, corner.floor});
  if (std::floor(high.x) - std::floor(low.x) + 1 >= static_cast<double>(floor.width()) && wraps()) {
    return {{floor.x1, first.y, floor.x2, last.y}};
  }
  if (first.x <= last.x) return {Rect::OfCorners(first, last)};
  return {{first.x, first.y, floor.x2, last.y}, {floor.x1, first.y, last.x, last.y}};
}

std::vector<Position> Sheets::LineThrough(std::span<const Point> waypoints, bool has_steps) const {
  std::vector<Position> line;
  if (!globe_) {
    for (const Point cell : waypoints) line.push_back(SpotOf(cell).at);
    return line;
  }
  // The parts are cut at 180°. Each is laid where the one before it ends.
  line.push_back(SpotOf(waypoints[0]).at);
  for (const Polyline& part : LinesOf(waypoints, has_steps, *frame_, globe_)) {
    const Position start = line.back();
    for (const Position vertex : std::span(part).subspan(1)) {
      line.push_back({start.x + (vertex.x - part[0].x) / frame_->resolution,
                      start.y + (vertex.y - part[0].y) / frame_->resolution});
    }
  }
  return line;
}

}  // namespace gridreach::page

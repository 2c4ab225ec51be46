#include "gridreach/map.h"

#include <algorithm>
#include <mutex>

#include "base/hash_growth.h"
#include "base/status.h"
#include "map/checks.h"
#include "map/obstacles.h"

namespace gridreach {

// Copies of a map share this until one of them changes.
struct Map::Base {
  explicit Base(Obstacles obstacles) : obstacles(std::move(obstacles)) {}

  const Obstacles obstacles;
  std::mutex mutex;
  std::unique_ptr<const Map> listed;  // The whole map in hash sets, once they are asked for.
};

Map::Map(const Rect& bounds, const Obstacles& base)
    : bounds_(bounds), base_(std::make_shared<Base>(base)) {}

Map::Map(const Map& other)
    : bounds_(other.bounds_),
      base_(other.base_),
      cells_(SafeCopy(other.cells_)),
      rects_(SafeCopy(other.rects_)),
      legend_(other.legend_) {}

const Obstacles* Map::base() const { return base_ == nullptr ? nullptr : &base_->obstacles; }

const Map& Map::Listed() const {
  if (base_ == nullptr) return *this;
  const std::lock_guard lock(base_->mutex);
  if (base_->listed == nullptr) {
    auto listed = std::make_unique<Map>(bounds_);
    listed->BlockAll(ToRects());
    base_->listed = std::move(listed);
  }
  return *base_->listed;
}

void Map::ForgetListed() {
  if (base_ == nullptr) return;
  if (base_.use_count() == 1) {
    const std::lock_guard lock(base_->mutex);
    base_->listed = nullptr;
  } else {
    base_ = std::make_shared<Base>(base_->obstacles);
  }
}

const absl::flat_hash_set<Point>& Map::cells() const { return Listed().cells_; }
const absl::flat_hash_set<Rect>& Map::rects() const { return Listed().rects_; }

int64_t Map::obstacle_count() const {
  return static_cast<int64_t>(cells_.size() + rects_.size() + (base_ ? base()->size() : 0));
}

std::vector<Rect> Map::ToRects() const { return Obstacles::Of(*this).AsRects(); }

void Map::Block(Point cell) {
  if (!bounds_.Contains(cell)) return;
  ForgetListed();
  ReserveFor(cells_);
  cells_.insert(cell);
}

void Map::BlockRect(const Rect& rect) {
  const Rect inside = Rect::OfCorners(rect.low(), rect.high()).Intersection(bounds_);
  if (inside.empty()) return;
  if (inside.low() == inside.high()) return Block(inside.low());
  ForgetListed();
  ReserveFor(rects_);
  rects_.insert(inside);
}

void Map::BlockAll(std::span<const Point> cells) {
  constexpr size_t kLookAhead = 16;
  // All the memory comes first, so that running out of it changes nothing.
  ForgetListed();
  ReserveFor(cells_, cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    if (i + kLookAhead < cells.size()) cells_.prefetch(cells[i + kLookAhead]);
    Block(cells[i]);
  }
}

void Map::BlockAll(std::span<const Rect> rects) {
  constexpr size_t kLookAhead = 16;
  size_t cells = 0;
  size_t bigger = 0;
  for (const Rect& rect : rects) {
    const Rect inside = Rect::OfCorners(rect.low(), rect.high()).Intersection(bounds_);
    ++(inside.low() == inside.high() ? cells : bigger);
  }
  ForgetListed();
  ReserveFor(cells_, cells);
  ReserveFor(rects_, bigger);
  for (size_t i = 0; i < rects.size(); ++i) {
    if (i + kLookAhead < rects.size()) rects_.prefetch(rects[i + kLookAhead]);
    BlockRect(rects[i]);
  }
}

absl::Status Map::SetCosts(CostRaster costs) {
  GR_TRY(CheckBounds(bounds_));
  const bool flat = costs.Visit(
      [](auto all) { return std::ranges::all_of(all, [](double cost) { return cost == 1; }); });
  Legend legend = legend_;
  legend.costs = std::make_shared<const CostRaster>(std::move(costs));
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

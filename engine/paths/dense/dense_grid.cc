#include "paths/dense/dense_grid.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/progress.h"
#include "map/terrain.h"
#include "paths/straighten.h"
#include "paths/terrain/overlay.h"

namespace gridreach {
namespace {

constexpr int64_t kCheckpointCells = 1 << 22;

// A convergent of √2, as in Metric: the last for which a path through every cell is below 2^53.
constexpr int64_t kStraightUnits = 93'222'358;
constexpr int64_t kDiagonalUnits = 131'836'323;
static_assert(kDiagonalUnits * kDiagonalUnits - 2 * kStraightUnits * kStraightUnits == 1);
static_assert(kStraightUnits > kMaxDenseCells && kDiagonalUnits * kMaxDenseCells < int64_t{1}
                                                                                       << 53);

// Calls paint(first cell, count, cost) for the rows of each layer, the later on top. Layers that
// overlap a great deal are flattened first.
template <typename Paint>
absl::Status PaintLayers(const Rect& bounds, std::vector<Zone> layers, const Paint& paint) {
  constexpr int64_t kCellsPerLayer =
      4096;  // Painting this many costs what flattening a layer does.
  int64_t cells = 0;
  for (const Zone& layer : layers) cells += layer.rect.area() - kCellsPerLayer;
  if (cells > 2 * bounds.area()) {
    GR_ASSIGN(layers, FlattenZones(bounds, std::move(layers), kHighestMaxRooms));
  }
  cells = 0;
  for (const auto& [rect, cost] : layers) {
    for (int32_t y = rect.y1; y <= rect.y2; ++y) {
      paint(Point{rect.x1, y}, rect.width(), cost);
      if (cells += rect.width(); cells < kCheckpointCells) continue;
      GR_TRY(Checkpoint("dense grid", std::exchange(cells, 0)));
    }
  }
  return absl::OkStatus();
}

using SharedCosts = std::shared_ptr<const CostRaster>;

// Paints the zones over `ground`, which is empty where every cell costs 1.
template <typename Cost, typename Ground>
absl::StatusOr<SharedCosts> PaintZones(const IndexData& index, std::span<const Ground> ground) {
  std::vector<Cost> costs(ground.begin(), ground.end());
  costs.resize(index.bounds.area(), 1);
  GR_TRY(
      PaintLayers(index.bounds, *index.legend.zones, [&](Point first, int64_t count, double cost) {
        std::fill_n(&costs[CellNumber(index.bounds, first)], count, static_cast<Cost>(cost));
      }));
  return std::make_shared<const CostRaster>(std::move(costs));
}

absl::StatusOr<SharedCosts> CostsOf(const IndexData& index) {
  const Legend& legend = index.legend;
  if (legend.zones == nullptr) return legend.costs;
  const bool are_floats = std::ranges::all_of(*legend.zones, IsExactAsFloat, &Zone::cost);
  const auto paint = [&]<typename Ground>(std::span<const Ground> ground) {
    return are_floats ? PaintZones<Ground>(index, ground) : PaintZones<double>(index, ground);
  };
  return legend.costs == nullptr ? paint(std::span<const float>()) : legend.costs->Visit(paint);
}

// Sets the moves of a row, and counts the cells that have any. `blocked` is 0xff or 0 by cell, and
// has a border. With no branches, this compiles to vector instructions.
int64_t FindRowMoves(const uint8_t* __restrict blocked, int64_t width, Diagonal rule,
                     uint8_t* __restrict moves) {
  const auto mask = [](bool on) { return static_cast<uint8_t>(on ? 0xff : 0); };
  const uint8_t never = mask(rule == Diagonal::kNever);
  const uint8_t by_either = mask(rule == Diagonal::kClear);
  const uint8_t by_both = mask(rule == Diagonal::kGraze);
  uint32_t count = 0;
  for (int64_t x = 0; x < width; ++x) {
    const auto at = [&](int dx, int dy) { return blocked[dy * (width + 2) + x + dx]; };
    uint8_t barred = at(0, 0);
    for (int heading = 0; heading < 8; ++heading) {
      const auto [dx, dy] = kHeadings[heading];
      const uint8_t by_sides =
          never | ((at(dx, 0) | at(0, dy)) & by_either) | (at(dx, 0) & at(0, dy) & by_both);
      barred |= (at(dx, dy) | (heading < kFirstDiagonal ? 0 : by_sides)) & 1 << heading;
    }
    moves[x] = static_cast<uint8_t>(~barred);
    count += barred != 0xff ? 1 : 0;
  }
  return count;
}

}  // namespace

absl::StatusOr<DenseGrid> DenseGrid::Build(const IndexData& index) {
  assert(index.bounds.area() <= (index.legend.costs ? kMaxRasterCells : kMaxDenseCells));
  const Stage stage("dense grid");
  DenseGrid grid(index);
  GR_TRY(grid.FindMoves(index));
  GR_ASSIGN(grid.costs_, CostsOf(index));
  if (grid.costs_ != nullptr) {
    GR_TRY(grid.costs_->Visit([&](auto costs) { return grid.SurveyCosts(costs); }));
  }
  stage.End(grid.size(), "cells");
  return grid;
}

absl::Status DenseGrid::FindMoves(const IndexData& index) {
  const int64_t width = bounds_.width();
  const int64_t height = bounds_.height();
  ZeroedArray<uint8_t> blocked((width + 2) * (height + 2), Usage::kWhole);
  const auto row = [&](int64_t y) { return &blocked[(y + 1) * (width + 2) + 1]; };
  for (const int64_t y : {int64_t{-1}, height}) std::fill_n(row(y) - 1, width + 2, 0xff);
  for (int64_t y = 0; y < height; ++y) row(y)[-1] = row(y)[width] = 0xff;
  std::vector<Zone> obstacles;
  for (const Rect& rect : index.solid.AsRects()) obstacles.push_back({rect});
  GR_TRY(PaintLayers(bounds_, std::move(obstacles), [&](Point first, int64_t count, double) {
    std::fill_n(row(first.y - bounds_.y1) + (first.x - bounds_.x1), count, 0xff);
  }));

  moves_ = ZeroedArray<uint8_t>(size(), Usage::kWhole);
  for (int64_t y = 0; y < height; ++y) {
    if (y * width % kCheckpointCells < width) GR_TRY(Checkpoint("dense grid", y, height));
    open_cells_ += FindRowMoves(row(y), width, model_.diagonal, &moves_[y * width]);
  }
  return absl::OkStatus();
}

template <typename Cost>
absl::Status DenseGrid::SurveyCosts(std::span<const Cost> costs) {
  const size_t cells = size();
  if (cells == 0 || open_cells_ == 0) return absl::OkStatus();
  double least = INFINITY;
  for (size_t first = 0; first < size(); first += kCheckpointCells) {
    GR_TRY(Checkpoint("dense grid", static_cast<int64_t>(first), bounds_.area()));
    for (size_t i = first, end = std::min<size_t>(size(), first + kCheckpointCells); i < end; ++i) {
      if (costs[i] < least && moves_[i] != 0) [[unlikely]] {
        least = costs[i];
      }
    }
  }
  // One cell in kFew is cheaper. The stride is a prime, so that the sample follows no column.
  constexpr size_t kSample = 512;
  constexpr size_t kFew = 64;
  std::vector<double> sample = {least};
  for (size_t i = 0; i < kSample; ++i) {
    const size_t id = i * 2'654'435'761 % cells;
    if (moves_[id] != 0) sample.push_back(costs[id]);
  }
  const auto low = sample.begin() + static_cast<ptrdiff_t>(sample.size() / kFew);
  std::ranges::nth_element(sample, low);
  least_cost_ = least;
  low_cost_ = *low;
  return absl::OkStatus();
}

StepCosts DenseGrid::StepsFor(Direction direction) const {
  StepCosts steps(model_, direction);
  if (has_roots()) {
    steps.straight = kStraightUnits;
    steps.diagonal = kDiagonalUnits;
  }
  return steps;
}

// Modulo the straight step, the diagonal one is its own inverse.
Length DenseGrid::LengthOf(double sum) const {
  if (costs_ != nullptr) return {.weighted = sum};
  const auto units = static_cast<int64_t>(sum);
  if (!has_roots()) return {.ones = units};
  const int64_t roots = units % kStraightUnits * kDiagonalUnits % kStraightUnits;
  return {(units - roots * kDiagonalUnits) / kStraightUnits, roots};
}

double DenseGrid::CostOf(std::span<const Point> way, const StepCosts& steps) const {
  double cost = 0;
  CellId id = IdOf(way.front());
  for (size_t i = 1; i < way.size(); ++i) {
    const Leg leg(way[i - 1], way[i]);
    const auto heading =
        static_cast<int>(std::ranges::find(kHeadings, leg.step) - kHeadings.begin());
    for (int32_t taken = 0; taken < leg.steps; ++taken, id += Offset(leg.step)) {
      if ((moves_[id] >> heading & 1) == 0) return INFINITY;
      cost += CostOfStep(id, heading, steps);
    }
  }
  return cost;
}

absl::StatusOr<Waypoints> DenseGrid::WayTo(Point cell, const StepCosts& steps,
                                           absl::FunctionRef<int(CellId, int)> way_in) const {
  Waypoints way = {cell};
  int64_t taken = 0;
  for (int heading = -1; (heading = way_in(IdOf(cell), heading)) >= 0; AddLeg(way, cell)) {
    if (++taken % (kCheckpointCells / 4) == 0) GR_TRY(Checkpoint("trace", taken));
    cell = {cell.x - kHeadings[heading].x, cell.y - kHeadings[heading].y};
  }
  std::ranges::reverse(way);
  GR_TRY(Straighten(way, steps.diagonals, Rounding(least_cost_ * steps.straight),
                    [&](std::span<const Point> part) { return CostOf(part, steps); }));
  return way;
}

}  // namespace gridreach

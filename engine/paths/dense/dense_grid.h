// A map, cell by cell.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/zeroed_array.h"
#include "map/rects.h"
#include "paths/terrain/step_costs.h"
#include "reach/index_data.h"

namespace gridreach {

using CellId = uint32_t;  // Cells are numbered by rows.

// The straight ones first. Heading h's opposite is h ^ 1.
inline constexpr std::array<Point, 8> kHeadings = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
inline constexpr int kFirstDiagonal = 4;

// Immutable.
class DenseGrid {
 public:
  // The index must have at most kMaxDenseCells cells, or a cost for each.
  static absl::StatusOr<DenseGrid> Build(const IndexData& index);

  const Rect& bounds() const { return bounds_; }
  size_t size() const { return bounds_.area(); }
  CellId IdOf(Point cell) const { return static_cast<CellId>(CellNumber(bounds_, cell)); }
  Point CellAt(CellId id) const {
    const auto width = static_cast<uint32_t>(bounds_.width());
    return {bounds_.x1 + static_cast<int32_t>(id % width),
            bounds_.y1 + static_cast<int32_t>(id / width)};
  }
  // What a step adds to a cell's id, modulo 2^32.
  CellId Offset(Point step) const { return static_cast<CellId>(step.y * bounds_.width() + step.x); }

  // By cell, one bit for each heading in which the mover can step.
  const uint8_t* moves() const { return moves_.data(); }
  // By cell. Null without terrain.
  const CostRaster* costs() const { return costs_.get(); }
  // Of the cells that have a move: how many, the least cost, and a cost that few are below.
  int64_t open_cells() const { return open_cells_; }
  double least_cost() const { return least_cost_; }
  double low_cost() const { return low_cost_; }

  // Without terrain, lengths are whole numbers, which doubles add exactly. LengthOf reads a sum.
  StepCosts StepsFor(Direction direction) const;
  Length LengthOf(double sum) const;

  double CostOfStep(CellId from, int heading, const StepCosts& steps) const {
    const double length = heading < kFirstDiagonal ? steps.straight : steps.diagonal;
    if (costs_ == nullptr) return length;
    return length * steps.Between((*costs_)[from], (*costs_)[from + Offset(kHeadings[heading])]);
  }
  // Of following waypoints: infinite if a step cannot be taken.
  double CostOf(std::span<const Point> way, const StepCosts& steps) const;

  // The waypoints to `cell`, from where way_in(id, heading out or -1) is -1 and not the heading in.
  absl::StatusOr<Waypoints> WayTo(Point cell, const StepCosts& steps,
                                  absl::FunctionRef<int(CellId, int)> way_in) const;

 private:
  explicit DenseGrid(const IndexData& index) : bounds_(index.bounds), model_(index.model) {}

  bool has_roots() const { return costs_ == nullptr && !Metric<Narrow>::IsWhole(model_); }
  absl::Status FindMoves(const IndexData& index);
  template <typename Cost>
  absl::Status SurveyCosts(std::span<const Cost> costs);

  Rect bounds_;
  Model model_;
  ZeroedArray<uint8_t> moves_;
  std::shared_ptr<const CostRaster> costs_;
  int64_t open_cells_ = 0;
  double least_cost_ = 1;
  double low_cost_ = 1;
};

}  // namespace gridreach

#include "paths/together.h"

#include "base/status.h"
#include "gridreach/limits.h"
#include "map/rects.h"
#include "paths/metric.h"

namespace gridreach {
namespace {

constexpr auto kMakesNoSense = absl::StatusCode::kInvalidArgument;
constexpr auto kPastALimit = absl::StatusCode::kResourceExhausted;

static_assert(kMaxDenseCells == 67'108'864 && kMaxGlobeCells == 33'554'432);
constexpr Clash kClashes[] = {
    {Feature::kTurns, Feature::kGlobe, kMakesNoSense,
     "turns cannot be weighed on the globe; drop `turn_cost`, or use `surface=plane`"},
    {Feature::kTurns, Feature::kDiagonals, kMakesNoSense,
     "`turn_cost`, `leave` and `arrive` count quarter turns, so they need `diagonal=never`"},
    {Feature::kTurns, Feature::kDenseMethod, kMakesNoSense,
     "the bfs and dijkstra methods do not weigh turns; use `method=auto`"},
    {Feature::kAnyAngle, Feature::kTerrain, kMakesNoSense,
     "`diagonal=any` cannot weigh terrain costs; use `diagonal=clear`"},
    {Feature::kAnyAngle, Feature::kUnitDiagonals, kMakesNoSense,
     "`diagonal=any` gives true lengths, so it cannot go with `diagonal_cost=1`"},
    {Feature::kAnyAngle, Feature::kDenseMethod, kMakesNoSense,
     "the bfs and dijkstra methods step from cell to cell, and `diagonal=any` does not; use "
     "`method=auto`"},
    {Feature::kAnyAngle, Feature::kSourceRects, kMakesNoSense,
     "with `diagonal=any`, a field's sources cannot be rectangles or a mask; give points, or use "
     "`diagonal=clear`"},
    {Feature::kStepsOnGlobe, Feature::kManyCellsForGlobe, kPastALimit,
     "on the globe, terrain and every rule but `diagonal=any` are limited to 33554432 cells, and "
     "this map has more; use `diagonal=any`, a coarser `resolution`, or `surface=plane`"},
    {Feature::kStepsOnGlobe, Feature::kUnitDiagonals, kMakesNoSense,
     "on the globe each step has its true length, so there is no `diagonal_cost=1`; use "
     "`surface=plane`"},
    {Feature::kStepsOnGlobe, Feature::kBfsMethod, kMakesNoSense,
     "on the globe steps differ in length, and the bfs method needs them equal; use `method=auto`"},
    {Feature::kStepsOnGlobe, Feature::kSparseMethod, kMakesNoSense,
     "on the globe, the sparse method needs `diagonal=any`; use that, or `method=auto`"},
    {Feature::kBfsMethod, Feature::kTerrain, kMakesNoSense,
     "the bfs method cannot weigh terrain costs; use `method=auto`"},
    {Feature::kSparseMethod, Feature::kCostForEachCell, kMakesNoSense,
     "the sparse method weighs zones, but not terrain with a cost for each cell; use "
     "`method=dijkstra`"},
    {Feature::kDenseMethod, Feature::kManyCells, kPastALimit,
     "the bfs and dijkstra methods are limited to 67108864 cells, and this map has more; use "
     "`method=sparse`"},
    {Feature::kBfsMethod, Feature::kRootDiagonals, kMakesNoSense,
     "the bfs method needs every step to cost 1, and diagonals cost sqrt2; use `method=sparse` or "
     "`diagonal_cost=1`"},
};

}  // namespace

std::span<const Clash> Clashes() { return kClashes; }

absl::Status CheckTogether(const Rect& bounds, const Model& model, const Legend& legend,
                           Method asked, std::span<const Rect> sources, const Turns& turns) {
  if (!(turns.cost >= 0 && turns.cost <= kMaxCost))
    return Invalid("the `turn_cost` must be from 0 to 1e100");
  const auto has = [&](Feature feature) {
    switch (feature) {  // clang-format off
      case Feature::kSparseMethod:    return asked == Method::kSparse;
      case Feature::kBfsMethod:       return asked == Method::kBfs;
      case Feature::kDenseMethod:     return asked == Method::kBfs || asked == Method::kDijkstra;
      case Feature::kRootDiagonals:   return !Metric<Narrow>::IsWhole(model);
      case Feature::kUnitDiagonals:   return model.diagonal_cost == DiagonalCost::kOne;
      case Feature::kAnyAngle:        return model.diagonal == Diagonal::kAny;
      case Feature::kSourceRects:     return !AreAllCells(sources);
      case Feature::kTerrain:         return legend.has_terrain();
      case Feature::kCostForEachCell: return legend.costs != nullptr;
      case Feature::kManyCells:       return bounds.area() > kMaxDenseCells && !legend.costs;
      case Feature::kStepsOnGlobe:    return legend.is_globe() && model.diagonal != Diagonal::kAny;
      case Feature::kManyCellsForGlobe: return bounds.area() > kMaxGlobeCells;
      case Feature::kGlobe:           return legend.is_globe();
      case Feature::kDiagonals:       return model.diagonal != Diagonal::kNever;
      case Feature::kTurns:           return turns.are_counted();
    }  // clang-format on
    return false;
  };
  for (const Clash& clash : kClashes) {
    if (has(clash.one) && has(clash.other)) return {clash.code, clash.message};
  }
  return absl::OkStatus();
}

}  // namespace gridreach

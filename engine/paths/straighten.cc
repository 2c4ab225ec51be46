#include "paths/straighten.h"

#include <algorithm>
#include <utility>

#include "base/progress.h"
#include "base/status.h"

namespace gridreach {
namespace {

// The number of waypoints, then of diagonal steps.
std::pair<size_t, int64_t> Crookedness(std::span<const Point> way) {
  int64_t diagonal = 0;
  for (size_t i = 1; i < way.size(); ++i) {
    if (const Leg leg(way[i - 1], way[i]); leg.is_diagonal()) diagonal += leg.steps;
  }
  return {way.size(), diagonal};
}

// Tries both open ways in place of the last legs of `path`. `open` is scratch space.
bool ReplaceLast(size_t legs, Waypoints& path, bool diagonals, Rounding rounding, CostOfWay cost_of,
                 IsClearWay is_clear, Waypoints& open) {
  if (path.size() <= legs) return false;
  const std::span<const Point> old = std::span(path).last(legs + 1);
  open.assign(1, old.front());
  AddOpenWay(open, old.back(), diagonals);
  if (Crookedness(open) >= Crookedness(old)) return false;
  const double cost = cost_of(old);
  const double most = cost + rounding.Of(cost, 1e-12);
  if (cost_of(open) > most || !is_clear(open)) {
    if (open.size() < 3) return false;
    open[1] = {open[0].x + (open[2].x - open[1].x), open[0].y + (open[2].y - open[1].y)};
    if (cost_of(open) > most || !is_clear(open)) return false;
  }
  path.resize(path.size() - legs);
  for (const Point point : open) AddLeg(path, point);
  return true;
}

}  // namespace

absl::Status Straighten(Waypoints& path, bool diagonals, Rounding rounding, CostOfWay cost_of,
                        IsClearWay is_clear) {
  constexpr size_t kCheckpointLegs = 256;
  Waypoints result = {path.front()};
  Waypoints open;
  for (size_t i = 1; i < path.size(); ++i) {
    if (i % kCheckpointLegs == 0) GR_TRY(Checkpoint("straighten", std::ssize(result)));
    AddLeg(result, path[i]);
    while (ReplaceLast(3, result, diagonals, rounding, cost_of, is_clear, open) ||
           ReplaceLast(2, result, diagonals, rounding, cost_of, is_clear, open)) {
    }
  }
  path = std::move(result);
  return absl::OkStatus();
}

}  // namespace gridreach

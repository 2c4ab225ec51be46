#include "support/snap_oracle.h"

#include <cmath>
#include <map>

namespace gridreach {

double SnapOracle::Move(Point from, Point to) const {
  if (map_.legend().FromGrid(from).floor != map_.legend().FromGrid(to).floor) return INFINITY;
  const double move = std::sqrt(std::pow(from.x - to.x, 2) + std::pow(from.y - to.y, 2));
  return move <= furthest_ ? move : INFINITY;
}

testing::AssertionResult SnapOracle::IsBestPair(const Query& given, const Query& moved) const {
  const std::vector<Point> cells = CellsOf(map_.bounds());
  std::map<int, Point> goals;  // By region.
  for (const Point cell : cells) {
    if (!oracle_.IsUsable(cell)) continue;
    Point& goal = goals.try_emplace(oracle_.RegionOf(cell), cell).first->second;
    if (Move(given.to, cell) < Move(given.to, goal)) goal = cell;
  }
  const auto rank = [&](const Query& ends) {
    const double first = Move(given.from, ends.from);
    const double second = Move(given.to, ends.to);
    return std::tuple(first + second, first, ends.from.y, ends.from.x, second, ends.to.y,
                      ends.to.x);
  };
  Query best = given;
  decltype(rank(given)) least = {INFINITY, 0, 0, 0, 0, 0, 0};
  for (const Point start : cells) {
    if (!oracle_.IsUsable(start)) continue;
    for (const auto& [region, goal] : goals) {
      if (!oracle_.Leads(oracle_.RegionOf(start), region)) continue;
      const auto own = rank({start, goal});
      if (std::isfinite(std::get<0>(own)) && own < least)
        std::tie(least, best) = std::pair(own, Query{start, goal});
    }
  }
  if (moved == best) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << given << " within " << furthest_ << " went to " << moved << ", not " << best;
}

testing::AssertionResult SnapOracle::IsClosest(Point given, Point moved,
                                               const std::function<bool(Point)>& suits) const {
  Point best = given;
  double least = INFINITY;
  for (const Point cell : CellsOf(map_.bounds())) {
    if (!oracle_.IsUsable(cell) || !suits(cell) || Move(given, cell) >= least) continue;
    best = cell;
    least = Move(given, cell);
  }
  if (moved == best) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << given << " within " << furthest_ << " went to " << moved << ", not " << best;
}

}  // namespace gridreach

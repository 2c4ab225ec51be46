#include "support/snap_oracle.h"

#include <array>
#include <cmath>
#include <map>
#include <numbers>

namespace gridreach {

double SnapOracle::Move(Point from, Point to) const {
  double move = std::sqrt(std::pow(from.x - to.x, 2) + std::pow(from.y - to.y, 2));
  if (map_.legend().is_globe() && from != to) {
    const Frame& frame = *map_.legend().frame;
    const double radians = std::numbers::pi / 180;
    const auto in_space = [&](Point cell) {
      const double east = (frame.origin.x + (cell.x + 0.5) * frame.resolution) * radians;
      const double north = (frame.origin.y + (cell.y + 0.5) * frame.resolution) * radians;
      if (std::cos(north) < 0) return std::array<double, 3>{NAN, NAN, NAN};
      return std::array{std::cos(north) * std::cos(east), std::cos(north) * std::sin(east),
                        std::sin(north)};
    };
    const auto a = in_space(from);
    const auto b = in_space(to);
    move = 2 *
           std::atan2(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]),
                      std::hypot(a[0] + b[0], a[1] + b[1], a[2] + b[2])) /
           (frame.resolution * radians);
  }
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
    return std::pair(first + Move(given.to, ends.to), first);
  };
  Query best = given;
  std::pair<double, double> least = {INFINITY, 0};
  for (const Point start : cells) {
    if (!oracle_.IsUsable(start)) continue;
    const Query ends = {start, goals.at(oracle_.RegionOf(start))};
    if (rank(ends) < least) std::tie(least, best) = std::pair(rank(ends), ends);
  }
  const bool ties = !HasExactTies() && oracle_.Reach(moved.from, moved.to) == Outcome::kReachable &&
                    std::abs(rank(moved).first - least.first) < 1e-9;
  if (moved == best || ties) return testing::AssertionSuccess();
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
  const bool ties = !HasExactTies() && oracle_.IsUsable(moved) && suits(moved) &&
                    std::abs(Move(given, moved) - least) < 1e-9;
  if (moved == best || ties) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << given << " within " << furthest_ << " went to " << moved << ", not " << best;
}

}  // namespace gridreach

#include "support/oracle.h"

#include <cmath>
#include <numbers>
#include <queue>

#include "support/testing.h"

namespace gridreach {
namespace {

std::array<Point, 8> Around(Point p) {
  const auto [x, y] = p;
  return {{{x - 1, y - 1},
           {x, y - 1},
           {x + 1, y - 1},
           {x - 1, y},
           {x + 1, y},
           {x - 1, y + 1},
           {x, y + 1},
           {x + 1, y + 1}}};
}

// The cells that the mover covers when it is at 0,0.
std::vector<Point> Footprint(const Model& model) {
  if (model.radius == 0) return CellsOf(Rect::OfSize(model.agent, model.agent));
  const int32_t reach = static_cast<int32_t>(model.radius) + 1;
  std::vector<Point> cells = CellsOf({-reach, -reach, reach, reach});
  std::erase_if(cells, [&](Point p) { return std::hypot(p.x, p.y) > model.radius * (1 + 1e-9); });
  return cells;
}

// As a search in that direction meets them.
Query EndsOf(const Link& hop, Direction direction) {
  return direction == Direction::kOutward ? Query{hop.from, hop.to} : Query{hop.to, hop.from};
}

}  // namespace

std::vector<Point> CellsOf(const Rect& rect) {
  std::vector<Point> cells;
  for (int32_t y = rect.y1; y <= rect.y2; ++y) {
    for (int32_t x = rect.x1; x <= rect.x2; ++x) cells.push_back({x, y});
  }
  return cells;
}

Oracle::Oracle(const Map& map, const Model& model)
    : bounds_(map.bounds()), model_(model), costs_(bounds_.area(), 1) {
  if (map.legend().costs != nullptr) costs_ = CostsIn(map.legend());
  for (const Zone& zone : map.legend().zones ? *map.legend().zones : std::vector<Zone>()) {
    for (const Point cell : CellsOf(zone.rect)) costs_[NumberOf(cell)] = zone.cost;
  }
  std::vector<bool> blocked(bounds_.area());
  for (const Point cell : map.cells()) blocked[NumberOf(cell)] = true;
  for (const Rect& rect : map.rects()) {
    for (const Point cell : CellsOf(rect)) blocked[NumberOf(cell)] = true;
  }
  const std::vector<Point> footprint = Footprint(model);
  for (const Point cell : CellsOf(bounds_)) {
    usable_.push_back(std::ranges::all_of(footprint, [&](Point offset) {
      const Point covered = {cell.x + offset.x, cell.y + offset.y};
      return bounds_.Contains(covered) && !blocked[NumberOf(covered)];
    }));
  }
  FillRegions();
  FollowLinks(map);
}

void Oracle::FollowLinks(const Map& map) {
  for (Link link : map.legend().ListLinks()) {
    if (!IsUsable(link.from) || !IsUsable(link.to)) continue;
    hops_.push_back(link);
    std::swap(link.from, link.to);
    if (!link.one_way) hops_.push_back(link);
  }
  for (const Link& first : hops_) {
    const int start = RegionOf(first.from);
    leads_.emplace(start, start);
    for (bool grew = true; std::exchange(grew, false);) {
      for (const Link& hop : hops_) {
        if (Leads(start, RegionOf(hop.from)))
          grew |= leads_.emplace(start, RegionOf(hop.to)).second;
      }
    }
  }
}

bool Oracle::Leads(int from_region, int to_region) const {
  return from_region == to_region || leads_.contains({from_region, to_region});
}

void Oracle::FillRegions() {
  regions_.assign(usable_.size(), -1);
  int count = 0;
  for (const Point seed : CellsOf(bounds_)) {
    if (!IsUsable(seed) || RegionOf(seed) >= 0) continue;
    regions_[NumberOf(seed)] = count;
    for (std::vector<Point> stack = {seed}; !stack.empty();) {
      const Point cell = stack.back();
      stack.pop_back();
      for (const Point next : Around(cell)) {
        if (!CanStep(cell, next) || RegionOf(next) >= 0) continue;
        regions_[NumberOf(next)] = count;
        stack.push_back(next);
      }
    }
    ++count;
  }
}

bool Oracle::CanStep(Point from, Point to) const {
  if (std::max(std::abs(from.x - to.x), std::abs(from.y - to.y)) != 1) return false;
  if (!IsUsable(from) || !IsUsable(to)) return false;
  if (from.x == to.x || from.y == to.y) return true;
  const bool one = IsUsable({from.x, to.y});
  const bool other = IsUsable({to.x, from.y});
  return model_.diagonal == Diagonal::kSqueeze ||
         (model_.diagonal == Diagonal::kGraze && (one || other)) ||
         (model_.diagonal != Diagonal::kNever && one && other);
}

Outcome Oracle::Reach(Point from, Point to) const {
  const Outcome on_foot = ReachOnFoot(from, to);
  return on_foot == Outcome::kUnreachable && Leads(RegionOf(from), RegionOf(to))
             ? Outcome::kReachable
             : on_foot;
}

Outcome Oracle::ReachOnFoot(Point from, Point to) const {
  if (!bounds_.Contains(from)) return Outcome::kStartOutside;
  if (!bounds_.Contains(to)) return Outcome::kGoalOutside;
  if (!IsUsable(from)) return Outcome::kStartBlocked;
  if (!IsUsable(to)) return Outcome::kGoalBlocked;
  return RegionOf(from) == RegionOf(to) ? Outcome::kReachable : Outcome::kUnreachable;
}

double Oracle::CostOf(Point from, Point to) const {
  const bool longer =
      from.x != to.x && from.y != to.y && model_.diagonal_cost == DiagonalCost::kSqrt2;
  const double entered = costs_[NumberOf(to)];
  const double mean = (costs_[NumberOf(from)] + entered) / 2;
  return (longer ? std::numbers::sqrt2 : 1) *
         (model_.step_cost == StepCost::kMean ? mean : entered);
}

std::vector<double> Oracle::Distances(const std::vector<Point>& sources,
                                      Direction direction) const {
  if (model_.diagonal == Diagonal::kAny) return DistancesAtAnyAngle(sources, direction);
  std::vector<double> best(usable_.size(), INFINITY);
  using Entry = std::pair<double, size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (const Point source : sources) {
    if (IsUsable(source)) queue.emplace(best[NumberOf(source)] = 0, NumberOf(source));
  }
  const std::vector<Point> cells = CellsOf(bounds_);
  while (!queue.empty()) {
    const auto [distance, number] = queue.top();
    queue.pop();
    if (distance > best[number]) continue;
    const Point cell = cells[number];
    for (const Point next : Around(cell)) {
      if (!CanStep(cell, next)) continue;
      const double step =
          direction == Direction::kOutward ? CostOf(cell, next) : CostOf(next, cell);
      double& known = best[NumberOf(next)];
      if (distance + step < known) queue.emplace(known = distance + step, NumberOf(next));
    }
    for (const Link& hop : hops_) {
      const auto [near, far] = EndsOf(hop, direction);
      double& known = best[NumberOf(far)];
      if (near == cell && distance + hop.cost < known)
        queue.emplace(known = distance + hop.cost, NumberOf(far));
    }
  }
  return best;
}

// The leg is less than 1 from a cell's centre, in both x and y, for an open range of its length. So
// it must miss where those two ranges overlap.
bool Oracle::Sees(Point from, Point to) const {
  const int64_t dx = to.x - from.x;
  const int64_t dy = to.y - from.y;
  // So many parts of the leg make the ends of each range whole numbers.
  const int64_t parts = std::max<int64_t>(std::abs(dx), 1) * std::max<int64_t>(std::abs(dy), 1);
  const auto range = [&](int64_t offset, int64_t side) -> std::pair<int64_t, int64_t> {
    if (side == 0) return {-1, parts + 1};
    return std::minmax({(offset - 1) * parts / side, (offset + 1) * parts / side});
  };
  const Rect box = Rect::OfCorners(from, to);
  for (int32_t y = box.y1; y <= box.y2; ++y) {
    for (int32_t x = box.x1; x <= box.x2; ++x) {
      if (IsUsable({x, y})) continue;
      const auto [x1, x2] = range(x - from.x, dx);
      const auto [y1, y2] = range(y - from.y, dy);
      if (std::max(x1, y1) < std::min(x2, y2)) return false;
    }
  }
  return true;
}

// A visibility graph. A path can turn only at a cell that is diagonally beside an unusable one,
// or at the end of a link.
std::vector<double> Oracle::DistancesAtAnyAngle(const std::vector<Point>& sources,
                                                Direction direction) const {
  const std::vector<Point> cells = CellsOf(bounds_);
  std::vector<double> best(cells.size(), INFINITY);
  std::vector<Point> waiting;
  for (const Point source : sources) {
    if (IsUsable(source)) best[NumberOf(source)] = 0;
  }
  for (const Point cell : cells) {
    const auto is_round = [&](Point p) {
      return !IsUsable(p) && IsUsable({p.x, cell.y}) && IsUsable({cell.x, p.y});
    };
    const auto ends_here = [&](const Link& hop) { return hop.from == cell || hop.to == cell; };
    if (best[NumberOf(cell)] == 0 || std::ranges::any_of(hops_, ends_here) ||
        (IsUsable(cell) && std::ranges::any_of(Around(cell), is_round)))
      waiting.push_back(cell);
  }
  while (!waiting.empty()) {
    const auto next =
        std::ranges::min_element(waiting, {}, [&](Point p) { return best[NumberOf(p)]; });
    const Point eye = *next;
    waiting.erase(next);
    for (const Link& hop : hops_) {
      const auto [near, far] = EndsOf(hop, direction);
      if (near == eye)
        best[NumberOf(far)] = std::min(best[NumberOf(far)], best[NumberOf(eye)] + hop.cost);
    }
    for (const Point cell : cells) {
      const double length = best[NumberOf(eye)] + std::hypot(cell.x - eye.x, cell.y - eye.y);
      if (length < best[NumberOf(cell)] && RegionOf(cell) == RegionOf(eye) && Sees(eye, cell))
        best[NumberOf(cell)] = length;
    }
  }
  return best;
}

testing::AssertionResult Oracle::CheckLegs(std::span<const Point> walk, double& length) const {
  for (size_t i = 1; i < walk.size(); ++i) {
    const Point leg = {walk[i].x - walk[i - 1].x, walk[i].y - walk[i - 1].y};
    if (!Sees(walk[i - 1], walk[i])) return testing::AssertionFailure() << "no leg to " << walk[i];
    if (i + 1 < walk.size() &&
        leg.x * (walk[i + 1].y - walk[i].y) == leg.y * (walk[i + 1].x - walk[i].x))
      return testing::AssertionFailure() << "no turn at " << walk[i];
    length += std::hypot(leg.x, leg.y);
  }
  return testing::AssertionSuccess();
}

// The cells of each walk run from its first waypoint to its last, which it meets only then.
testing::AssertionResult Oracle::CheckSteps(const Path& path, double& length) const {
  std::vector<Point> cells;
  path.ForEachCell([&](Point cell) {
    cells.push_back(cell);
    return bounds_.Contains(cell);
  });
  if (std::ssize(cells) != path.cell_count()) return testing::AssertionFailure() << "wrong count";
  std::array<int64_t, 2> steps{};  // Straight, and diagonal.
  size_t i = 0;
  for (const std::span<const Point> walk : path.Walks()) {
    if (cells.at(i) != walk.front()) return testing::AssertionFailure() << "a jump to " << cells[i];
    std::vector<Point> turns;
    Point heading;
    for (++i; cells[i - 1] != walk.back(); ++i) {
      if (!CanStep(cells[i - 1], cells.at(i)))
        return testing::AssertionFailure() << "cannot step to " << cells[i];
      const Point step = {cells[i].x - cells[i - 1].x, cells[i].y - cells[i - 1].y};
      if (std::exchange(heading, step) != step) turns.push_back(cells[i - 1]);
      length += CostOf(cells[i - 1], cells[i]);
      ++steps.at(std::abs(step.x * step.y));
    }
    turns.push_back(walk.back());
    if (path.has_steps() && !std::ranges::equal(turns, walk))
      return testing::AssertionFailure() << "the waypoints are not the turns";
  }
  if (i != cells.size() ||
      (path.has_steps() && steps != std::array{path.straight(), path.diagonal()}))
    return testing::AssertionFailure() << "wrong step counts";
  return testing::AssertionSuccess();
}

double Oracle::CostOfLinks(const Path& path) const {
  double cost = 0;
  for (const LinkTaken& taken : path.links()) {
    const auto hop = std::ranges::find_if(hops_, [&](const Link& link) {
      return link.number == taken.link && link.from == path.waypoints().at(taken.waypoint) &&
             link.to == path.waypoints().at(taken.waypoint + 1);
    });
    cost += hop == hops_.end() ? INFINITY : hop->cost;
  }
  return cost;
}

double Oracle::Distance(Point from, Point to) const {
  return bounds_.Contains(to) ? Distances({from})[NumberOf(to)] : INFINITY;
}

testing::AssertionResult Oracle::IsShortest(const Path& path, Point from, Point to) const {
  const std::vector<Point>& waypoints = path.waypoints();
  const auto failure = [&] {
    return testing::AssertionFailure()
           << Query{from, to} << " by " << testing::PrintToString(waypoints) << ": ";
  };
  if (waypoints.empty() || waypoints.front() != from || waypoints.back() != to) {
    return failure() << "wrong ends";
  }
  if (path.has_steps() == (model_.diagonal == Diagonal::kAny)) return failure() << "wrong rule";
  double by_steps = 0;
  if (const auto result = CheckSteps(path, by_steps); !result) return failure() << result.message();
  double by_legs = 0;
  for (const std::span<const Point> walk : path.Walks()) {
    if (path.has_steps()) break;
    if (const auto result = CheckLegs(walk, by_legs); !result) return failure() << result.message();
  }
  const double length = (path.has_steps() ? by_steps : by_legs) + CostOfLinks(path);
  const double best = Distance(from, to);
  const double tolerance = path.has_steps() ? 1e-7 : 1e-9;
  if (std::abs(length - best) > tolerance || std::abs(path.length() - best) > tolerance) {
    return failure() << "it says " << path.length() << " and is " << length << ", not " << best;
  }
  return testing::AssertionSuccess();
}

std::vector<Point> CellsOfAll(std::span<const Rect> rects) {
  std::vector<Point> cells;
  for (const Rect& rect : rects) std::ranges::copy(CellsOf(rect), std::back_inserter(cells));
  return cells;
}

testing::AssertionResult Oracle::IsFieldPath(const Path& path, const Rect& source, Point cell,
                                             Direction direction, double length) const {
  if (path.waypoints().empty()) return testing::AssertionFailure() << "no waypoints";
  const bool outward = direction == Direction::kOutward;
  const Point end = outward ? path.waypoints().front() : path.waypoints().back();
  if (!source.Contains(end) || std::abs(path.length() - length) > 1e-9 * length)
    return testing::AssertionFailure() << "a length of " << path.length() << " to " << end;
  return outward ? IsShortest(path, end, cell) : IsShortest(path, cell, end);
}

}  // namespace gridreach

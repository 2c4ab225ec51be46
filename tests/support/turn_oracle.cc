#include "support/turn_oracle.h"

#include <cmath>
#include <queue>
#include <set>
#include <tuple>

namespace gridreach {
namespace {

// In the order of Heading.
constexpr std::array<Point, 4> kStepOfHeading = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

std::optional<Point> StepOf(std::optional<Heading> heading) {
  return heading ? std::optional(kStepOfHeading.at(static_cast<size_t>(*heading))) : std::nullopt;
}

}  // namespace

Turns PickTurns(Dice& dice) {
  constexpr std::array kCosts = {0.0, 0x1p-16, 0.5, 1.0, 2.0, 3.25, 10.0, 4096.0};
  Turns turns = {.cost = kCosts.at(dice.Between(0, kCosts.size() - 1))};
  if (dice.OneIn(2)) turns.leave = static_cast<Heading>(dice.Between(0, 3));
  if (dice.OneIn(2) || !turns.are_counted())
    turns.arrive = static_cast<Heading>(dice.Between(0, 3));
  return turns;
}

double TurnOracle::Distance(Point from, Point to) const {
  using State = std::array<int32_t, 4>;  // The cell, and the step ahead.
  using Entry = std::pair<double, State>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto start_at = [&](Point cell, std::optional<Heading> heading, double length) {
    for (const Point step : kStepOfHeading) {
      if (step == StepOf(heading).value_or(step))
        queue.push({length, {cell.x, cell.y, step.x, step.y}});
    }
  };
  if (cells_.IsUsable(from)) start_at(from, turns_.leave, 0);
  for (std::set<State> settled; !queue.empty();) {
    const auto [length, state] = queue.top();
    queue.pop();
    if (!settled.insert(state).second) continue;
    const auto [x, y, dx, dy] = state;
    const Point cell = {x, y};
    const Point step = {dx, dy};
    if (cell == to && step == StepOf(turns_.arrive).value_or(step)) return length;
    queue.push({length + turns_.cost, {x, y, -dy, dx}});
    queue.push({length + turns_.cost, {x, y, dy, -dx}});
    for (const Link& hop : cells_.hops()) {
      if (hop.from == cell) start_at(hop.to, std::nullopt, length + hop.cost);
    }
    const Point next = {x + dx, y + dy};
    if (cells_.CanStep(cell, next))
      queue.push({length + cells_.CostOf(cell, next), {next.x, next.y, dx, dy}});
  }
  return INFINITY;
}

TurnOracle::Walked TurnOracle::Walk(std::span<const Point> waypoints) const {
  Walked walked;
  std::optional<Point> facing = StepOf(turns_.leave);
  const auto face = [&](Point step) {
    if (facing) walked.turns += 1 - (facing->x * step.x + facing->y * step.y);
    facing = step;
  };
  Point cell = waypoints.front();
  for (const Point corner : waypoints) {
    while (cell != corner) {
      face({std::clamp(corner.x - cell.x, -1, 1), std::clamp(corner.y - cell.y, -1, 1)});
      const Point next = {cell.x + facing->x, cell.y + facing->y};
      if (!cells_.CanStep(cell, next)) return {INFINITY};
      walked.length += cells_.CostOf(std::exchange(cell, next), next);
    }
  }
  if (turns_.arrive) face(*StepOf(turns_.arrive));
  walked.length += turns_.cost * static_cast<double>(walked.turns);
  return walked;
}

testing::AssertionResult TurnOracle::IsCheapest(std::span<const Point> waypoints, double length,
                                                Query ends) const {
  const auto failure = [&] {
    return testing::AssertionFailure()
           << ends << " with turns of " << turns_.cost << ", leaving "
           << (turns_.leave ? Name(*turns_.leave) : "any way") << " and arriving "
           << (turns_.arrive ? Name(*turns_.arrive) : "any way") << ", by "
           << testing::PrintToString(std::vector(waypoints.begin(), waypoints.end())) << ": ";
  };
  if (waypoints.empty() || Query{waypoints.front(), waypoints.back()} != ends)
    return failure() << "those are not its ends";
  for (size_t i = 2; i < waypoints.size(); ++i) {
    if ((waypoints[i - 2].y == waypoints[i - 1].y) == (waypoints[i - 1].y == waypoints[i].y))
      return failure() << waypoints[i - 1] << " is no corner";
  }
  const double best = Distance(ends.from, ends.to);
  const double walked = Walk(waypoints).length;
  if (std::abs(length - best) <= 1e-11 * best && std::abs(walked - best) <= 1e-11 * best)
    return testing::AssertionSuccess();
  return failure() << "it claims " << length << " and walks " << walked << "; the best is " << best;
}

}  // namespace gridreach

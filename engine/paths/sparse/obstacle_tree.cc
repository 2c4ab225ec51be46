#include "paths/sparse/obstacle_tree.h"

#include <algorithm>
#include <array>

#include "base/progress.h"

namespace gridreach {
namespace {

template <typename Visit>
bool VisitNear(const BoxTree& tree, const Leg& leg, int32_t margin, const Visit& visit) {
  return tree.Search(
      [&](const Rect& box) { return !StepsIn(box, margin, leg.from, leg.step, leg.steps).empty(); },
      visit);
}

// Whether some step is in both lists.
bool Coincide(std::array<std::vector<Steps>, 2>& sides) {
  for (std::vector<Steps>& side : sides) std::sort(side.begin(), side.end());
  auto a = sides[0].begin();
  auto b = sides[1].begin();
  while (a != sides[0].end() && b != sides[1].end()) {
    if (a->last < b->first) {
      ++a;
    } else if (b->last < a->first) {
      ++b;
    } else {
      return true;
    }
  }
  return false;
}

}  // namespace

absl::StatusOr<ObstacleTree> ObstacleTree::Build(const IndexData& index) {
  const Stage stage("obstacle tree");
  const std::vector<Rect> obstacles = index.solid.AsRects();
  std::vector<Rect> ordered;
  ordered.reserve(obstacles.size());
  for (const uint32_t i : SpatialOrder(obstacles)) ordered.push_back(obstacles[i]);
  stage.End(obstacles.size(), "obstacles");
  return ObstacleTree(BoxTree(std::move(ordered)), index.model.diagonal);
}

bool ObstacleTree::IsClear(const Leg& leg) const {
  if (!leg.is_diagonal() || diagonal_ == Diagonal::kSqueeze) {
    return VisitNear(tree_, leg, 0, [](size_t) { return false; });
  }
  // The side cells of the steps lie along two more diagonals.
  const std::array<Point, 2> side_starts = {
      {{leg.from.x + leg.step.x, leg.from.y}, {leg.from.x, leg.from.y + leg.step.y}}};
  std::array<std::vector<Steps>, 2> blocked;
  const auto passes = [&](size_t i) {
    if (!StepsIn(tree_.boxes()[i], 0, leg.from, leg.step, leg.steps).empty()) return false;
    for (size_t side = 0; side < 2; ++side) {
      const Steps steps = StepsIn(tree_.boxes()[i], 0, side_starts[side], leg.step, leg.steps - 1);
      if (steps.empty()) continue;
      if (diagonal_ == Diagonal::kClear) return false;
      blocked[side].push_back(steps);
    }
    return true;
  };
  return VisitNear(tree_, leg, 1, passes) && !Coincide(blocked);
}

bool ObstacleTree::IsClear(const Waypoints& path) const {
  for (size_t i = 1; i < path.size(); ++i) {
    if (!IsClear(Leg(path[i - 1], path[i]))) return false;
  }
  return true;
}

void ObstacleTree::FindNear(const Leg& leg, int32_t margin, std::vector<uint32_t>& found) const {
  VisitNear(tree_, leg, margin, [&](size_t i) {
    found.push_back(static_cast<uint32_t>(i));
    return true;
  });
}

// Two legs can change places without changing the length. Where three legs go ways A, B, A, that
// makes two of them one.
absl::Status ObstacleTree::Straighten(Waypoints& path) const {
  Waypoints result = {path.front()};
  const auto swap_legs = [&](size_t turn) {
    const Point before = result[turn - 1];
    const Point after = result[turn + 1];
    const Point other = {before.x + (after.x - result[turn].x),
                         before.y + (after.y - result[turn].y)};
    if (!IsClear(Leg(before, other)) || !IsClear(Leg(other, after))) return false;
    const Point end = result.back();
    result.resize(turn);
    for (const Point point : {other, after, end}) AddLeg(result, point);
    return true;
  };
  for (const Point point : path) {
    if (result.size() % 1024 == 0) GR_TRY(Checkpoint("straighten", std::ssize(result)));
    AddLeg(result, point);
    for (size_t n = result.size(); n >= 4; n = result.size()) {
      const Leg first(result[n - 4], result[n - 3]);
      const Leg second(result[n - 3], result[n - 2]);
      if (first.step != Leg(result[n - 2], result[n - 1]).step) break;
      // A zigzag, which costs nothing when diagonals cost 1, could swing out of the bounds.
      if (first.step.x * second.step.x < 0 || first.step.y * second.step.y < 0) break;
      if (!swap_legs(n - 2) && !swap_legs(n - 3)) break;
    }
  }
  path = std::move(result);
  return absl::OkStatus();
}

}  // namespace gridreach

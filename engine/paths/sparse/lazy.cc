#include "paths/sparse/lazy.h"

#include <algorithm>

#include "base/progress.h"
#include "base/status.h"
#include "map/obstacles.h"
#include "paths/straighten.h"

namespace gridreach {
namespace {

// As Trace would give it.
Way OverOpenGround(Point from, Point to, const Model& model) {
  Way way = {.waypoints = {to}};
  AddOpenWay(way.waypoints, from, model.diagonal != Diagonal::kNever);
  std::ranges::reverse(way.waypoints);
  for (size_t i = 1; i < way.waypoints.size(); ++i) {
    const Leg leg(way.waypoints[i - 1], way.waypoints[i]);
    const bool is_root = leg.is_diagonal() && !Metric<Narrow>::IsWhole(model);
    (is_root ? way.length.roots : way.length.ones) += leg.steps;
  }
  return way;
}

}  // namespace

// All that could be in the way of a leg.
Swath LazySearch::Touching(const Leg& leg) const {
  return model_.diagonal == Diagonal::kSqueeze ? Swath(leg, 0) : Swath::WithSides(leg);
}

// Adds the obstacles near the legs of `path`, but for those that the `last` one had too. Returns
// whether one that was not known may be in the way; it may stop once more than `most` are known.
bool LazySearch::TakeInAlong(const Waypoints& path, const Waypoints& last, int32_t margin,
                             ObstaclesAlong obstacles_along, size_t most) {
  const auto rank = [](const Rect& r) { return std::pair(KeyOf(r.low()), KeyOf(r.high())); };
  const size_t same_start = std::ranges::mismatch(path, last).in1 - path.begin();
  const size_t same_end =
      std::mismatch(path.rbegin(), path.rend(), last.rbegin(), last.rend()).first - path.rbegin();
  const size_t sorted = known_.size();
  bool in_the_way = false;
  for (size_t i = std::max<size_t>(same_start, 1); i < path.size() && i + same_end <= path.size();
       ++i) {
    const Leg leg(path[i - 1], path[i]);
    const Swath touching = Touching(leg);
    found_.clear();
    obstacles_along({leg, margin}, most, found_);
    for (const Rect& obstacle : found_) {
      if (std::ranges::binary_search(std::span(known_).first(sorted), rank(obstacle), {}, rank))
        continue;
      in_the_way = in_the_way || touching.Overlaps(obstacle);
      known_.push_back(obstacle);
    }
    if (found_.size() > most || known_.size() > 2 * most) return true;
  }
  if (in_the_way) {
    SortRects(known_);
    known_.erase(std::unique(known_.begin(), known_.end()), known_.end());
  }
  return in_the_way;
}

absl::Status LazySearch::Straighten(Waypoints& path, ObstaclesAlong obstacles_along) {
  const auto is_clear = [&](std::span<const Point> way) {
    found_.clear();
    for (size_t i = 1; i < way.size() && found_.empty(); ++i)
      obstacles_along(Touching({way[i - 1], way[i]}), 0, found_);
    return found_.empty();
  };
  // An open way is as short as any between its ends.
  return gridreach::Straighten(
      path, model_.diagonal != Diagonal::kNever, [](auto /*way*/) { return 0.0; }, is_clear);
}

absl::StatusOr<std::optional<Way>> LazySearch::Find(Point from, Point to,
                                                    ObstaclesAlong obstacles_along,
                                                    int64_t budget) {
  constexpr int64_t kFirstMargin = 6;
  constexpr int kRoundsADoubling = 4;
  constexpr int64_t kCostOfARound = 8;  // In obstacles.
  known_.clear();
  Way way = OverOpenGround(from, to, model_);
  Waypoints last;
  for (int round = 0;; ++round) {
    const auto margin =
        static_cast<int32_t>(kFirstMargin << std::min(round / kRoundsADoubling, 26));
    if (!TakeInAlong(way.waypoints, last, margin, obstacles_along, std::max<int64_t>(budget, 0)))
      return way;
    GR_TRY(Checkpoint("search", handled_));
    budget -= std::ssize(known_) + kCostOfARound;
    if (budget < 0) return std::nullopt;
    handled_ += std::ssize(known_) + kCostOfARound;
    last = std::move(way.waypoints);

    // Some obstacles can make more rooms than all of them do, when the others hide crossings.
    const absl::StatusOr<RoomGraph> rooms =
        Compress(bounds_, known_, model_.diagonal, 16 * std::ssize(known_) + 16);
    if (absl::IsResourceExhausted(rooms.status())) return std::nullopt;
    GR_TRY(rooms.status());
    GR_ASSIGN(const Core core, Core::Build(bounds_, *rooms, model_.diagonal));
    GR_ASSIGN(way, search_.Find(core, from, to, /*with_waypoints=*/true, nullptr));
  }
}

}  // namespace gridreach

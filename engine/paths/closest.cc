// The planner's choice among several starts or goals.

#include <algorithm>
#include <numeric>

#include "base/progress.h"
#include "base/status.h"
#include "map/floors.h"
#include "map/globe.h"
#include "paths/links/linked_view.h"
#include "paths/planner.h"

namespace gridreach {

// Points that a path could have as one of its ends.
class Planner::Candidates {
 public:
  Candidates(const MapView& map, std::span<const Point> given)
      : points(given.begin(), given.end()), regions(given.size()), places(given.size()) {
    map.Locate(points, regions);
    std::iota(places.begin(), places.end(), 0);
  }

  // Those that one of `others` can reach or, going inward, that can reach one.
  Candidates JoinedTo(const Candidates& others, const MapView& map, Direction direction) const {
    std::vector<RegionKey> theirs = others.regions;
    if (map.legend().links != nullptr) theirs = LinkedRegionsOf(map).Spread(theirs, direction);
    std::ranges::sort(theirs);
    Candidates kept;
    for (size_t i = 0; i < size(); ++i) {
      if (!IsRegion(regions[i]) || !std::ranges::binary_search(theirs, regions[i])) continue;
      kept.points.push_back(points[i]);
      kept.regions.push_back(regions[i]);
      kept.places.push_back(places[i]);
    }
    return kept;
  }

  size_t size() const { return points.size(); }

  std::vector<Point> points;
  std::vector<RegionKey> regions;
  std::vector<int32_t> places;  // In the caller's list.

 private:
  Candidates() = default;
};

absl::StatusOr<Path> Planner::FindClosest(std::span<const Point> starts,
                                          std::span<const Point> goals) {
  const Candidates all_starts(map_, starts);
  const Candidates all_goals(map_, goals);
  const Candidates joined = all_starts.JoinedTo(all_goals, map_, Direction::kInward);
  if (joined.size() == 0) return FindNoneOf(all_starts, all_goals);
  const Candidates reached = all_goals.JoinedTo(all_starts, map_, Direction::kOutward);
  return options_.turns.are_counted() ? FindByTrial(joined, reached) : FindBetween(joined, reached);
}

// Floods do not weigh turns. But their lengths bound those with turns, so from each of the shorter
// list, only the ends that could still win are tried.
absl::StatusOr<Path> Planner::FindByTrial(const Candidates& starts, const Candidates& goals) {
  const bool outward = starts.size() <= goals.size();
  const Candidates& few = outward ? starts : goals;
  const Candidates& many = outward ? goals : starts;
  // A tiny cost for turns can be lost in a length, and a huge one can hide the distance.
  const auto rank = [](const Path& path) {
    return std::tuple(path.length(), path.turns().value_or(0), path.distance(), path.start_choice_,
                      path.choice_);
  };
  Path best;
  for (size_t one = 0; one < few.size(); ++one) {
    std::vector<Distances::Nearest> found(many.size(), {{}, 0});
    if (many.size() > 1) {
      GR_ASSIGN(const auto distances,
                searcher_.Flood({std::array{Rect::OfCell(few.points[one])}},
                                outward ? Direction::kOutward : Direction::kInward,
                                best.length() * (1 + 1e-9)));
      distances->Find(many.points, found);
    }
    std::vector<std::pair<double, size_t>> bounds;
    for (size_t i = 0; i < many.size(); ++i) {
      if (found[i].source != Distances::Nearest::kNone)
        bounds.emplace_back(found[i].length.value(), i);
    }
    std::ranges::sort(bounds);
    for (const auto& [bound, other] : bounds) {
      if (bound * (1 - 1e-9) > best.length()) break;
      GR_TRY(Checkpoint("paths", 0));
      const auto [start, goal] = outward ? std::pair(one, other) : std::pair(other, one);
      if (ReachOn(map_, starts.points[start], goals.points[goal]) != Outcome::kReachable) continue;
      GR_ASSIGN(Path path, Find(starts.points[start], goals.points[goal]));
      path.start_choice_ = starts.places[start];
      path.choice_ = goals.places[goal];
      if (rank(path) < rank(best)) best = std::move(path);
    }
  }
  return best;
}

// The path between a pair that looks close bounds the answer, so a flood from the shorter list
// need go no further.
absl::StatusOr<Path> Planner::FindBetween(const Candidates& starts, const Candidates& goals) {
  const bool outward = starts.size() <= goals.size();
  const Candidates& few = outward ? starts : goals;
  const Candidates& many = outward ? goals : starts;
  const auto find = [&](size_t of_few, size_t of_many) -> absl::StatusOr<Path> {
    const size_t start = outward ? of_few : of_many;
    const size_t goal = outward ? of_many : of_few;
    GR_ASSIGN(Path path, Find(starts.points[start], goals.points[goal]));
    path.start_choice_ = starts.places[start];
    path.choice_ = goals.places[goal];
    return path;
  };

  const std::optional<Globe> globe = Globe::Of(map_.bounds(), map_.legend());
  const bool has_links = map_.legend().links != nullptr;
  std::vector<std::pair<double, size_t>> open;  // The length over open ground from the first.
  for (size_t i = 0; i < many.size(); ++i) {
    const auto [from, to] = outward ? std::pair(few.regions[0], many.regions[i])
                                    : std::pair(many.regions[i], few.regions[0]);
    if (from != to && !(has_links && LinkedRegionsOf(map_).Leads(from, to))) continue;
    open.emplace_back(globe ? globe->Distance(few.points[0], many.points[i])
                            : OpenLength(map_.model(), few.points[0], many.points[i]),
                      i);
  }
  std::ranges::sort(open);
  GR_ASSIGN(const Path first, find(0, open[0].second));
  // The slack is for sums that round differently.
  const double limit = first.length() * (1 + 1e-9);
  const bool is_settled =
      few.size() == 1 &&
      (open.size() == 1 || (!map_.legend().has_terrain() && !has_links && open[1].first > limit));
  if (is_settled) return first;

  GR_ASSIGN(const auto distances,
            searcher_.Flood({RectsOfCells(few.points)},
                            outward ? Direction::kOutward : Direction::kInward, limit));
  std::vector<Distances::Nearest> found(many.size());
  distances->Find(many.points, found);
  const auto best = std::ranges::min_element(found, {}, [](const Distances::Nearest& nearest) {
    return nearest.source == Distances::Nearest::kNone ? INFINITY : nearest.length.value();
  });
  if (best->source == Distances::Nearest::kNone) return first;
  return find(best->source, best - found.begin());
}

// The answer when no start can reach a goal: for the pair that gets furthest in Outcome's order or,
// with `nearest`, for the goal that can be approached most closely.
absl::StatusOr<Path> Planner::FindNoneOf(const Candidates& starts, const Candidates& goals) {
  struct Choice {
    std::tuple<bool, Uint128, int> rank;  // The least is best.
    size_t start;
    size_t goal;
    std::optional<Point> nearest;
  };
  const std::optional<Globe> globe = Globe::Of(map_.bounds(), map_.legend());
  std::optional<Choice> best;
  absl::flat_hash_set<RegionKey> tried;
  for (size_t start = 0; start < starts.size(); ++start) {
    // All starts in a region fare alike and, without `nearest`, so do all regions.
    const RegionKey region = starts.regions[start];
    if (!tried.insert(IsRegion(region) && !options_.nearest ? 1 : region).second) continue;
    for (size_t goal = 0; goal < goals.size(); ++goal) {
      const Point to = goals.points[goal];
      GR_ASSIGN(const std::optional<Point> near, NearestIfAsked(starts.points[start], to));
      const Uint128 gap =
          near ? Remoteness(globe, *near, OnItsFloor(map_.bounds(), map_.legend(), to).point) : 0;
      const int outcome = static_cast<int>(OutcomeBetween(region, goals.regions[goal]));
      const Choice choice = {{!near, gap, -outcome}, start, goal, near};
      if (!best || choice.rank < best->rank) best = choice;
    }
  }
  Path path;
  path.start_choice_ = static_cast<int32_t>(best->start);
  if (best->nearest) {
    GR_ASSIGN(path, FindClosest(starts.points, {&*best->nearest, 1}));
  }
  path.outcome_ = OutcomeBetween(starts.regions[best->start], goals.regions[best->goal]);
  path.nearest_ = best->nearest;
  path.choice_ = static_cast<int32_t>(best->goal);
  return path;
}

}  // namespace gridreach

#include "paths/local/local_search.h"

#include <algorithm>

#include "base/progress.h"
#include "base/size.h"
#include "base/status.h"
#include "map/obstacles.h"
#include "paths/local/straight_first.h"
#include "paths/straighten.h"
#include "paths/terrain/patch_graph.h"
#include "paths/turns/beam_patches.h"
#include "paths/turns/heading.h"
#include "paths/work.h"

namespace gridreach {
namespace {

// As Trace would give it.
Way OverOpenGround(Query ends, const Model& model) {
  Way way;
  way.waypoints.reserve(3);
  if (model.diagonal == Diagonal::kAny) {
    for (const Point end : {ends.from, ends.to}) AddSlantingLeg({}, way.waypoints, end);
    way.length.weighted = OpenLength(model, ends.from, ends.to);
    return way;
  }
  way.waypoints.push_back(ends.to);
  AddOpenWay(way.waypoints, ends.from, model.diagonal != Diagonal::kNever);
  std::ranges::reverse(way.waypoints);
  for (size_t i = 1; i < way.waypoints.size(); ++i) {
    const Leg leg(way.waypoints[i - 1], way.waypoints[i]);
    const bool is_root = leg.is_diagonal() && !Metric<Narrow>::IsWhole(model);
    (is_root ? way.length.roots : way.length.ones) += leg.steps;
  }
  return way;
}

}  // namespace

absl::StatusOr<std::optional<Way>> LocalSearch::Find(Point from, Point to, int64_t budget) {
  most_work_ = work_ + budget;
  work_ += kWorkOfEnds;
  const bool turning = turns_.are_counted();
  const auto among_known = [&] {
    return turning ? WithTurns({from, to}, map_.bounds(), {}) : OnPlainGround({from, to});
  };
  const bool by_windows =
      map_.legend().has_terrain() || (turning && manner_ != Manner::kStraightFirst);
  Attempt attempt = by_windows ? InGrowingWindows({from, to}) : Lazily(among_known);
  // Some obstacles can make more rooms than all of them do, when the others hide crossings.
  if (absl::IsResourceExhausted(attempt.status())) return std::nullopt;
  return attempt;
}

bool LocalSearch::Spend(int64_t work) {
  if (work > most_work_ - work_) return false;
  work_ += work;
  return true;
}

size_t LocalSearch::MostObstacles() const {
  return ClampToSize((most_work_ - work_) / kWorkPerObstacle);
}

LocalSearch::Attempt LocalSearch::Lazily(absl::FunctionRef<Attempt()> among_known) {
  constexpr int64_t kFirstMargin = 6;
  constexpr int kRoundsPerDoubling = 4;
  known_.clear();
  Waypoints last;
  for (int round = 0;; ++round) {
    GR_ASSIGN(std::optional<Way> way, among_known());
    const auto margin =
        static_cast<int32_t>(kFirstMargin << std::min(round / kRoundsPerDoubling, 26));
    if (!way || !TakeInAlong(way->waypoints, last, margin)) return way;
    if (known_.size() > MostObstacles()) return std::nullopt;
    GR_TRY(Checkpoint("search", work_));
    last = std::move(way->waypoints);
  }
}

// Adds the obstacles near the legs of `path`, but for the legs that the `last` path had too.
// Returns whether one that was not known may be in the way.
bool LocalSearch::TakeInAlong(const Waypoints& path, const Waypoints& last, int32_t margin) {
  const auto rank = [](const Rect& r) { return std::pair(KeyOf(r.low()), KeyOf(r.high())); };
  const size_t same_start = std::ranges::mismatch(path, last).in1 - path.begin();
  const size_t same_end =
      std::mismatch(path.rbegin(), path.rend(), last.rbegin(), last.rend()).first - path.rbegin();
  const size_t sorted = known_.size();
  const size_t most = MostObstacles();
  bool in_the_way = false;
  for (size_t i = std::max<size_t>(same_start, 1); i < path.size() && i + same_end <= path.size();
       ++i) {
    const Swath way = Swath::InTheWay(path[i - 1], path[i], map_.model().diagonal);
    found_.clear();
    map_.SolidAlong(Swath::Along(path[i - 1], path[i], margin), most, found_);
    if (found_.size() > most || known_.size() > 2 * most) {
      known_.resize(most + 1);  // Too many to go on with.
      return true;
    }
    for (const Rect& obstacle : found_) {
      if (std::ranges::binary_search(std::span(known_).first(sorted), rank(obstacle), {}, rank))
        continue;
      in_the_way = in_the_way || way.Overlaps(obstacle);
      known_.push_back(obstacle);
    }
  }
  if (in_the_way) {
    SortRects(known_);
    known_.erase(std::unique(known_.begin(), known_.end()), known_.end());
  }
  return in_the_way;
}

bool LocalSearch::IsClear(std::span<const Point> way) {
  found_.clear();
  for (size_t i = 1; i < way.size() && found_.empty(); ++i)
    map_.SolidAlong(Swath::InTheWay(way[i - 1], way[i], map_.model().diagonal), 0, found_);
  return found_.empty();
}

absl::Status LocalSearch::Straighten(Waypoints& path) {
  // An open way is as short as any between its ends.
  return gridreach::Straighten(
      path, map_.model().diagonal != Diagonal::kNever, Rounding(1),
      [](auto /*way*/) { return 0.0; }, [&](auto way) { return IsClear(way); });
}

LocalSearch::Attempt LocalSearch::OnPlainGround(Query ends) {
  const Model& model = map_.model();
  if (known_.empty()) return OverOpenGround(ends, model);
  if (!Spend(kWorkOfAnyBuild + std::ssize(known_) * kWorkPerObstacle)) return std::nullopt;
  GR_ASSIGN(const RoomGraph rooms,
            Compress(map_.bounds(), known_, model.diagonal, 16 * std::ssize(known_) + 16));
  GR_ASSIGN(const Core core, Core::Build(map_.bounds(), rooms, RuleOfCore(model.diagonal)));
  if (model.diagonal == Diagonal::kAny) {
    GR_ASSIGN(const Corners corners, Corners::Build(core));
    if (!angle_search_) angle_search_.emplace();
    const int64_t before = angle_search_->work();
    GR_ASSIGN(Way way,
              angle_search_->Find(corners, {}, ends.from, ends.to, /*with_waypoints=*/true));
    work_ += angle_search_->work() - before;
    return way;
  }
  if (!core_search_) core_search_.emplace(model, manner_, max_bytes_);
  return core_search_->Find(core, ends.from, ends.to, /*with_waypoints=*/true, nullptr);
}

// Among the known obstacles.
LocalSearch::Attempt LocalSearch::WithTurns(Query ends, const Rect& window, const Legend& terrain) {
  const int64_t zones = terrain.zones == nullptr ? 0 : std::ssize(*terrain.zones);
  if (!Spend(WorkOfBeamPatches(Bulk(window, terrain, zones + std::ssize(known_)))))
    return std::nullopt;
  GR_ASSIGN(const PatchGraph patches,
            BuildBeamPatches(window, terrain, known_, kDefaultMaxRooms, max_bytes_));
  if (!beam_search_) beam_search_.emplace(map_.model(), turns_, max_bytes_);
  const int64_t before = beam_search_->work();
  GR_ASSIGN(Way way, beam_search_->Find(patches, terrain.has_terrain(), ends));
  // The budget is for building alone, since the whole map would take more beams than a part.
  const int64_t searched = beam_search_->work() - before;
  work_ += searched;
  most_work_ += searched;
  return way;
}

// A margin round the box of the ends, which no path can cross that is better than `way`.
double LocalSearch::MarginFor(const Way& way, Query ends, const TerrainPart& terrain) const {
  // Such a path crosses the margin twice. What terrain it meets outside is not known.
  if (map_.legend().has_terrain()) return terrain.floor.Furthest(way.length.value() / 2);
  // On plain ground, that adds to the steps and turns that any path needs.
  const auto least_turns =
      static_cast<double>(CountTurns(WayWithFewestTurns(ends, turns_), turns_));
  const double detour =
      static_cast<double>(way.length.ones) - OpenLength(map_.model(), ends.from, ends.to);
  return (detour + (way.length.weighted - turns_.cost * least_turns)) / 2;
}

LocalSearch::Attempt LocalSearch::InGrowingWindows(Query ends) {
  constexpr double kLeastMargin = 8;
  constexpr double kMostGrowth = 4;
  const Rect box = Rect::OfCorners(ends.from, ends.to);
  const auto across = static_cast<double>(box.width() + box.height());
  const double likely = map_.legend().has_terrain() ? across / 2 : across / 8;
  for (double margin = kLeastMargin + likely + std::min(2 * turns_.cost, across);;) {
    const auto cells = static_cast<int64_t>(std::min<double>(margin + 1, UINT32_MAX));
    const Rect window = Widen(box, cells, cells, map_.bounds());
    const std::optional<TerrainPart> terrain = TerrainPart::Of(map_, window, most_work_ - work_);
    if (!terrain) return std::nullopt;
    GR_ASSIGN(std::optional<Way> way, InWindow(ends, window, *terrain));
    if (!way) return std::nullopt;
    const bool found = !way->waypoints.empty();
    if (window == map_.bounds()) return found ? way : std::nullopt;
    const double needed = found ? MarginFor(*way, ends, *terrain) : INFINITY;
    if (needed <= margin) return way;
    margin = std::min(needed, kMostGrowth * margin);
  }
}

LocalSearch::Attempt LocalSearch::InWindow(Query ends, const Rect& window,
                                           const TerrainPart& terrain) {
  // Each lazy round builds on all the terrain again, so that pays only if obstacles outweigh it.
  constexpr int64_t kUsualRounds = 8;
  const int64_t round = Bulk(window, terrain.legend, terrain.zone_count()).BuildWork(method_);
  const bool may_be_lazy = manner_ == Manner::kStraightFirst && terrain.legend.costs == nullptr;
  const size_t most =
      may_be_lazy ? ClampToSize(kUsualRounds * round / kWorkPerShape) : MostObstacles();
  known_.clear();
  map_.SolidAlong(Swath(window), most, known_);
  if (known_.size() > most) {
    return may_be_lazy ? LazilyInWindow(ends, window, terrain) : std::nullopt;
  }
  if (turns_.are_counted()) return WithTurns(ends, window, terrain.legend);
  const Bulk bulk(window, terrain.legend, terrain.zone_count() + std::ssize(known_));
  if (!Spend(bulk.BuildWork(method_))) return std::nullopt;
  GR_ASSIGN(const Index part, IndexOfPart(map_, window, terrain.legend, known_));
  if (part.Reach(ends.from, ends.to) != Outcome::kReachable) return Way{};
  GR_ASSIGN(const std::unique_ptr<Searcher> searcher, MakeSearcher(part, method_, max_bytes_));
  const std::unique_ptr<Search> search = searcher->NewSearch();
  GR_ASSIGN(Way way, search->Find(ends.from, ends.to, /*with_waypoints=*/true));
  work_ += search->work();
  return way;
}

LocalSearch::Attempt LocalSearch::LazilyInWindow(Query ends, const Rect& window,
                                                 const TerrainPart& terrain) {
  if (turns_.are_counted()) return Lazily([&] { return WithTurns(ends, window, terrain.legend); });
  std::optional<Index> part;
  const auto among_known = [&]() -> Attempt {
    if (!Spend(kWorkOfAnyBuild + (terrain.zone_count() + std::ssize(known_)) * kWorkPerShape)) {
      return std::nullopt;
    }
    GR_ASSIGN(part, IndexOfPart(map_, window, terrain.legend, known_));
    if (part->Reach(ends.from, ends.to) != Outcome::kReachable) return Way{};
    return FindStraightFirst(*part, ends, max_bytes_);
  };
  GR_ASSIGN(std::optional<Way> way, Lazily(among_known));
  if (!way || way->waypoints.empty()) return way;
  GR_ASSIGN(const PatchGraph* const patches, IndexData::Of(*part).Derived<PatchGraph>());
  const StepCosts steps(map_.model(), Direction::kOutward);
  GR_TRY(gridreach::Straighten(
      way->waypoints, steps.diagonals, Rounding(patches->least_cost()),
      [&](auto legs) { return patches->CostOf(legs, steps); },
      [&](auto legs) { return IsClear(legs); }));
  return way;
}

}  // namespace gridreach

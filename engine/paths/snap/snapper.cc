// Snapping the two ends of a query. Each end learns its closest cell in every region near it, and
// the best is the region, or the two that links join, whose moves have the least sum.

#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "base/parallel.h"
#include "base/status.h"
#include "gridreach/snap.h"
#include "paths/links/linked_view.h"
#include "paths/snap/surroundings.h"

namespace gridreach {

// The closest cell of each region that comes within some radius of one end.
class NearbyRegions {
 public:
  NearbyRegions(const MapView& map, Point end, double distance)
      : map_(map), around_(map, end, distance) {
    RegionKey own = kOutside;
    map.Locate({&end, 1}, {&own, 1});
    if (IsRegion(own)) Add(own, {0, end});
  }

  const absl::flat_hash_map<RegionKey, Landing>& landings() const { return landings_; }
  double radius() const { return around_.radius(); }
  bool is_exhausted() const { return around_.is_exhausted(); }
  // No usable cell is nearer than this.
  double least_move() const { return is_exhausted() ? nearest_ : std::min(nearest_, radius()); }

  absl::Status LookFurther() {
    const double seen = radius();
    GR_ASSIGN(const std::vector<Rect> rooms, around_.LookFurther());
    std::vector<Point> cells;
    std::vector<double> moves;
    for (const Rect& room : rooms) {
      const Landing landing = around_.ClosestIn(room);
      if ((seen > 0 && landing.move <= seen) || landing.move > radius()) continue;
      cells.push_back(landing.cell);
      moves.push_back(landing.move);
    }
    std::vector<RegionKey> regions(cells.size());
    map_.Locate(cells, regions);
    for (size_t i = 0; i < cells.size(); ++i) Add(regions[i], {moves[i], cells[i]});
    return absl::OkStatus();
  }

 private:
  void Add(RegionKey region, const Landing& landing) {
    Landing& closest = landings_.try_emplace(region, landing).first->second;
    closest = std::min(closest, landing);
    nearest_ = std::min(nearest_, landing.move);
  }

  const MapView& map_;
  Surroundings around_;
  absl::flat_hash_map<RegionKey, Landing> landings_;
  double nearest_ = INFINITY;
};

namespace {

// Two cells, of which the first can reach the second.
struct Meeting {
  double moves = INFINITY;
  Landing start;
  Landing goal;

  void Offer(const Landing& from, const Landing& to) {
    const double sum = from.move + to.move;
    if (std::tie(sum, from, to) < std::tie(moves, start, goal)) *this = {sum, from, to};
  }
};

void MeetByLinks(const LinkedRegions& linked, const NearbyRegions& start, const NearbyRegions& goal,
                 Meeting& best) {
  std::vector<std::pair<Landing, RegionKey>> goals;
  for (const auto& [region, landing] : goal.landings()) {
    if (linked.Has(region)) goals.emplace_back(landing, region);
  }
  std::ranges::sort(goals, [](const auto& a, const auto& b) { return a.first < b.first; });
  for (const auto& [region, from] : start.landings()) {
    if (!linked.Has(region)) continue;
    for (const auto& [to, other] : goals) {
      if (from.move + to.move > best.moves) break;
      if (linked.Leads(region, other)) best.Offer(from, to);
    }
  }
}

Meeting BestMeeting(const MapView& map, const NearbyRegions& start, const NearbyRegions& goal) {
  const bool start_has_fewer = start.landings().size() <= goal.landings().size();
  const auto& fewer = (start_has_fewer ? start : goal).landings();
  const auto& more = (start_has_fewer ? goal : start).landings();
  Meeting best;
  for (const auto& [region, landing] : fewer) {
    const auto other = more.find(region);
    if (other == more.end()) continue;
    start_has_fewer ? best.Offer(landing, other->second) : best.Offer(other->second, landing);
  }
  if (map.legend().links != nullptr) MeetByLinks(LinkedRegionsOf(map), start, goal, best);
  return best;
}

// Whether a cell that `end` has yet to see could give a sum as low as `moves`.
bool CouldGain(const NearbyRegions& end, const NearbyRegions& other, double moves) {
  return !end.is_exhausted() && end.radius() + other.least_move() < moves;
}

// Which end should look further, or null if `moves` is the least sum. An end that has seen no
// usable cell goes first, as nothing that the other sees can help until it has.
NearbyRegions* NextToLook(NearbyRegions& start, NearbyRegions& goal, double moves) {
  const bool start_could = CouldGain(start, goal, moves);
  const bool goal_could = CouldGain(goal, start, moves);
  if (!start_could || !goal_could) return start_could ? &start : goal_could ? &goal : nullptr;
  const auto turn = [](const NearbyRegions& end) {
    return std::pair(!end.landings().empty(), end.radius());
  };
  return turn(start) <= turn(goal) ? &start : &goal;
}

}  // namespace

// One thread's snapping, and the ends that it has met.
class EndSnapper {
 public:
  EndSnapper(const MapView& map, double distance) : map_(map), distance_(distance) {}

  absl::StatusOr<Query> Snap(Query ends) {
    if (ReachOn(map_, ends.from, ends.to) == Outcome::kReachable) return ends;
    if (remembered_ > kMostRemembered) Forget();
    NearbyRegions& start = Recall(ends.from);
    NearbyRegions& goal = Recall(ends.to);
    while (true) {
      const Meeting best = BestMeeting(map_, start, goal);
      NearbyRegions* const end = NextToLook(start, goal, best.moves);
      if (end == nullptr)
        return std::isinf(best.moves) ? ends : Query{best.start.cell, best.goal.cell};
      const size_t before = end->landings().size();
      if (const absl::Status status = end->LookFurther(); !status.ok()) {
        Forget();  // That end's radius is now past what it saw.
        return status;
      }
      remembered_ += end->landings().size() - before;
    }
  }

 private:
  // Of ends and landings. It comes to a few tens of megabytes at most.
  static constexpr size_t kMostRemembered = 1 << 17;

  NearbyRegions& Recall(Point end) {
    std::unique_ptr<NearbyRegions>& known = known_[end];
    if (known == nullptr) {
      known = std::make_unique<NearbyRegions>(map_, end, distance_);
      ++remembered_;
    }
    return *known;
  }
  void Forget() {
    known_.clear();
    remembered_ = 0;
  }

  const MapView& map_;
  double distance_;
  absl::flat_hash_map<Point, std::unique_ptr<NearbyRegions>> known_;
  size_t remembered_ = 0;
};

struct Snapper::State {
  SharedView map;
  double distance;
  int threads;
  std::vector<std::optional<EndSnapper>> workers;
};

Snapper::Snapper(const Index& index, double distance, int threads)
    : Snapper(ViewOf(index), distance, threads) {}
Snapper::Snapper(SharedView map, double distance, int threads)
    : state_(std::make_unique<State>(State{std::move(map), distance, threads})) {}
Snapper::Snapper(Snapper&&) noexcept = default;
Snapper& Snapper::operator=(Snapper&&) noexcept = default;
Snapper::~Snapper() = default;

absl::StatusOr<Query> Snapper::Snap(Query ends) {
  GR_TRY(SnapAll({&ends, 1}));
  return ends;
}

absl::Status Snapper::SnapEnds(std::span<Point> starts, std::span<Point> goals) {
  if (starts.size() != 1 || goals.size() != 1) {
    return Invalid("`snap` is for one start and one goal, and not for the closest of several; ask ",
                   "for every pair, or use a field");
  }
  GR_ASSIGN(const Query ends, Snap({starts[0], goals[0]}));
  starts[0] = ends.from;
  goals[0] = ends.to;
  return absl::OkStatus();
}

absl::Status Snapper::SnapAll(std::span<Query> queries) {
  constexpr size_t kGrain = 256;
  State& state = *state_;
  GR_TRY(CheckSnapDistance(state.distance));
  const int threads = queries.size() > kGrain ? ThreadCount(state.threads) : 1;
  if (std::ssize(state.workers) < threads) state.workers.resize(threads);
  return ParallelFor("snap", queries.size(), kGrain, threads, [&](Slice slice) -> absl::Status {
    std::optional<EndSnapper>& worker = state.workers[slice.worker];
    if (!worker) worker.emplace(*state.map, state.distance);
    for (Query& query : queries.subspan(slice.begin, slice.size())) {
      GR_ASSIGN(query, worker->Snap(query));
    }
    return absl::OkStatus();
  });
}

}  // namespace gridreach

#include "paths/strategy.h"

#include <cmath>
#include <optional>

#include "paths/local/local_search.h"
#include "paths/together.h"
#include "paths/turns/beam_patches.h"
#include "paths/turns/turns.h"
#include "paths/work.h"

namespace gridreach {
namespace {

int64_t WorkOfWhole(const MapView& map, Method asked, const Turns& turns) {
  const Census& census = map.census();
  const int64_t shapes = census.obstacles + census.zones;
  const Bulk bulk(map.bounds(), map.legend(), shapes);
  return (turns.are_counted() ? WorkOfBeamPatches(bulk) : bulk.BuildWork(asked)) +
         (census.is_indexed ? 0 : shapes * kSnapshotWorkPerObstacle);
}

}  // namespace

bool IsScattered(const MapView& map) {
  constexpr int64_t kLeastObstacles = 4096;
  // At any angle the map's guides save more, so they win from a lower density.
  const double most_side_over_spacing = map.model().diagonal == Diagonal::kAny ? 0.125 : 0.25;
  const Census& census = map.census();
  if (census.obstacles < kLeastObstacles || map.legend().is_globe()) return false;
  const double spacing =
      std::sqrt(static_cast<double>(map.bounds().area()) / static_cast<double>(census.obstacles));
  return census.mean_side < most_side_over_spacing * spacing;
}

// Searches locally while its Strategy says so, and the whole map if that gives up.
class Strategy::EitherSearch : public Search {
 public:
  EitherSearch(const Strategy& owner, const Turns& turns)
      : owner_(owner),
        turns_(turns),
        local_(owner.map(), owner.asked_, owner.manner(), owner.max_bytes_, turns) {}

  absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
    std::optional<Way> way;
    if (owner_.is_local_) {
      GR_ASSIGN(way, FindLocally(from, to));
    }
    if (!way) {
      GR_ASSIGN(way, FindOnWholeMap(from, to, with_waypoints));
    }
    if (with_waypoints && owner_.is_scattered_ && way->waypoints.size() > 3 &&
        !turns_.are_counted() && !owner_.map().legend().has_terrain() &&
        owner_.map().model().diagonal != Diagonal::kAny) {
      GR_TRY(local_.Straighten(way->waypoints));
    }
    return *std::move(way);
  }

  absl::StatusOr<std::vector<Way>> FindEach(Point from, std::span<const Point> goals,
                                            bool with_waypoints) override {
    if (owner_.is_local_ || owner_.is_scattered_ || turns_.are_counted())
      return Search::FindEach(from, goals, with_waypoints);
    GR_ASSIGN(Search* const whole, Whole());
    return whole->FindEach(from, goals, with_waypoints);
  }

  int64_t work() const override { return local_.work() + (whole_ ? whole_->work() : 0); }

 private:
  absl::StatusOr<std::optional<Way>> FindLocally(Point from, Point to) {
    const int64_t before = local_.work();
    GR_ASSIGN(std::optional<Way> way, local_.Find(from, to, owner_.LocalBudget()));
    LocalRecord& record = owner_.map().record();
    record.work += way ? local_.work() - before : owner_.whole_work_;
    record.balance += way ? 1 : -1;
    return way;
  }

  // With turns, a raster or a field of specks can take too much memory, where the part of it that
  // one path needs would not.
  absl::StatusOr<Way> FindOnWholeMap(Point from, Point to, bool with_waypoints) {
    GR_ASSIGN(Search* const whole, Whole());
    absl::StatusOr<Way> way = whole->Find(from, to, with_waypoints);
    if (!turns_.are_counted() || !absl::IsResourceExhausted(way.status())) return way;
    GR_ASSIGN(std::optional<Way> local, local_.Find(from, to, owner_.whole_work_));
    return local ? *std::move(local) : std::move(way);
  }

  absl::StatusOr<Search*> Whole() {
    if (whole_ != nullptr) return whole_.get();
    if (turns_.are_counted()) {
      whole_ = NewTurnSearch(owner_.map(), turns_, owner_.max_bytes_);
    } else {
      GR_ASSIGN(const Searcher* const searcher, owner_.WholeSearcher());
      whole_ = searcher->NewSearch();
    }
    return whole_.get();
  }

  const Strategy& owner_;
  const Turns turns_;
  LocalSearch local_;
  std::unique_ptr<Search> whole_;
};

absl::StatusOr<std::unique_ptr<Strategy>> Strategy::For(SharedView map, Method asked,
                                                        int64_t max_bytes, const Turns& turns) {
  GR_TRY(CheckTogether(map->bounds(), map->model(), map->legend(), asked, {}, turns));
  return std::unique_ptr<Strategy>(new Strategy(std::move(map), asked, max_bytes, turns));
}

Strategy::Strategy(SharedView map, Method asked, int64_t max_bytes, const Turns& turns)
    : map_(std::move(map)),
      asked_(asked),
      max_bytes_(max_bytes),
      turns_(turns),
      is_scattered_(MayBeLocal() && IsScattered(*map_)),
      whole_work_(WorkOfWhole(*map_, asked, turns)) {
  // An index that is this quick to prepare stays prepared, so there is nothing to save.
  constexpr int64_t kNegligibleWork = 1 << 16;
  is_local_ = MayBeLocal() && (whole_work_ > kNegligibleWork || !map_->census().is_indexed);
  Review(0);
}

// Like renting until the rent would have bought the thing, this costs at most twice the better way.
void Strategy::Review(double work) {
  if (!is_local_) return;
  LocalRecord& record = map_->record();
  if (is_scattered_) {
    is_local_ = record.balance >= 0;
  } else if (static_cast<double>(record.work) + work >= static_cast<double>(whole_work_)) {
    is_local_ = false;
    record.work = whole_work_;
  }
}

// So a local search that gives up adds little to the first search of the whole map.
int64_t Strategy::LocalBudget() const { return whole_work_ / 8 + 8 * kWorkOfAnyBuild; }

absl::StatusOr<Searcher*> Strategy::WholeSearcher() const {
  using Owned = std::unique_ptr<Searcher>;
  GR_ASSIGN(const Owned* const searcher, whole_.Get<Owned>([&]() -> absl::StatusOr<Owned> {
    GR_ASSIGN(const Index index, map_->Whole());  // The view keeps it.
    return MakeSearcher(index, asked_, max_bytes_, manner());
  }));
  return searcher->get();
}

std::unique_ptr<Search> Strategy::NewSearch(const Turns& turns) const {
  return std::make_unique<EitherSearch>(*this, turns);
}

absl::StatusOr<std::unique_ptr<const Distances>> Strategy::Flood(const Sources& sources,
                                                                 Direction direction,
                                                                 double limit) const {
  if (MayBeLocal()) {
    auto local = FloodPart(*map_, sources, {direction, limit, asked_, max_bytes_}, LocalBudget());
    if (!local.ok() || *local != nullptr) return local;
  }
  GR_ASSIGN(const Searcher* const searcher, WholeSearcher());
  return searcher->Flood(sources, direction, limit);
}

double Strategy::FloodWork() const {
  if (turns_.are_counted()) return INFINITY;
  if (is_local_) return static_cast<double>(whole_work_);
  const absl::StatusOr<Searcher*> searcher = WholeSearcher();
  return searcher.ok() ? (*searcher)->FloodWork() : INFINITY;
}

absl::Status Strategy::Expect(double work, Point hard, int threads) {
  Review(0);
  if (is_local_ || turns_.are_counted()) return absl::OkStatus();
  GR_ASSIGN(Searcher* const searcher, WholeSearcher());
  expected_ += work;
  return searcher->Expect(expected_, hard, threads);
}

bool Strategy::PreparesForOneAtATime() const {
  return MayBeSparse() && !map_->legend().has_terrain();
}

}  // namespace gridreach

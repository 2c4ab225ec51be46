// PathBatch. Every choice here depends on counts of work, never on time or threads.

#include <algorithm>

#include "base/parallel.h"
#include "base/progress.h"
#include "base/status.h"
#include "gridreach/path.h"
#include "map/obstacles.h"
#include "paths/links/linked_view.h"
#include "paths/planner.h"

namespace gridreach {

class Batch {
 public:
  Batch(const SharedView& map, const PathOptions& options, int threads)
      : map_(*map),
        options_(options),
        threads_(ThreadCount(threads)),
        searcher_(LinkedSearcher::For(map, options)),
        planners_(threads_) {}

  // A trial measures the work of a query. Then floods answer the queries that share an end with
  // enough others, and the method prepares for the rest.
  absl::StatusOr<std::vector<Path>> Find(std::span<const Query> queries) {
    GR_TRY(searcher_.status());
    queries_ = queries;
    paths_.assign(queries.size(), {});
    Places reachable;
    Places others;
    for (size_t i = 0; i < queries.size(); ++i) {
      const bool can = ReachOn(map_, queries[i].from, queries[i].to) == Outcome::kReachable;
      (can ? reachable : others).push_back(i);
    }
    GR_TRY(SearchWhileRenting(reachable));
    // At first it tries only a small share, in case one flood can answer all.
    Trial trial;
    GR_TRY(Try(std::clamp<size_t>(reachable.size() / 32, 1, is_any_angle() ? 4 : 16), reachable,
               trial));
    for (const Direction direction : {Direction::kOutward, Direction::kInward}) {
      GR_TRY(FloodShared(direction, trial.work_per_query(), reachable));
    }
    GR_TRY(Prepare(trial, reachable));
    if (is_any_angle()) GR_TRY(SearchByStart(reachable));
    GR_TRY(SearchEach(reachable).status());
    if (options_.nearest) GR_TRY(SearchWhileRenting(others));
    GR_TRY(SearchEach(others).status());
    return std::move(paths_);
  }

 private:
  using Places = std::vector<size_t>;  // Of queries.

  struct Trial {
    size_t count = 0;
    int64_t work = 0;
    int64_t most_work = -1;
    Point hardest_start;

    double work_per_query() const {
      return static_cast<double>(work) / static_cast<double>(std::max<size_t>(count, 1));
    }
  };

  // Such searches are very slow until the method has prepared, which it does in three steps.
  bool is_any_angle() const { return map_.model().diagonal == Diagonal::kAny; }

  Planner* PlannerOf(size_t worker) {
    std::unique_ptr<Planner>& planner = planners_[worker];
    if (planner == nullptr) planner = std::make_unique<Planner>(**searcher_, options_);
    return planner.get();
  }

  // Returns its work.
  absl::StatusOr<int64_t> SearchOne(size_t place, size_t worker) {
    Planner* const planner = PlannerOf(worker);
    const int64_t before = planner->work();
    GR_ASSIGN(paths_[place], planner->Find(queries_[place].from, queries_[place].to));
    return planner->work() - before;
  }

  // Answers queries one by one, and takes them out of `places`, for as long as the rest look
  // cheaper than preparing the whole map.
  absl::Status SearchWhileRenting(Places& places) {
    Strategy& strategy = (*searcher_)->walking();
    for (double total = 0, count = 1; strategy.is_renting() && !places.empty(); ++count) {
      GR_TRY(Checkpoint("paths", 0));
      GR_ASSIGN(const int64_t work, SearchOne(places.back(), 0));
      places.pop_back();
      total += static_cast<double>(work);
      strategy.Review(total / count * static_cast<double>(places.size()));
    }
    return absl::OkStatus();
  }

  // Returns the work of each.
  absl::StatusOr<std::vector<int64_t>> SearchEach(const Places& places) {
    std::vector<int64_t> work(places.size());
    const size_t grain = std::clamp<size_t>(places.size() / 64, 1, 32);
    GR_TRY(ParallelFor("paths", places.size(), grain, threads_, [&](Slice slice) -> absl::Status {
      for (size_t i = slice.begin; i < slice.end; ++i) {
        GR_ASSIGN(work[i], SearchOne(places[i], slice.worker));
      }
      return absl::OkStatus();
    }));
    return work;
  }

  // Answers `count` of `places`, takes those out, and adds them to the trial. They are spread out,
  // as files often have their short queries first.
  absl::Status Try(size_t count, Places& places, Trial& trial) {
    count = std::min(count, places.size());
    Places tried;
    for (size_t i = 0; i < count; ++i) {
      tried.push_back(std::exchange(places[(2 * i + 1) * places.size() / (2 * count)], SIZE_MAX));
    }
    std::erase(places, SIZE_MAX);
    GR_ASSIGN(const std::vector<int64_t> work, SearchEach(tried));
    trial.count += count;
    for (size_t i = 0; i < count; ++i) {
      trial.work += work[i];
      if (work[i] > trial.most_work) trial.hardest_start = queries_[tried[i]].from;
      trial.most_work = std::max(trial.most_work, work[i]);
    }
    return absl::OkStatus();
  }

  // Tells the method what the rest of `places` will take. After each step that it may have taken,
  // a new trial corrects that.
  absl::Status Prepare(Trial trial, Places& places) {
    double announced = 0;
    // Queries differ too much in work for one or two to say whether a step would repay.
    for (const size_t size :
         is_any_angle() ? std::vector<size_t>{4, 8, 16} : std::vector<size_t>{8}) {
      const size_t enough = std::min(places.size() / 4, size);
      GR_TRY(Try(enough - std::min(enough, trial.count), places, trial));
      const double work = trial.work_per_query() * static_cast<double>(places.size());
      if (work == 0) break;
      GR_TRY((*searcher_)
                 ->Expect(work - std::exchange(announced, work), trial.hardest_start, threads_));
      trial = {};
    }
    return absl::OkStatus();
  }

  // The groups of `least` queries or more that share a start or, going inward, a goal.
  std::vector<Places> GroupsSharing(Direction direction, double least, const Places& places) const {
    const auto end = direction == Direction::kOutward ? &Query::from : &Query::to;
    std::vector<WideKey> keys;
    for (const size_t i : places) keys.push_back({.low = i, .high = KeyOf(queries_[i].*end)});
    Sort(keys);
    std::vector<Places> groups;
    for (auto first = keys.begin(), last = first; first != keys.end(); first = last) {
      last = std::find_if(first, keys.end(), [&](WideKey key) { return key.high != first->high; });
      if (static_cast<double>(last - first) < least) continue;
      std::transform(first, last, std::back_inserter(groups.emplace_back()),
                     std::mem_fn(&WideKey::low));
    }
    return groups;
  }

  // Answers, and takes out of `places`, the rows of a table: each is one call to the method.
  absl::Status SearchByStart(Places& places) {
    constexpr double kShortestRow = 16;
    const std::vector<Places> rows = GroupsSharing(Direction::kOutward, kShortestRow, places);
    if (rows.size() < 2) return absl::OkStatus();  // Threads could not share one.
    GR_TRY(ParallelFor("paths", rows.size(), 1, threads_, [&](Slice slice) -> absl::Status {
      const Places& row = rows[slice.begin];
      std::vector<Point> goals;
      for (const size_t i : row) goals.push_back(queries_[i].to);
      GR_ASSIGN(std::vector<Way> ways,
                PlannerOf(slice.worker)->FindEach(queries_[row[0]].from, goals));
      for (size_t i = 0; i < row.size(); ++i)
        paths_[row[i]] = Planner::PathOf(std::move(ways[i]), map_, options_.waypoints);
      return absl::OkStatus();
    }));
    std::erase_if(places, [&](size_t i) { return paths_[i].found(); });
    return absl::OkStatus();
  }

  // Answers, and takes out of `places`, each group that shares a start or, going inward, a goal,
  // and whose searches would cost more than a flood.
  absl::Status FloodShared(Direction direction, double work_per_query, Places& places) {
    // Landmarks would save a search about this factor.
    constexpr double kSaving = 2;
    if (places.size() < 2) return absl::OkStatus();
    const double least = std::max(2.0, kSaving * (*searcher_)->FloodWork() / work_per_query);
    if (!(static_cast<double>(places.size()) >= least)) return absl::OkStatus();
    const std::vector<Places> groups = GroupsSharing(direction, least, places);
    if (groups.empty()) return absl::OkStatus();
    const Stage stage("shared ends");
    GR_TRY(ParallelFor("paths", groups.size(), 1, threads_,
                       [&](Slice slice) { return Flood(direction, groups[slice.begin]); }));
    std::erase_if(places, [&](size_t i) { return paths_[i].found(); });
    stage.End(groups.size(), "floods");
    return absl::OkStatus();
  }

  absl::Status Flood(Direction direction, const Places& group) {
    const bool outward = direction == Direction::kOutward;
    const Point source = outward ? queries_[group[0]].from : queries_[group[0]].to;
    const auto distances =
        (*searcher_)->Flood({std::array{Rect::OfCell(source)}}, direction, INFINITY);
    // Single searches may fit where a flood does not.
    if (absl::IsResourceExhausted(distances.status())) return absl::OkStatus();
    GR_TRY(distances.status());
    std::vector<Point> points;
    for (const size_t i : group) points.push_back(outward ? queries_[i].to : queries_[i].from);
    std::vector<Distances::Nearest> found(points.size());
    (*distances)->Find(points, found);
    for (size_t i = 0; i < points.size(); ++i) {
      Way way = {found[i].length};
      if (options_.waypoints) {
        if (i % 64 == 0) GR_TRY(Checkpoint("paths", 0));
        GR_ASSIGN(way, WayAt(**distances, points[i], direction, true));
      }
      paths_[group[i]] = Planner::PathOf(std::move(way), map_, options_.waypoints);
    }
    return absl::OkStatus();
  }

  const MapView& map_;  // The searcher keeps it.
  const PathOptions options_;
  const int threads_;
  const absl::StatusOr<std::unique_ptr<LinkedSearcher>> searcher_;
  std::vector<std::unique_ptr<Planner>> planners_;  // One a thread, made when first needed.
  // Of the call that is running.
  std::span<const Query> queries_;
  std::vector<Path> paths_;
};

PathBatch::PathBatch(const Index& index, const PathOptions& options, int threads)
    : PathBatch(ViewOf(index), options, threads) {}
PathBatch::PathBatch(const SharedView& map, const PathOptions& options, int threads)
    : batch_(std::make_unique<Batch>(map, options, threads)) {}
PathBatch::PathBatch(PathBatch&&) noexcept = default;
PathBatch& PathBatch::operator=(PathBatch&&) noexcept = default;
PathBatch::~PathBatch() = default;

absl::StatusOr<std::vector<Path>> PathBatch::Find(std::span<const Query> queries) {
  return batch_->Find(queries);
}

}  // namespace gridreach

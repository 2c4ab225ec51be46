// PathBatch. Every choice here depends on counts of work, never on time or threads.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.h"
#include "gridreach/path.h"
#include "paths/planner.h"
#include "paths/sparse/landmarks.h"

namespace gridreach {

class PathBatch::BatchState {
 public:
  BatchState(Index index, const PathOptions& options, int threads)
      : index_(std::move(index)), options_(options), planners_(ThreadCount(threads)) {}

  absl::StatusOr<std::vector<Path>> Find(std::span<const Query> queries) {
    GR_TRY(ChooseMethod(index_, options_.method).status());
    std::vector<Path> paths(queries.size());
    std::vector<int64_t> work(queries.size());
    // The trial is spread over the batch, as files often have their short queries first.
    constexpr size_t kTrialSize = 24;
    const size_t stride = queries.size() / kTrialSize + 1;
    std::vector<size_t> trial;
    std::vector<size_t> rest;
    for (size_t i = 0; i < queries.size(); ++i) {
      (i % stride == stride / 2 && !landmarks_ ? trial : rest).push_back(i);
    }
    GR_TRY(Answer(queries, trial, paths, work));
    if (!trial.empty()) {
      const size_t hardest = std::ranges::max_element(work) - work.begin();
      const double mean =
          std::accumulate(work.begin(), work.end(), 0.0) / static_cast<double>(trial.size());
      GR_TRY(ConsiderLandmarks(queries[hardest].from, mean * static_cast<double>(rest.size())));
    }
    GR_TRY(Answer(queries, rest, paths, work));
    return paths;
  }

 private:
  absl::Status Answer(std::span<const Query> queries, std::span<const size_t> chosen,
                      std::span<Path> paths, std::span<int64_t> work) {
    const int threads = static_cast<int>(planners_.size());
    const size_t grain = std::clamp<size_t>(chosen.size() / 1024, 1, 64);
    return ParallelFor("paths", chosen.size(), grain, threads, [&](Slice slice) -> absl::Status {
      std::unique_ptr<Planner>& planner = planners_[slice.worker];
      if (planner == nullptr) planner = std::make_unique<Planner>(index_, options_);
      for (const size_t i : chosen.subspan(slice.begin, slice.size())) {
        const int64_t before = planner->sparse().whole_map_work();
        GR_ASSIGN(paths[i], planner->Find(queries[i].from, queries[i].to,
                                          landmarks_ ? &*landmarks_ : nullptr));
        work[i] = planner->sparse().whole_map_work() - before;
      }
      return absl::OkStatus();
    });
  }

  // `work` is the rows that the remaining searches would expand without landmarks. Each landmark
  // costs a flood of the map and saves less than the one before, so the count follows a square
  // root.
  absl::Status ConsiderLandmarks(Point seed, double work) {
    if (work == 0) return absl::OkStatus();
    GR_ASSIGN(const MapRows* rows, IndexData::Of(index_).Derived<MapRows>());
    constexpr double kMostLandmarks = 33;
    const double floods = work / static_cast<double>(rows->graph.junction_count());
    const double count = std::min(std::sqrt(floods), kMostLandmarks);
    if (count < 4) return absl::OkStatus();
    GR_ASSIGN(const Place place, rows->PlaceOf(seed));
    GR_ASSIGN(Landmarks landmarks,
              Landmarks::Spread(rows->graph, index_.model(), place.top, static_cast<size_t>(count),
                                options_.max_search_memory, static_cast<int>(planners_.size())));
    if (landmarks.size() > 0) landmarks_ = std::move(landmarks);
    return absl::OkStatus();
  }

  const Index index_;
  const PathOptions options_;
  std::vector<std::unique_ptr<Planner>> planners_;  // One a thread, made when first needed.
  std::optional<Landmarks> landmarks_;
};

PathBatch::PathBatch(const Index& index, const PathOptions& options, int threads)
    : state_(std::make_unique<BatchState>(index, options, threads)) {}
PathBatch::PathBatch(PathBatch&&) noexcept = default;
PathBatch& PathBatch::operator=(PathBatch&&) noexcept = default;
PathBatch::~PathBatch() = default;

absl::StatusOr<std::vector<Path>> PathBatch::Find(std::span<const Query> queries) {
  return state_->Find(queries);
}

}  // namespace gridreach

#pragma once

#include <memory>
#include <span>

#include "gridreach/path.h"
#include "paths/search.h"

namespace gridreach {

// One thread's means to answer path queries: it settles those that need no search, and makes Paths
// of what a Search finds.
class Planner {
 public:
  // `searcher` is for `index`. Both must outlive the Planner.
  Planner(const Index& index, const Searcher& searcher, const PathOptions& options)
      : index_(index), options_(options), search_(searcher.NewSearch()) {}

  absl::StatusOr<Path> Find(Point from, Point to);
  absl::StatusOr<Path> FindClosest(Point from, std::span<const Point> goals);

  int64_t work() const { return search_->work(); }

  static Path NotFound(Outcome outcome);
  // The Path that goes by `way`, whose waypoints it keeps only if asked to.
  static Path PathOf(Way way, const Model& model, bool with_waypoints, int32_t choice = 0);

 private:
  absl::StatusOr<Path> FindNoneOf(Point from, std::span<const Point> goals);

  const Index& index_;
  const PathOptions options_;
  const std::unique_ptr<Search> search_;
};

}  // namespace gridreach

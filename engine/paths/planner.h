// From questions about paths to searches, in the same way on every map and by every method.

#pragma once

#include <memory>
#include <span>

#include "gridreach/path.h"
#include "paths/links/linked_searcher.h"

namespace gridreach {

// One thread's means to answer path queries: it settles those that need no search, chooses among
// several ends, and makes Paths of what a Search finds.
class Planner {
 public:
  // `searcher` must outlive it.
  Planner(const LinkedSearcher& searcher, const PathOptions& options)
      : searcher_(searcher),
        map_(searcher.map()),
        options_(options),
        search_(searcher.NewSearch()) {}

  absl::StatusOr<Path> Find(Point from, Point to);
  absl::StatusOr<Path> FindClosest(std::span<const Point> starts, std::span<const Point> goals);

  // `from` must be able to reach each of the goals.
  absl::StatusOr<std::vector<Way>> FindEach(Point from, std::span<const Point> goals) {
    return search_->FindEach(from, goals, options_.waypoints);
  }

  int64_t work() const { return search_->work(); }

  static Path NotFound(Outcome outcome);
  // The Path that goes by `way`, whose waypoints it keeps only if asked to.
  static Path PathOf(Way way, const MapView& map, bool with_waypoints, int32_t choice = 0);

 private:
  class Candidates;

  static void SplitLegsToAntipodes(Path& path, const MapView& map);
  static void MeasureWalks(Path& path, const Model& model);
  absl::StatusOr<std::optional<Point>> NearestIfAsked(Point from, Point to) const;
  absl::StatusOr<Path> FindBetween(const Candidates& starts, const Candidates& goals);
  absl::StatusOr<Path> FindByTrial(const Candidates& starts, const Candidates& goals);
  absl::StatusOr<Path> FindNoneOf(const Candidates& starts, const Candidates& goals);

  const LinkedSearcher& searcher_;
  const MapView& map_;
  const PathOptions options_;
  const std::unique_ptr<Search> search_;
};

// A PathFinder on any view: a Planner with a searcher of its own, which learns from each query.
class Finder {
 public:
  Finder(SharedView map, const PathOptions& options);

  const PathOptions& options() const { return options_; }
  absl::StatusOr<Path> Find(std::span<const Point> starts, std::span<const Point> goals);

 private:
  absl::Status Prepare(Point from);

  const PathOptions options_;
  const absl::StatusOr<std::unique_ptr<LinkedSearcher>> searcher_;
  std::optional<Planner> planner_;
  int64_t announced_ = 0;  // The planner's work when the searcher last heard of it.
};

// Field::FromRects on any view.
absl::StatusOr<Field> BuildField(SharedView map, std::vector<Rect> sources,
                                 const FieldOptions& options);

}  // namespace gridreach

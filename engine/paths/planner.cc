#include "paths/planner.h"

#include <numbers>

#include "map/rects.h"
#include "paths/sparse/obstacle_tree.h"

namespace gridreach {

absl::StatusOr<Method> ChooseMethod(const Index& index, Method asked) {
  const bool terrain = index.legend().costs != nullptr;
  const bool unit_steps = !terrain && Metric<Narrow>::IsWhole(index.model());
  const int64_t cells = index.bounds().area();
  // Sparse beats BFS even where obstacles are thickest; see docs/performance.md.
  if (asked == Method::kAuto) return terrain ? Method::kDijkstra : Method::kSparse;
  if (terrain && asked != Method::kDijkstra) {
    return Invalid("the ", Name(asked), " method cannot weigh terrain costs; use dijkstra");
  }
  if (asked != Method::kSparse && cells > kMaxDenseCells) {
    return OverLimit("the ", Name(asked), " method is limited to ", kMaxDenseCells,
                     " cells, and this map has ", cells, "; use --method sparse");
  }
  if (asked == Method::kBfs && !unit_steps) {
    return Invalid("the bfs method needs every step to cost 1, and diagonals cost sqrt2; ",
                   "use --method sparse or dijkstra, or --diagonal-cost 1");
  }
  return asked;
}

void Path::ForEachCell(const std::function<bool(Point)>& visit) const {
  if (waypoints_.empty()) return;
  Point cell = waypoints_.front();
  if (!visit(cell)) return;
  for (const Point waypoint : waypoints_) {
    for (const Point step = Leg(cell, waypoint).step; cell != waypoint;) {
      cell = {cell.x + step.x, cell.y + step.y};
      if (!visit(cell)) return;
    }
  }
}

Planner::Planner(Index index, const PathOptions& options)
    : index_(std::move(index)),
      options_(options),
      method_(ChooseMethod(index_, options.method)),
      sparse_(IndexData::Of(index_), options.max_search_memory),
      dense_(IndexData::Of(index_), options.max_search_memory) {}

absl::StatusOr<Path> Planner::Find(Point from, Point to, const Landmarks* landmarks) {
  GR_TRY(method_.status());
  Path path;
  path.outcome_ = index_.Reach(from, to);
  if (path.outcome_ != Outcome::kReachable && options_.nearest) {
    GR_ASSIGN(path.nearest_, index_.Nearest(from, to));
    to = path.nearest_.value_or(to);
  }
  if (!path.found()) return path;

  if (*method_ == Method::kSparse) {
    GR_ASSIGN(SparsePath found, sparse_.Find(from, to, options_.waypoints, landmarks));
    if (!options_.waypoints) {
      SetLength(path, found.length);
      return path;
    }
    path.waypoints_ = std::move(found.waypoints);
  } else {
    GR_ASSIGN(path.waypoints_,
              *method_ == Method::kBfs ? dense_.BreadthFirst(from, to) : dense_.Dijkstra(from, to));
  }
  if (options_.waypoints && path.waypoints_.size() > 3 && index_.legend().costs == nullptr) {
    GR_ASSIGN(const ObstacleTree* tree, IndexData::Of(index_).Derived<ObstacleTree>());
    GR_TRY(tree->Straighten(path.waypoints_));
  }
  Measure(path);
  if (!options_.waypoints) {
    path.waypoints_ = {};
    path.straight_ = path.diagonal_ = 0;
  }
  return path;
}

void Planner::SetLength(Path& path, Length length) {
  path.length_ =
      static_cast<double>(length.ones) + static_cast<double>(length.roots) * std::numbers::sqrt2;
  if (length.roots == 0) path.whole_length_ = length.ones;
}

// Sets the step counts and the length from the waypoints.
void Planner::Measure(Path& path) const {
  for (size_t i = 1; i < path.waypoints_.size(); ++i) {
    const Leg leg(path.waypoints_[i - 1], path.waypoints_[i]);
    (leg.is_diagonal() ? path.diagonal_ : path.straight_) += leg.steps;
  }
  const bool whole = Metric<Narrow>::IsWhole(index_.model());
  const auto& costs = index_.legend().costs;
  if (costs == nullptr) {
    SetLength(path, whole ? Length{.ones = path.straight_ + path.diagonal_}
                          : Length{path.straight_, path.diagonal_});
    return;
  }
  double straight = 0;
  double diagonal = 0;
  Point last = path.waypoints_.front();
  path.ForEachCell([&](Point cell) {
    if (cell != last) {
      (Leg(last, cell).is_diagonal() ? diagonal : straight) +=
          (*costs)[CellNumber(index_.bounds(), cell)];
    }
    last = cell;
    return true;
  });
  path.length_ = straight + diagonal * (whole ? 1 : std::numbers::sqrt2);
}

PathFinder::PathFinder(const Index& index, const PathOptions& options)
    : planner_(std::make_unique<Planner>(index, options)) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

absl::StatusOr<Path> PathFinder::Find(Point from, Point to) { return planner_->Find(from, to); }

}  // namespace gridreach

// The patch search gives any of the shortest paths, and one more obstacle can move it anywhere. So
// here a flood gives every length, and the path is walked back from the goal by a rule that looks
// only at those.

#include "paths/local/straight_first.h"

#include <algorithm>

#include "paths/dense/dense_grid.h"
#include "paths/terrain/patch_graph.h"

namespace gridreach {
namespace {

class WalkBack {
 public:
  WalkBack(const Index& part, const PatchGraph& patches, const Distances& lengths, Point goal)
      : bounds_(part.bounds()),
        patches_(patches),
        lengths_(lengths),
        steps_(part.model(), Direction::kOutward),
        way_{{.weighted = LengthAt(goal)}, {goal}},
        left_(way_.length.weighted) {}

  // Strides double while the heading stays, so the walk soon notices when it can go straight again.
  std::optional<Way> To(Point start) && {
    const std::span<const Point> headings(kHeadings.data(), steps_.diagonals ? 8 : 4);
    Point last_heading;
    for (int64_t stride = 1; way_.waypoints.back() != start;) {
      const auto heading = std::ranges::find_if(headings, [&](Point h) { return CanGo(h, 1); });
      if (heading == headings.end()) return std::nullopt;
      stride = *heading == std::exchange(last_heading, *heading) ? 2 * stride : 1;
      while (stride > 1 && !CanGo(*heading, stride)) stride /= 2;
      AddLeg(way_.waypoints, *Ahead(*heading, stride));
      left_ = LengthAt(way_.waypoints.back());
    }
    std::ranges::reverse(way_.waypoints);
    return std::move(way_);
  }

 private:
  double LengthAt(Point cell) const {
    Distances::Nearest nearest;
    lengths_.Find({&cell, 1}, {&nearest, 1});
    return nearest.source == Distances::Nearest::kNone ? INFINITY : nearest.length.value();
  }

  std::optional<Point> Ahead(Point heading, int64_t count) const {
    const Point at = way_.waypoints.back();
    if (StepsIn(bounds_, 0, at, heading, count).last < count) return std::nullopt;
    return Leg(at, {at.x + heading.x, at.y + heading.y}).At(count);
  }

  // Whether a shortest path ends with so many steps from that heading.
  bool CanGo(Point heading, int64_t count) const {
    const std::optional<Point> cell = Ahead(heading, count);
    const double before = cell ? LengthAt(*cell) : INFINITY;
    if (before >= left_) return false;
    const double cost = patches_.CostOf({{*cell, way_.waypoints.back()}}, steps_);
    return before + cost <= left_ + 4 * Rounding(patches_.least_cost()).Of(left_);
  }

  const Rect bounds_;
  const PatchGraph& patches_;
  const Distances& lengths_;
  const StepCosts steps_;
  Way way_;      // From the goal.
  double left_;  // From the start to where the walk is.
};

}  // namespace

absl::StatusOr<std::optional<Way>> FindStraightFirst(const Index& part, Query ends,
                                                     int64_t max_bytes) {
  GR_ASSIGN(const auto searcher, MakeSearcher(part, Method::kSparse, max_bytes));
  GR_ASSIGN(const auto lengths,
            searcher->Flood({std::array{Rect::OfCell(ends.from)}}, Direction::kOutward, INFINITY));
  GR_ASSIGN(const PatchGraph* const patches, IndexData::Of(part).Derived<PatchGraph>());
  return WalkBack(part, *patches, *lengths, ends.to).To(ends.from);
}

}  // namespace gridreach

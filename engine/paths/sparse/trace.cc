// The walk needs no parent pointers: a step is on a shortest path if the distance falls by what the
// step costs. Of those steps, it takes the first of:
//
//   1. up or down, as it last went: the same heading, upright, or diagonally;
//   2. the other way up or down, likewise;
//   3. along the row, for as far as that goes.
//
// With Manner::kStraightFirst, the third comes first, and the heading does not count.
//
// The search kept distances only on the rows of nodes. So between two of those, the walk carries
// the cones forward again, and opens a tube only if it cannot keep its heading all the way through.

#include "paths/sparse/trace.h"

#include <array>
#include <cassert>
#include <optional>

#include "base/progress.h"
#include "base/status.h"
#include "paths/sparse/envelope.h"
#include "paths/sparse/one_turn.h"

namespace gridreach {
namespace {

// How well a step into another row suits the walk. The least is taken.
struct Preference {
  bool turns_round = true;  // It goes down where the walk last went up, or the reverse.
  bool goes_back = true;    // The row is on the side that the walk is heading away from.

  friend auto operator<=>(const Preference&, const Preference&) = default;
};

template <typename Cost>
class Tracer {
 public:
  Tracer(const Core& core, const Metric<Cost>& metric, EnvelopeSource<Cost> envelope_of,
         const End<Cost>& start, Manner manner)
      : core_(core),
        metric_(metric),
        envelope_of_(envelope_of),
        start_(start),
        keeps_heading_(manner == Manner::kKeepHeading) {}

  absl::StatusOr<Waypoints> From(const End<Cost>& goal, Cost cost) {
    at_ = goal.place.point;
    distance_ = cost;
    sense_ = start_.place.point.y > at_.y ? 1 : -1;
    path_.reserve(64);
    NodeId node = goal.place.node != kNoId ? goal.place.node : LeaveBranch(goal);
    for (size_t count = 1; node != kNoId && node != start_.place.node; ++count) {
      if (count % 4096 == 0) GR_TRY(Checkpoint("waypoints", std::ssize(path_)));
      const Cost before = distance_;
      node = LeaveNode(node);
      if (distance_ == before || distance_ < 0) break;  // Only with a forged core.
    }
    const Point end = start_.place.point;
    Go({end.x < at_.x ? -1 : 1, 0}, std::abs(end.x - at_.x));
    if (at_ != end || distance_ != start_.cost) return absl::InternalError("the path is lost");
    path_.push_back(at_);
    return std::move(path_);
  }

 private:
  using Cones = absl::InlinedVector<Cone<Cost>, 2>;

  // A way for the walk to go on, from the end of the course to its start.
  struct Trail {
    Course course;
    Cones cones;          // Those on the course's first row that account for the walk's distance.
    NodeId node = kNoId;  // That row, unless it is the start's.
    const Tube* edge = nullptr;
    Preference preference;

    bool IsBeatenBy(const std::optional<Preference>& other) const {
      return other && (cones.empty() || *other < preference);
    }
  };

  void Go(Point step, int32_t count) {
    if (count <= 0) return;
    if (step != heading_) path_.push_back(at_);
    heading_ = step;
    if (step.y != 0) sense_ = step.y;
    at_ = {at_.x + count * step.x, at_.y + count * step.y};
    distance_ -= count * CostOf(step);
  }

  Cost CostOf(Point step) const {
    return metric_.straight + (step.x != 0 && step.y != 0 ? metric_.slant : 0);
  }

  // Goes along the row, whose distances are `cones`.
  void Slide(std::span<const Cone<Cost>> cones) {
    int32_t left = 0;
    int32_t right = 0;
    for (const Cone<Cost>& cone : cones) {
      if (cone.At(at_.x, metric_) != distance_) continue;
      left = std::max(left, at_.x - cone.r);
      right = std::max(right, cone.l - at_.x);
    }
    left > 0 ? Go({-1, 0}, left) : Go({1, 0}, right);
  }

  // Crosses one passage, to the row `far`, whose distances are `cones`.
  void Cross(const Row& far, const Row& near, const Cones& cones) {
    if (far.y == near.y) return;
    const Passage passage = core_.PassageOf(far, near);
    if (!keeps_heading_ || Nearest(at_.x, passage.arrive) != at_.x) {
      Slide(Mapped(cones, [&](const Cone<Cost>& cone) { return cone.Cross(passage, metric_); }));
    }
    const int32_t dy = far.y < near.y ? -1 : 1;
    for (int32_t rows = passage.dy; rows > 0;) {
      std::array<int32_t, 3> most = {0, metric_.diagonals ? 0 : rows, 0};  // By dx + 1.
      for (const Cone<Cost>& whole : cones) {
        const Cone<Cost> cone = whole.Clip(passage.leave, metric_);
        if (!metric_.diagonals) break;
        if (cones.size() > 1 && cone.Toward(far.y, at_, metric_) != distance_) continue;
        most[0] = std::max(most[0], std::min(rows, at_.x - cone.m));
        most[1] = std::max(most[1], rows - Gap({at_.x, at_.x}, cone.bowl()));
        most[2] = std::max(most[2], std::min(rows, cone.m - at_.x));
      }
      int32_t dx = keeps_heading_ && heading_.y == dy ? heading_.x : 0;
      if (most[dx + 1] == 0) dx = 0;
      if (most[dx + 1] == 0) dx = heading_.x > 0 ? 1 : -1;
      if (most[dx + 1] == 0) dx = -dx;
      if (most[dx + 1] == 0) return;  // Only a forged core comes here, and From reports it.
      Go({dx, dy}, most[dx + 1]);
      rows -= most[dx + 1];
    }
  }

  // Goes through a tube to row `y` without looking inside, if the heading can be kept that far.
  bool GoStraightThrough(const Tube& down, bool forward, int32_t y, const Cones& cones) {
    const int32_t rows = (y - at_.y) * heading_.y;
    if (rows != down.steps || !keeps_heading_) return false;
    const int64_t x = at_.x + int64_t{rows} * heading_.x;
    if (x < core_.bounds.x1 || x > core_.bounds.x2) return false;
    const Point far = {static_cast<int32_t>(x), y};
    if (!(forward ? down.Holds(far, at_) : down.Holds(at_, far))) return false;
    const Cost wanted = distance_ - rows * CostOf(heading_);
    for (const Cone<Cost>& cone : cones) {
      if (cone.At(far.x, metric_) != wanted) continue;
      Go(heading_, rows);
      return true;
    }
    return false;
  }

  template <typename Change>
  static Cones Mapped(Cones cones, const Change& change) {
    for (Cone<Cost>& cone : cones) cone = change(cone);
    return cones;
  }

  // Walks a span backward. `cones` are on its first row, and `hop` starts it.
  void WalkSpan(const Core::Hop& hop, RowId last, const Cones& cones) {
    const auto [from, to] = hop.span;
    if (to != last) {
      WalkSpan(core_.FirstHop({to, last}), last, Mapped(cones, [&](const Cone<Cost>& cone) {
                 return core_.Carry(cone, hop, metric_);
               }));
    }
    if (hop.down == nullptr) {
      Cross(core_.rows[from].row, core_.rows[to].row, cones);
    } else if (!GoStraightThrough(*hop.down, from < to, core_.rows[from].row.y, cones)) {
      WalkSpan(core_.FirstHop({from, from < to ? to - 1 : to + 1}), to, cones);
    }
  }

  // Walks a course backward, as far as span `i`. `cones` are on `row`, which comes before that.
  void WalkCourse(const Course& course, size_t i, const Row& row, const Cones& cones) {
    if (i == course.spans.size()) return Cross(row, course.end, cones);
    const RowSpan span = course.spans[i];
    const Row& first = core_.rows[span.from].row;
    const Cones on_first = Mapped(cones, [&](const Cone<Cost>& cone) {
      return cone.Cross(core_.PassageOf(row, first), metric_);
    });
    const Row& last = core_.rows[span.to].row;
    if (i + 1 < course.spans.size() || last.y != course.end.y) {
      WalkCourse(course, i + 1, last, Mapped(on_first, [&](const Cone<Cost>& cone) {
                   return core_.Carry(cone, span, metric_);
                 }));
    }
    if (span.from != span.to) WalkSpan(core_.FirstHop(span), span.to, on_first);
    Cross(row, first, cones);
  }

  // Walks to the start of the trail, and returns the node there.
  NodeId TakeTrail(const Trail& trail) {
    const Course& course = trail.course;
    if (trail.edge == nullptr) {
      WalkCourse(course, 0, course.start, trail.cones);
    } else if (!GoStraightThrough(*trail.edge, course.start.y < course.end.y, course.start.y,
                                  trail.cones)) {
      WalkSpan(core_.FirstHop(course.spans[0]), course.spans[0].to, trail.cones);
    }
    return trail.node;
  }

  // The cones of `envelope` that account for the distance, where `back` is from the walk to there.
  Cones Accounting(std::span<const Cone<Cost>> envelope, const Cone<Cost>& back) const {
    Cones cones;
    for (const Cone<Cost>& cone : ConesOver(envelope, back.l, back.r)) {
      if (back.Meet(cone, metric_) == distance_) cones.push_back(cone);
    }
    return cones;
  }

  Cones StartCone() const { return {Cone<Cost>::Of(start_.place.point.x, start_.cost)}; }

  // For a step from the walk's row to `next`. Nothing if there is no such step.
  std::optional<Preference> PreferenceFor(const Row& next, const Row& row) const {
    if (Nearest(at_.x, core_.PassageOf(next, row).arrive) != at_.x) return std::nullopt;
    return Preference{.turns_round = (next.y < row.y) != (sense_ < 0),
                      .goes_back = (next.x2 < at_.x) == (heading_.x > 0)};
  }

  // The last row of a course that is not level with its end.
  const Row& RowBeforeEnd(const Course& course) const {
    for (auto span = course.spans.rbegin(); span != course.spans.rend(); ++span) {
      if (core_.rows[span->to].row.y != course.end.y) return core_.rows[span->to].row;
      if (span->from != span->to)
        return core_.rows[span->to + (span->from < span->to ? -1 : 1)].row;
    }
    return course.start;
  }

  // Makes `trail` the best, if a step into it is on a shortest path and is preferred so far.
  void Offer(const Trail& trail, Trail& best) const {
    const auto preference = PreferenceFor(RowBeforeEnd(trail.course), trail.course.end);
    if (!best.IsBeatenBy(preference)) return;
    const Cone<Cost> back =
        core_.TubeAlong(trail.course).Reversed().Carry(Cone<Cost>::Of(at_.x), metric_);
    const auto accounts = [&](const Cone<Cost>& c) { return back.Meet(c, metric_) == distance_; };
    if (std::ranges::none_of(trail.cones, accounts)) return;
    best = trail;
    best.preference = *preference;
  }

  // The same for the edges on one side of a node.
  template <bool kDown>
  void OfferEdges(NodeId id, Trail& best) const {
    const Row& row = core_.nodes[id].row;
    const Core::Fan<kDown> fan = core_.FanOf<kDown>(id);
    const uint32_t near = fan.FirstReaching(at_.x);
    const bool inside = near < fan.end && fan.entry(near).x1 < at_.x && at_.x < fan.entry(near).x2;
    const uint32_t aside = inside ? 0 : 1;
    for (uint32_t i = std::max(near, fan.begin + aside) - aside;
         i < std::min(near + aside + 1, fan.end); ++i) {
      const ChainId edge = fan.id(i);
      if (edge == start_.branch) continue;
      const RowId top = core_.chains[edge].first;
      const RowId bottom = core_.chains[edge + 1].first - 1;
      const auto preference = PreferenceFor(core_.rows[kDown ? top + 1 : bottom - 1].row, row);
      if (!best.IsBeatenBy(preference)) continue;
      Cones cones =
          Accounting(envelope_of_(fan.other(i)), fan.tube(i).Carry(Cone<Cost>::Of(at_.x), metric_));
      if (cones.empty()) continue;
      best = {{core_.nodes[fan.other(i)].row,
               {kDown ? RowSpan{bottom, top} : RowSpan{top, bottom}},
               row},
              std::move(cones),
              fan.other(i),
              &fan.edge(i).down,
              *preference};
    }
  }

  // Goes on from a row that has a choice of trails, whose distances are `cones`.
  template <typename OfferAll>
  NodeId Fork(std::span<const Cone<Cost>> cones, const OfferAll& offer_all) {
    Trail best;
    if (keeps_heading_) offer_all(best);
    if (best.cones.empty()) {
      Slide(cones);
      offer_all(best);
    }
    return best.cones.empty() ? kNoId : TakeTrail(best);
  }

  // Each of these returns the node that it comes to, or kNoId on the row of the start.
  NodeId LeaveNode(NodeId id) {
    return Fork(ConesOver(envelope_of_(id), at_.x, at_.x), [&](Trail& best) {
      for (size_t i = 0; i < start_.exits.size(); ++i) {
        if (start_.exits[i].node != id) continue;
        Offer({core_.Between(start_.place, core_.ExitsOf(start_.place)[i]), StartCone()}, best);
      }
      sense_ > 0 ? OfferEdges<true>(id, best) : OfferEdges<false>(id, best);
      if (best.preference.turns_round)
        sense_ > 0 ? OfferEdges<false>(id, best) : OfferEdges<true>(id, best);
    });
  }

  NodeId LeaveBranch(const End<Cost>& goal) {
    absl::InlinedVector<std::pair<Place, Cones>, 2> origins;
    if (start_.branch == goal.branch &&
        WithinBranch(core_, metric_, start_, goal.place) == distance_) {
      origins.emplace_back(start_.place, StartCone());
    }
    const auto exits = core_.ExitsOf(goal.place);
    for (size_t i = 0; i < exits.size(); ++i) {
      Cones cones = Accounting(envelope_of_(exits[i].node), goal.exits[i].cone);
      if (!cones.empty()) origins.emplace_back(exits[i], std::move(cones));
    }
    if (origins.size() == 1) {
      const auto& [place, cones] = origins[0];
      return TakeTrail({core_.Between(place, goal.place), cones, place.node});
    }
    // Ways that tie come along the goal's edge from its two ends.
    const Place base = core_.BaseOf(goal.place);
    Cones on_base;
    for (const auto& [place, cones] : origins) {
      const Course course = core_.Between(place, base);
      for (const Cone<Cost>& cone : cones) on_base.push_back(core_.Carry(cone, course, metric_));
    }
    TakeTrail({core_.Between(base, goal.place), on_base});
    return Fork(on_base, [&](Trail& best) {
      for (const auto& [place, cones] : origins) {
        Offer({core_.Between(place, base), cones, place.node}, best);
      }
    });
  }

  const Core& core_;
  const Metric<Cost>& metric_;
  const EnvelopeSource<Cost> envelope_of_;
  const End<Cost>& start_;
  const bool keeps_heading_;

  Point at_;
  Cost distance_ = 0;  // From the start to at_.
  Point heading_;
  int32_t sense_ = 0;  // The last heading_.y that was not 0.
  Waypoints path_;
};

}  // namespace

template <typename Cost>
absl::StatusOr<Waypoints> Trace(const Core& core, const Metric<Cost>& metric,
                                EnvelopeSource<Cost> envelope_of, const End<Cost>& start,
                                const End<Cost>& goal, Cost cost, Manner manner) {
  std::optional<Waypoints> simple =
      WithOneTurn(core, goal.place, start.place, metric.Decode(cost), metric.is_whole());
  if (simple) return *std::move(simple);
  return Tracer<Cost>(core, metric, envelope_of, start, manner).From(goal, cost);
}

template absl::StatusOr<Waypoints> Trace(const Core&, const Metric<Narrow>&, EnvelopeSource<Narrow>,
                                         const End<Narrow>&, const End<Narrow>&, Narrow, Manner);
template absl::StatusOr<Waypoints> Trace(const Core&, const Metric<Wide>&, EnvelopeSource<Wide>,
                                         const End<Wide>&, const End<Wide>&, Wide, Manner);

}  // namespace gridreach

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
  // An upright walk counts as heading left, so that every tie has one answer.

  friend auto operator<=>(const Preference&, const Preference&) = default;
};

template <typename Cost>
class Tracer {
 public:
  Tracer(const Core& core, const Metric<Cost>& metric, EnvelopeSource<Cost> envelope_of,
         const End<Cost>& start, Manner manner, WalkMemo* memo)
      : at_start_{Cone<Cost>::Of(start.place.point.x, start.cost)},
        core_(core),
        metric_(metric),
        envelope_of_(envelope_of),
        start_(start),
        memo_(memo),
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
      if (distance_ >= before || distance_ < 0) break;  // Only with a forged core.
    }
    const Point end = start_.place.point;
    Go({end.x < at_.x ? -1 : 1, 0}, std::abs(end.x - at_.x));
    if (at_ != end || distance_ != start_.cost) return absl::InternalError("the path is lost");
    path_.push_back(at_);
    return std::move(path_);
  }

 private:
  using Cones = std::span<const Cone<Cost>>;
  // What the walk carries forward. Unless ways tie it is one cone, and that is much the quicker.
  using One = std::array<Cone<Cost>, 1>;
  using Several = absl::InlinedVector<Cone<Cost>, 2>;

  // A way for the walk to go on: back along a course, or else through a whole edge.
  struct Trail {
    Cones cones;          // Those on its first row that account for the walk's distance.
    NodeId node = kNoId;  // That row, unless it is the start's.
    const Course* course = nullptr;
    Core::Hop edge = {};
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
  void Slide(Cones cones) {
    int32_t left = 0;
    int32_t right = 0;
    for (const Cone<Cost>& cone : cones) {
      if (cone.At(at_.x, metric_) != distance_) continue;
      left = std::max(left, at_.x - cone.r);
      right = std::max(right, cone.l - at_.x);
    }
    left > 0 ? Go({-1, 0}, left) : Go({1, 0}, right);
  }

  template <typename Carried, typename Change>
  [[gnu::always_inline]] static Carried Mapped(Carried cones, const Change& change) {
    for (Cone<Cost>& cone : cones) cone = change(cone);
    return cones;
  }
  template <typename Carried>
  [[gnu::always_inline]] Carried Across(const Passage& passage, const Carried& cones) const {
    return Mapped(cones, [&](const Cone<Cost>& cone) { return cone.Cross(passage, metric_); });
  }
  template <typename Carried>
  [[gnu::always_inline]] Carried Along(const Core::Hop& hop, const Carried& cones) const {
    return Mapped(cones, [&](const Cone<Cost>& cone) { return core_.Carry(cone, hop, metric_); });
  }

  // Keeps the heading as far as row `y`, whose distances are `cones`, if that is shortest and
  // is_clear(cell) for the cell that it comes to.
  template <typename IsClear>
  [[gnu::always_inline]] bool KeepHeading(int32_t y, Cones cones, const IsClear& is_clear) {
    const int32_t rows = (y - at_.y) * heading_.y;
    if (rows <= 0 || !keeps_heading_) return false;
    const int64_t x = at_.x + int64_t{rows} * heading_.x;
    if (x < core_.bounds.x1 || x > core_.bounds.x2) return false;
    const Point far = {static_cast<int32_t>(x), y};
    if (!is_clear(far)) return false;
    const Cost left = distance_ - rows * CostOf(heading_);
    for (const Cone<Cost>& cone : cones) {
      if (cone.At(far.x, metric_) != left) continue;
      at_ = far;
      distance_ = left;
      return true;
    }
    return false;
  }

  // Crosses one passage, to the row `far`, whose distances are `cones`.
  template <typename Carried>
  [[gnu::always_inline]] void Cross(const Row& far, const Row& near, const Carried& cones) {
    if (far.y == near.y) return;
    const Passage passage = core_.PassageOf(far, near);
    const bool is_at_door = Nearest(at_.x, passage.arrive) == at_.x;
    const auto fits = [&](Point cell) { return Nearest(cell.x, passage.leave) == cell.x; };
    if (is_at_door && KeepHeading(far.y, cones, fits)) return;
    if (!is_at_door || !keeps_heading_) Slide(Across(passage, cones));
    CrossWithTurns(far, near, passage, cones);
  }

  template <typename Carried>
  void CrossWithTurns(const Row& far, const Row& near, const Passage& passage,
                      const Carried& cones) {
    const int32_t dy = far.y < near.y ? -1 : 1;
    for (int32_t rows = passage.dy; rows > 0;) {
      // The most steps that stay on a shortest path: to the left, upright, and to the right.
      // Diagonal ones do as far as the apex's column, and upright ones until every row that is left
      // is needed to reach the bowl.
      std::array<int32_t, 3> most = {0, metric_.diagonals ? 0 : rows, 0};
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

  // Goes through the hop's tube without looking inside, if the heading can be kept that far.
  [[gnu::always_inline]] bool KeepHeadingThrough(const Core::Hop& hop, Cones cones) {
    return KeepHeading(core_.rows[hop.span.from].row.y, cones, [&](Point far) {
      return hop.span.from < hop.span.to ? hop.down->Holds(far, at_) : hop.down->Holds(at_, far);
    });
  }

  // Each of these walks back through some rows, and `cones` are on the first of those. They carry
  // the cones forward as they recurse, and walk back as they return.
  template <typename Carried>
  [[gnu::always_inline]] void WalkHop(const Core::Hop& hop, const Carried& cones) {
    const auto [from, to] = hop.span;
    if (hop.down == nullptr) {
      Cross(core_.rows[from].row, core_.rows[to].row, cones);
    } else if (!KeepHeadingThrough(hop, cones)) {
      WalkInside(hop.span, cones);
    }
  }

  // From the start of `hop` to `last`.
  template <typename Carried>
  void WalkHops(const Core::Hop& hop, RowId last, const Carried& cones) {
    if (hop.span.to != last) WalkHops(core_.FirstHop({hop.span.to, last}), last, Along(hop, cones));
    WalkHop(hop, cones);
  }

  // Opens the span's tube, unless the same walk through it is remembered.
  template <typename Carried>
  void WalkInside(RowSpan span, const Carried& cones) {
    const auto [from, to] = span;
    // For a span that is one row shorter, FirstHop gives the first part of the tube.
    const RowId short_of_end = from < to ? to - 1 : to + 1;
    if (short_of_end == from) return Cross(core_.rows[from].row, core_.rows[to].row, cones);
    const auto walk = [&] { WalkHops(core_.FirstHop({from, short_of_end}), to, cones); };
    if (memo_ == nullptr || cones.size() > 1) return walk();
    const Cone<Cost>& cone = cones[0];
    const WalkMemo::Question question = {from, to, {at_.x, heading_}, cone.l, cone.m, cone.r};
    if (const WalkMemo::Answer* const known = memo_->Find(question)) {
      const std::span<const Point> turns = memo_->TurnsOf(*known);
      path_.insert(path_.end(), turns.begin(), turns.end());
      at_ = {known->pose.x, core_.rows[from].row.y};
      heading_ = known->pose.heading;
      sense_ = heading_.y;
      distance_ = cone.At(at_.x, metric_);
      return;
    }
    const size_t before = path_.size();
    walk();
    memo_->Add(question, {at_.x, heading_}, std::span(path_).subspan(before));
  }

  // The rest of a course, from the row `first` of span `i`.
  template <typename Carried>
  void WalkSpans(const Course& course, size_t i, RowId first, const Carried& cones) {
    while (first == course.spans[i].to) {
      if (++i == course.spans.size()) return Cross(core_.rows[first].row, course.end, cones);
      first = course.spans[i].from;
    }
    const Core::Hop hop = core_.FirstHop({first, course.spans[i].to});
    WalkSpans(course, i, hop.span.to, Along(hop, cones));
    WalkHop(hop, cones);
  }

  template <typename Carried>
  void WalkCourse(const Course& course, const Carried& cones) {
    if (course.spans.empty()) return Cross(course.start, course.end, cones);
    const RowId first = course.spans.front().from;
    const Row& row = core_.rows[first].row;
    WalkSpans(course, 0, first, Across(core_.PassageOf(course.start, row), cones));
    Cross(course.start, row, cones);
  }

  // Walks to the start of the trail, and returns the node there.
  NodeId TakeTrail(const Trail& trail) {
    const auto walk = [&](const auto& cones) {
      trail.course != nullptr ? WalkCourse(*trail.course, cones) : WalkHop(trail.edge, cones);
    };
    trail.cones.size() == 1 ? walk(One{trail.cones[0]})
                            : walk(Several(trail.cones.begin(), trail.cones.end()));
    return trail.node;
  }

  // The cones of `envelope` from the first to the last that accounts for the distance, where `back`
  // is from the walk to there.
  Cones Accounting(Cones envelope, const Cone<Cost>& back) const {
    const auto accounts = [&](const Cone<Cost>& c) { return back.Meet(c, metric_) == distance_; };
    Cones cones = ConesOver(envelope, back.l, back.r);
    while (!cones.empty() && !accounts(cones.front())) cones = cones.subspan(1);
    while (cones.size() > 1 && !accounts(cones.back())) cones = cones.first(cones.size() - 1);
    return cones;
  }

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
  // `arrived` are its cones, carried along its course to the walk's row.
  void Offer(const Trail& trail, Cones arrived, Trail& best) const {
    const auto accounts = [&](const Cone<Cost>& c) { return c.At(at_.x, metric_) == distance_; };
    if (std::ranges::none_of(arrived, accounts)) return;
    const auto preference = PreferenceFor(RowBeforeEnd(*trail.course), trail.course->end);
    if (!best.IsBeatenBy(preference)) return;
    best = trail;
    best.preference = *preference;
  }

  // The same for the edges on one side of a node.
  template <bool kDown>
  void OfferEdges(NodeId id, Trail& best) const {
    const Row& row = core_.nodes[id].row;
    const Core::Fan<kDown> fan = core_.FanOf<kDown>(id);
    // One step can enter only a door that holds this column or is next to it. Doors do not overlap,
    // so from well inside one there is no other; and otherwise one on each side may do.
    const uint32_t near = fan.FirstReaching(at_.x);
    const bool inside = near < fan.end && fan.entry(near).x1 < at_.x && at_.x < fan.entry(near).x2;
    const uint32_t aside = inside ? 0 : 1;
    for (uint32_t i = std::max(near, fan.begin + aside) - aside;
         i < std::min(near + aside + 1, fan.end); ++i) {
      const ChainId edge = fan.id(i);
      if (edge == start_.branch) continue;  // LeaveNode has offered that one.
      const RowId top = core_.chains[edge].first;
      const RowId bottom = core_.chains[edge + 1].first - 1;
      const auto preference = PreferenceFor(core_.rows[kDown ? top + 1 : bottom - 1].row, row);
      if (!best.IsBeatenBy(preference)) continue;
      const Cones cones =
          Accounting(envelope_of_(fan.other(i)), fan.tube(i).Carry(Cone<Cost>::Of(at_.x), metric_));
      if (cones.empty()) continue;
      best = {.cones = cones,
              .node = fan.other(i),
              .edge = {kDown ? RowSpan{bottom, top} : RowSpan{top, bottom}, &fan.edge(i).down},
              .preference = *preference};
    }
  }

  // Goes on from a row that has a choice of trails, whose distances here() gives.
  template <typename Here, typename OfferAll>
  NodeId Fork(const Here& here, const OfferAll& offer_all) {
    Trail best;
    if (keeps_heading_) offer_all(best);
    if (best.cones.empty()) {
      Slide(here());
      offer_all(best);
    }
    return best.cones.empty() ? kNoId : TakeTrail(best);
  }

  // Each of these returns the node that it comes to, or kNoId on the row of the start.
  NodeId LeaveNode(NodeId id) {
    const auto exit = std::ranges::find(start_.exits, id, &NodeCone<Cost>::node);
    std::optional<Course> home;
    if (exit != start_.exits.end()) {
      home = core_.Between(start_.place, core_.ExitsOf(start_.place)[exit - start_.exits.begin()]);
    }
    const auto here = [&] { return ConesOver(envelope_of_(id), at_.x, at_.x); };
    return Fork(here, [&](Trail& best) {
      if (home) Offer({at_start_, kNoId, &*home}, {&exit->cone, 1}, best);
      sense_ > 0 ? OfferEdges<true>(id, best) : OfferEdges<false>(id, best);
      // It is also true while no trail has been found.
      if (best.preference.turns_round)
        sense_ > 0 ? OfferEdges<false>(id, best) : OfferEdges<true>(id, best);
    });
  }

  NodeId LeaveBranch(const End<Cost>& goal) {
    absl::InlinedVector<std::pair<Place, Cones>, 3> origins;
    const auto exits = core_.ExitsOf(goal.place);
    for (size_t i = 0; i < exits.size(); ++i) {
      const Cones cones = Accounting(envelope_of_(exits[i].node), goal.exits[i].cone);
      if (!cones.empty()) origins.emplace_back(exits[i], cones);
    }
    if (start_.branch == goal.branch &&
        (origins.empty() || WithinBranch(core_, metric_, start_, goal.place) == distance_)) {
      origins.emplace(origins.begin(), start_.place, at_start_);
    }
    if (origins.empty()) return kNoId;  // Only with a forged core.
    if (origins.size() > 1) return LeaveBranchByAny(origins, goal.place);
    const auto& [place, cones] = origins[0];
    const Course course = core_.Between(place, goal.place);
    return TakeTrail({cones, place.node, &course});
  }

  // Ways that tie come along the goal's edge from its two ends, and meet at the goal's base.
  NodeId LeaveBranchByAny(std::span<const std::pair<Place, Cones>> origins, const Place& goal) {
    const Place base = core_.BaseOf(goal);
    absl::InlinedVector<Course, 3> courses;
    Several on_base;
    for (const auto& [place, cones] : origins) {
      const Course& course = courses.emplace_back(core_.Between(place, base));
      for (const Cone<Cost>& cone : cones) on_base.push_back(core_.Carry(cone, course, metric_));
    }
    WalkCourse(core_.Between(base, goal), on_base);
    return Fork([&] { return Cones(on_base); },
                [&](Trail& best) {
                  Cones arrived = on_base;
                  for (size_t i = 0; i < origins.size(); ++i) {
                    const auto& [place, cones] = origins[i];
                    Offer({cones, place.node, &courses[i]}, arrived.first(cones.size()), best);
                    arrived = arrived.subspan(cones.size());
                  }
                });
  }

  Cost distance_ = 0;  // From the start to at_.
  const One at_start_;
  const Core& core_;
  const Metric<Cost>& metric_;
  const EnvelopeSource<Cost> envelope_of_;
  const End<Cost>& start_;
  WalkMemo* const memo_;
  const bool keeps_heading_;

  Point at_;
  Point heading_;
  int32_t sense_ = 0;  // The last heading_.y that was not 0.
  Waypoints path_;
};

}  // namespace

template <typename Cost>
absl::StatusOr<Waypoints> Trace(const Core& core, const Metric<Cost>& metric,
                                EnvelopeSource<Cost> envelope_of, const End<Cost>& start,
                                const End<Cost>& goal, Cost cost, Manner manner, WalkMemo* memo) {
  std::optional<Waypoints> simple =
      WithOneTurn(core, goal.place, start.place, metric.Decode(cost), metric.is_whole());
  if (simple) return *std::move(simple);
  return Tracer<Cost>(core, metric, envelope_of, start, manner, memo).From(goal, cost);
}

template absl::StatusOr<Waypoints> Trace(const Core&, const Metric<Narrow>&, EnvelopeSource<Narrow>,
                                         const End<Narrow>&, const End<Narrow>&, Narrow, Manner,
                                         WalkMemo*);
template absl::StatusOr<Waypoints> Trace(const Core&, const Metric<Wide>&, EnvelopeSource<Wide>,
                                         const End<Wide>&, const End<Wide>&, Wide, Manner,
                                         WalkMemo*);

}  // namespace gridreach

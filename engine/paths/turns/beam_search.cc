#include "paths/turns/beam_search.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "base/progress.h"
#include "paths/turns/heading.h"

namespace gridreach {
namespace {

constexpr int64_t kWorkPerBeam = 8;

double StepsBetween(Point a, Point b) { return 1.0 * std::abs(a.x - b.x) + std::abs(a.y - b.y); }

constexpr auto kEveryDoor = [](Span /*door*/, double /*cost_beyond*/) { return true; };

}  // namespace

BeamSearch::BeamSearch(const Model& model, const Turns& turns, int64_t max_bytes)
    : turns_(turns),
      steps_(model, Direction::kOutward),
      max_bytes_(max_bytes),
      approach_(turns.arrive) {}

absl::StatusOr<Way> BeamSearch::Find(const PatchGraph& graph, bool has_terrain, Query ends) {
  Clear(graph);
  GR_ASSIGN(goal_patch_, graph.PatchAt(ends.to));
  GR_ASSIGN(const PatchId start_patch, graph.PatchAt(ends.from));
  // A turn always costs something, so that ties go to the fewest. On terrain, that must outweigh
  // the rounding of lengths.
  const double least_length = graph.least_cost() * StepsBetween(ends.from, ends.to);
  const double rounding = has_terrain ? Rounding(graph.least_cost()).Of(least_length) : 0;
  toll_ = std::max({turns_.cost, rounding, DBL_MIN});

  approach_.AimAt(graph, goal_patch_, ends.to);
  Seed(start_patch, ends.from);
  GR_TRY(Run());
  if (!best_) return Way{};

  Way way = {.waypoints = Trace()};
  way.length.weighted = turns_.cost * static_cast<double>(CountTurns(way.waypoints, turns_));
  if (has_terrain) {
    way.length.weighted += best_->length;
    return way;
  }
  for (size_t i = 1; i < way.waypoints.size(); ++i)
    way.length.ones += Leg(way.waypoints[i - 1], way.waypoints[i]).steps;
  return way;
}

void BeamSearch::Clear(const PatchGraph& graph) {
  for (const Beam& beam : beams_) reached_[beam.patch] = {};
  if (reached_size_ < graph.patches().size()) {
    reached_ = ZeroedArray<Reached>(graph.patches().size());
    reached_size_ = graph.patches().size();
  }
  graph_ = &graph;
  beams_.assign(1, {.heading = kSides[0]});
  pivots_.assign(1, {.heading = kSides[0]});
  pivot_lists_.clear();
  heap_.clear();
  ties_.clear();
  best_.reset();
  bound_ = {INFINITY, 0};
  now_ = {0, 0};
}

// The start sends a beam of one line each way. Those turn only once in its patch, as a second turn
// gives nothing that another of the four does not.
void BeamSearch::Seed(PatchId patch, Point start) {
  for (const Side heading : kSides) {
    const int32_t place = heading.Place(start);
    const auto turns = static_cast<int32_t>(
        CountTurns({}, {.leave = turns_.leave, .arrive = HeadingInto(heading)}));
    const Beam beam = {.base = 0,
                       .slope = graph_->patches()[patch].cost,
                       .span = {place, place},
                       .apex = place,
                       .line = heading.Line(start),
                       .turns = turns,
                       .heading = heading,
                       .patch = patch,
                       .pivot = static_cast<uint32_t>(pivots_.size())};
    pivots_.push_back({0, start, turns, heading, kNone});
    TryGoal(beam);
    Send(beam, kEveryDoor);
    SendAside(beam, beam.pivot);
  }
}

// With all inlined, a beam stays in registers on its way to the next patch.
[[gnu::flatten]] absl::Status BeamSearch::Run() {
  Pacer pacer("search", 1 << 14);
  while (!ties_.empty() || !heap_.empty()) {
    if (ties_.empty()) {
      now_ = heap_.top().key;
      ties_.push_back(heap_.top().beam);
      heap_.pop();
    }
    if (!(now_ < bound_)) break;
    const Beam beam = beams_[ties_.back()];
    ties_.pop_back();
    if (!beam.is_outdone) Expand(beam);
    work_ += kWorkPerBeam;
    GR_TRY(pacer.Add(1));
    if (bytes() > max_bytes_ || beams_.size() + pivot_lists_.size() > INT32_MAX)
      return SearchMemoryError(max_bytes_);
  }
  return absl::OkStatus();
}

// Of this search alone, so that whether it fits does not depend on those before. A list may hold
// twice what it uses.
int64_t BeamSearch::bytes() const {
  const auto of = [](size_t count, size_t size) {
    return static_cast<int64_t>(uint64_t{count} * size);
  };
  return of(std::min(beams_.size(), graph_->patches().size()), sizeof(Reached)) +
         2 * (of(beams_.size(), sizeof(Beam)) + of(heap_.size(), sizeof(WaitingBeam)) +
              of(pivots_.size(), sizeof(Pivot)) +
              of(pivot_lists_.size(), sizeof(PivotLists::Entry)));
}

// A beam runs along a line from the cell that is level with the pivot before.
Waypoints BeamSearch::Trace() const {
  const auto [last, corner, goal] =
      WayWithFewestTurns({best_->cell, approach_.goal()},
                         {.leave = HeadingInto(best_->heading), .arrive = turns_.arrive});
  Waypoints path = {goal};
  AddLeg(path, corner);
  AddLeg(path, last);
  for (const Pivot* pivot = &*best_; pivot->before != kNone; pivot = &pivots_[pivot->before]) {
    const Side heading = pivot->heading;
    const Point before = pivots_[pivot->before].cell;
    AddLeg(path, heading.Cell(heading.Place(pivot->cell), heading.Line(before)));
    AddLeg(path, before);
  }
  std::ranges::reverse(path);
  return path;
}

void BeamSearch::Expand(const Beam& beam) {
  const double cost = graph_->patches()[beam.patch].cost;
  TryGoal(beam);
  if (beam.slope >= cost) {
    TurnAt(beam, beam.apex);
  } else {
    // Moving sideways was cheaper where the beam began, so each way is best from that end.
    TurnAt(beam, beam.span.first);
    TurnAt(beam, beam.span.last);
  }
  Send(beam, kEveryDoor);
}

void BeamSearch::TryGoal(const Beam& beam) {
  if (beam.patch != goal_patch_) return;
  const Pivot last = OverOpenGround(beam, graph_->patches()[beam.patch].cost);
  if (!(PriceOf(last) < bound_)) return;
  best_ = last;
  bound_ = PriceOf(last);
}

void BeamSearch::TurnAt(const Beam& beam, int32_t place) {
  const double cost = graph_->patches()[beam.patch].cost;
  const double length = beam.At(place);
  PivotLists::List& list = reached_[beam.patch][beam.heading.number()].pivots;
  if (!pivot_lists_.Add(list, {length, beam.turns, place}, cost, toll_)) return;
  const auto pivot = static_cast<uint32_t>(pivots_.size());
  pivots_.push_back(
      {length, beam.heading.Cell(place, beam.line), beam.turns, beam.heading, beam.pivot});

  SendAside(beam, pivot);
  // Where the beam itself meets a door, the two turns can as well be made on its far side.
  const auto needs_turns_here = [&](Span door, double cost_beyond) {
    const Span met = door.Within(beam.span);
    return met.empty() || beam.slope > cost || (cost_beyond > cost && met != door);
  };
  Send(WideBeam(beam.patch, pivot, beam.heading.opposite(), 2), needs_turns_here);
  Send(WideBeam(beam.patch, pivot, beam.heading, 2), needs_turns_here);
}

void BeamSearch::SendAside(const Beam& beam, uint32_t pivot) {
  for (const bool at_last : {false, true}) {
    const Side heading = beam.heading.adjacent(at_last);
    if (graph_->DoorsOf(graph_->patches()[beam.patch], heading.opposite()).empty()) continue;
    Beam aside = WideBeam(beam.patch, pivot, heading, 1);
    (beam.heading.inward() > 0 ? aside.span.first : aside.span.last) = beam.line;
    Send(aside, kEveryDoor);
  }
}

BeamSearch::Beam BeamSearch::WideBeam(PatchId patch, uint32_t pivot, Side heading,
                                      int32_t quarters) const {
  const Pivot& from = pivots_[pivot];
  return {.base = from.length,
          .slope = graph_->patches()[patch].cost,
          .span = heading.Places(graph_->patches()[patch].rect),
          .apex = heading.Place(from.cell),
          .line = heading.Line(from.cell),
          .turns = from.turns + quarters,
          .heading = heading,
          .patch = patch,
          .pivot = pivot};
}

// Takes a beam across its patch, and through the doors that it meets.
template <typename Wanted>
void BeamSearch::Send(const Beam& beam, const Wanted& is_wanted) {
  const Patch& patch = graph_->patches()[beam.patch];
  const Side far = beam.heading.opposite();
  const int32_t last_line = far.Line(patch.rect);
  const double across = patch.cost * std::abs(last_line - beam.line);
  for (const PatchDoor& door : graph_->DoorsOf(patch, far)) {
    const Span span = door.from.Within(beam.span);
    if (span.empty()) continue;
    const double cost_beyond = graph_->patches()[door.beyond].cost;
    if (!is_wanted(door.from, cost_beyond)) continue;
    const int32_t apex = std::clamp(beam.apex, span.first, span.last);
    Offer({.base = beam.At(apex) + across + steps_.Between(patch.cost, cost_beyond),
           .slope = beam.slope,
           .span = span,
           .apex = apex,
           .line = last_line + beam.heading.inward(),
           .turns = beam.turns,
           .heading = beam.heading,
           .patch = door.beyond,
           .pivot = beam.pivot});
  }
}

void BeamSearch::Offer(const Beam& beam) {
  // Thousands of narrow beams may pass one side. A needless one that slips by makes no pivot.
  constexpr int kMostCompared = 16;
  if (IsOutdoneByPivot(beam)) return;
  uint32_t& head = reached_[beam.patch][beam.heading.number()].beams;
  uint32_t* link = &head;
  for (int i = 0; i < kMostCompared && *link != kNone; ++i) {
    Beam& other = beams_[*link];
    if (Outdoes(other, beam)) return;
    if (Outdoes(beam, other)) {
      other.is_outdone = true;
      *link = other.next;
    } else {
      link = &other.next;
    }
  }
  const Price key = KeyOf(beam);
  if (!(key < bound_)) return;
  const auto number = static_cast<uint32_t>(beams_.size());
  beams_.push_back(beam);
  beams_.back().next = std::exchange(head, number);
  if (now_ < key) {
    heap_.push({key, number});
  } else {
    ties_.push_back(number);
  }
}

// Lengths along a beam make a V. So one that is no steeper than another, and no dearer at the
// other's apex, is no dearer anywhere. A steeper one must be checked at the ends too.
bool BeamSearch::Outdoes(const Beam& one, const Beam& other) const {
  if (one.span.first > other.span.first || one.span.last < other.span.last) return false;
  const auto wins_at = [&](int32_t place) {
    return Effort{one.At(place), one.turns}.IsNoDearerThan({other.At(place), other.turns}, toll_);
  };
  return wins_at(other.apex) &&
         (one.slope <= other.slope || (wins_at(other.span.first) && wins_at(other.span.last)));
}

// Whether a pivot on its side or the opposite one, with two turns, gets to all its cells for no
// more.
bool BeamSearch::IsOutdoneByPivot(const Beam& beam) const {
  const Patch& patch = graph_->patches()[beam.patch];
  for (const Side side : {beam.heading, beam.heading.opposite()}) {
    const double across = patch.cost * std::abs(side.Line(patch.rect) - beam.line);
    for (const auto& pivot :
         pivot_lists_.Beside(reached_[beam.patch][side.number()].pivots, beam.apex)) {
      const auto wins_at = [&](int32_t place) {
        const Effort by_pivot = {pivot.At(place, patch.cost).length + across, pivot.turns + 2};
        return by_pivot.IsNoDearerThan({beam.At(place), beam.turns}, toll_);
      };
      if (wins_at(beam.apex) &&
          (patch.cost <= beam.slope || (wins_at(beam.span.first) && wins_at(beam.span.last)))) {
        return true;
      }
    }
  }
  return false;
}

// The best way from a beam to the goal, if all the ground were open and had this cost: the cell
// where it leaves the beam, with the length and turns of the whole path. That cell is the apex, or
// the one that is most nearly in line with the goal.
BeamSearch::Pivot BeamSearch::OverOpenGround(const Beam& beam, double cost) const {
  const int corners = approach_.CornersFrom(beam.span, beam.line, beam.heading);
  const auto from = [&](int32_t place) {
    const Point cell = beam.heading.Cell(place, beam.line);
    return Pivot{beam.At(place) + cost * StepsBetween(cell, approach_.goal()), cell,
                 beam.turns + approach_.TurnsFrom(cell, beam.heading, corners), beam.heading,
                 beam.pivot};
  };
  const int32_t in_line = beam.heading.Place(approach_.goal());
  const Pivot by_apex = from(beam.apex);
  if (beam.slope >= cost && !beam.span.Contains(in_line)) return by_apex;
  const Pivot by_line = from(std::clamp(in_line, beam.span.first, beam.span.last));
  return PriceOf(by_line) < PriceOf(by_apex) ? by_line : by_apex;
}

BeamSearch::Price BeamSearch::KeyOf(const Beam& beam) const {
  const CostFloor& floor = graph_->floor();
  const Price by_least = PriceOf(OverOpenGround(beam, floor.least()));
  if (floor.usual() == floor.least()) return by_least;
  Price by_usual = PriceOf(OverOpenGround(beam, floor.usual()));
  by_usual.length -= floor.usual() * floor.free_length();
  return std::max(by_least, by_usual);
}

}  // namespace gridreach

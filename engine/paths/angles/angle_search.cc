#include "paths/angles/angle_search.h"

#include <algorithm>

#include "paths/work.h"
#include "reach/index_data.h"

namespace gridreach {

class AngleSearch::EndSeer {
 public:
  EndSeer(const Corners& map, const Lookout& eye, Side& side, std::span<const Lookout> others,
          Meeting& meeting, std::vector<Arrival>* arrivals = nullptr)
      : map_(map),
        eye_(eye),
        side_(side),
        others_(others),
        meeting_(meeting),
        arrivals_(arrivals) {}

  void Tangent(CornerId corner) {
    side_.tangents.push_back(
        {corner, eye_.length + map_.geometry().Length(eye_.at, map_.At(corner))});
    side_.bends.push_back(eye_.bend);
  }

  // An end has at most two exits.
  bool Reaches(const Beam& beam, bool down) {
    if (arrivals_ != nullptr) arrivals_->push_back({beam, &eye_, down});
    if (others_.empty() || (beam.node != others_.front().node && beam.node != others_.back().node))
      return true;
    for (const Lookout& other : others_) {
      if (other.node != beam.node ||
          !other.IsSeenFrom(map_.geometry(), eye_.at, beam.wedge, down, map_.RowOf(beam.node))) {
        continue;
      }
      const double length = eye_.length + map_.geometry().Length(eye_.at, other.at) + other.length;
      if (length < meeting_.length) meeting_ = {length, eye_.bend, other.bend};
    }
    return true;
  }

 private:
  const Corners& map_;
  const Lookout& eye_;
  Side& side_;
  std::span<const Lookout> others_;
  Meeting& meeting_;
  std::vector<Arrival>* arrivals_;
};

// The corners as a graph with no stored arcs. Each looks when its turn comes, and only where the
// path that came to it could turn.
class AngleSearch::UnlinkedCorners {
 public:
  UnlinkedCorners(const Corners& map, AngleSearch& owner) : map_(map), owner_(owner) {}

  size_t node_count() const { return map_.size(); }

  template <typename Visit>
  void ForEachArc(CornerId corner, const Visit& visit) {
    struct Seer {
      void Tangent(CornerId other) const {
        visit(other, map.geometry().Length(eye, map.At(other)));
      }
      static bool Reaches(const Beam& /*beam*/, bool /*down*/) { return true; }

      const Corners& map;
      Point eye;
      const Visit& visit;
    } seer = {map_, map_.At(corner), visit};
    // A corner that the start sees looks both ways, which saves keeping where it was seen from.
    const CornerId before = owner_.search_.ParentOf(corner);
    owner_.looker_.LookRound(map_, corner, map_.At(before == network::kNoNode ? corner : before),
                             seer);
    owner_.work_ += kWorkPerCorner;
  }

 private:
  const Corners& map_;
  AngleSearch& owner_;
};

void AngleSearch::LookOut(const Corners& map, Side& side, std::span<const Lookout> others,
                          Meeting& meeting, std::vector<Arrival>* arrivals) {
  side.tangents.clear();
  side.bends.clear();
  for (const Lookout& eye : side.lookouts.all()) {
    EndSeer seer(map, eye, side, others, meeting, arrivals);
    looker_.Look(map, eye.at, {eye.wedge, eye.node}, eye.down, seer);
    if (eye.at.y != map.RowOf(eye.node)) continue;
    map.ForEachBeside(eye.node, eye.at.x, [&](CornerId corner) { seer.Tangent(corner); });
  }
}

const AngleSearch::Side& AngleSearch::JoinToRow(const Corners& map, const Place& goal,
                                                const Row& row, Meeting& meeting) {
  constexpr size_t kMostKnownBytes = 64 << 20;
  if (known_bytes_ > kMostKnownBytes) {
    known_goals_.clear();
    known_bytes_ = 0;
  }
  const auto [known, is_new] = known_goals_.try_emplace(goal.point);
  Side& side = known->second;
  if (is_new) {
    side.lookouts.SetFor(map, goal);
    LookOut(map, side, {}, meeting);
    known_bytes_ += sizeof(Side) + side.tangents.size() * 2 * sizeof(network::Terminal) +
                    side.lookouts.bends().size() * 2 * sizeof(Lookout);
  }
  const std::span<const Lookout> others = side.lookouts.all();
  for (size_t i = 0; i < others.size(); ++i) {
    if (i > 0 && others[i].node == others[i - 1].node) continue;
    for (const Arrival& arrival : std::ranges::equal_range(
             row.arrivals, others[i].node, {}, [](const Arrival& one) { return one.beam.node; })) {
      EndSeer(map, *arrival.eye, start_, others, meeting).Reaches(arrival.beam, arrival.down);
    }
  }
  return side;
}

network::Best AngleSearch::FromFlood(const Side& goal, double limit) {
  network::Best best;
  for (uint32_t i = 0; i < goal.tangents.size(); ++i) {
    const auto [corner, rest] = goal.tangents[i];
    if (!search_.IsSettled(corner) || search_.CostOf(corner) + rest >= limit) continue;
    limit = best.length = search_.CostOf(corner) + rest;
    best.target = i;
  }
  if (!best.found()) return best;
  search_.WayTo(goal.tangents[best.target].node, way_);
  best.seed = search_.SeedOf(way_.front(), start_.tangents);
  return best;
}

absl::StatusOr<network::Best> AngleSearch::AmongCorners(const Corners& map, const Guides& guides,
                                                        const Side& side, Point goal, double limit,
                                                        bool with_way) {
  if (guides.hubs) {
    const network::Best best = hub_query_.Find(*guides.hubs, start_.tangents, side.tangents);
    if (best.length >= limit) return network::Best{};
    if (with_way) GR_TRY(hub_query_.Way(*guides.hubs, way_));
    return best;
  }
  const auto straight = [&](CornerId corner) {
    work_ += kWorkPerCorner;
    return map.geometry().Length(map.At(corner), goal);
  };
  const auto find = [&](auto& graph, const auto& estimate) {
    return search_.Find(graph, start_.tangents, side.tangents, estimate, limit);
  };
  absl::StatusOr<network::Best> best;
  if (guides.landmarks) {
    const network::Landmarks::Estimate by_landmarks = guides.landmarks->Toward(side.tangents);
    best = find(*guides.graph, [&](CornerId c) { return std::max(straight(c), by_landmarks(c)); });
  } else if (guides.graph) {
    best = find(*guides.graph, straight);
  } else {
    UnlinkedCorners graph(map, *this);
    best = find(graph, straight);
  }
  if (best.ok() && best->found()) search_.WayTo(side.tangents[best->target].node, way_);
  return best;
}

absl::StatusOr<Way> AngleSearch::FindOne(const Corners& map, const Guides& guides, Point from,
                                         Point to, bool with_waypoints, const Row* row) {
  work_ += 2 * kWorkOfEnds;
  const Core& core = map.core();
  from = map.geometry().Turned(from);
  to = map.geometry().Turned(to);
  const std::optional<Place> start = core.PlaceOf(from);
  const std::optional<Place> goal = core.PlaceOf(to);
  if (!start || !goal) return InconsistentIndexError();
  const auto finish = [&](double length) {
    Way way = {{.weighted = length}, with_waypoints ? waypoints_ : Waypoints()};
    for (Point& point : way.waypoints) point = map.geometry().Turned(point);
    return way;
  };

  // The way within a branch is the shortest if it is straight, or if the branch has one exit.
  Meeting meeting = {INFINITY};
  waypoints_.clear();
  if (const ChainId branch = core.BranchOf(*start);
      branch != kNoId && branch == core.BranchOf(*goal)) {
    const std::span<const Post> within = start_.lookouts.Within(map, *start, *goal);
    for (const Post& post : within) AddSlantingLeg(map.geometry(), waypoints_, post.at);
    meeting.length = LengthOf(map.geometry(), within);
    if (within.size() <= 2 || branch >= core.edges.size()) return finish(meeting.length);
  }

  const Side& side = row != nullptr ? JoinToRow(map, *goal, *row, meeting) : goal_;
  if (row == nullptr) {
    start_.lookouts.SetFor(map, *start);
    goal_.lookouts.SetFor(map, *goal);
    LookOut(map, start_, goal_.lookouts.all(), meeting);
  }
  way_.clear();
  if (meeting.length > map.geometry().Length(from, to)) {
    if (row == nullptr) LookOut(map, goal_, {}, meeting);
    GR_ASSIGN(const network::Best best,
              row != nullptr && row->is_flooded
                  ? FromFlood(side, meeting.length)
                  : AmongCorners(map, guides, side, to, meeting.length, with_waypoints));
    if (best.found()) meeting = {best.length, start_.bends[best.seed], side.bends[best.target]};
  }
  if (std::isinf(meeting.length)) return InconsistentIndexError();
  if (with_waypoints && meeting.start_bend != Bend::kFirst) {
    waypoints_.clear();
    AddWayBack(map.geometry(), waypoints_, start_.lookouts.bends(), meeting.start_bend);
    std::ranges::reverse(waypoints_);
    for (const CornerId corner : way_) AddSlantingLeg(map.geometry(), waypoints_, map.At(corner));
    AddWayBack(map.geometry(), waypoints_, side.lookouts.bends(), meeting.goal_bend);
  }
  return finish(meeting.length);
}

absl::StatusOr<Way> AngleSearch::Find(const Corners& map, const Guides& guides, Point from,
                                      Point to, bool with_waypoints) {
  return FindOne(map, guides, from, to, with_waypoints, nullptr);
}

absl::StatusOr<std::vector<Way>> AngleSearch::FindEach(const Corners& map, const Guides& guides,
                                                       Point from, std::span<const Point> goals,
                                                       bool with_waypoints) {
  constexpr size_t kTrials = 8;
  const std::optional<Place> start = map.core().PlaceOf(map.geometry().Turned(from));
  if (!start) return InconsistentIndexError();
  Row row;
  Meeting none = {INFINITY};
  start_.lookouts.SetFor(map, *start);
  LookOut(map, start_, {}, none, &row.arrivals);
  std::ranges::stable_sort(row.arrivals, {}, [](const Arrival& one) { return one.beam.node; });

  std::vector<Way> ways;
  for (const int64_t before = work_; ways.size() < goals.size();) {
    GR_TRY(Checkpoint("paths", 0));
    // The first few searches say whether the rest would meet more corners than one flood does.
    if (ways.size() == kTrials && guides.graph &&
        (work_ - before) / kWorkPerCorner * std::ssize(goals) >
            int64_t{kTrials} * std::ssize(map)) {
      GR_TRY(search_.Explore(*guides.graph, start_.tangents,
                             [](CornerId, double) { return network::Turn::kExpand; }));
      row.is_flooded = true;
    }
    GR_ASSIGN(Way way, FindOne(map, guides, from, goals[ways.size()], with_waypoints, &row));
    ways.push_back(std::move(way));
  }
  return ways;
}

}  // namespace gridreach

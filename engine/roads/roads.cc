#include "gridreach/roads.h"

#include <algorithm>
#include <array>
#include <boost/range/iterator_range.hpp>
#include <utility>

#include "base/cache.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/sort.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "roads/node_names.h"
#include "roads/route_search.h"

namespace gridreach {

// Boost reads one list of these both as the arcs' ends and as their weights.
struct RoadLink : std::pair<NodeId, NodeId>, Arc {};

namespace {

Arcs ArcsOf(const std::vector<RoadLink>& links, NodeId nodes) {
  return {boost::edges_are_unsorted_multi_pass, links.begin(), links.end(), links.begin(), nodes};
}

// A query that needs a search.
struct Trip {
  NodeId start;
  NodeId goal;
  Route* route;
};

// Trips that one search answers: they share a start or, if it runs backwards, a goal.
struct Fan {
  bool backwards = false;
  std::vector<Trip> trips;
};

// For each trip, how many have the same node at this end.
std::vector<uint32_t> CountSharing(std::span<const Trip> trips, NodeId Trip::*end) {
  std::vector<uint64_t> keys(trips.size());
  for (size_t i = 0; i < trips.size(); ++i) keys[i] = uint64_t{trips[i].*end} << 32 | i;
  Sort(keys);
  std::vector<uint32_t> counts(trips.size());
  for (size_t first = 0, last = 0; first < keys.size(); first = last) {
    while (last < keys.size() && keys[last] >> 32 == keys[first] >> 32) ++last;
    for (size_t i = first; i < last; ++i) counts[static_cast<uint32_t>(keys[i])] = last - first;
  }
  return counts;
}

// Each trip joins those with its start or those with its goal, whichever are more.
std::vector<Fan> FansOf(std::span<const Trip> trips) {
  const std::vector<uint32_t> starts = CountSharing(trips, &Trip::start);
  const std::vector<uint32_t> goals = CountSharing(trips, &Trip::goal);
  std::vector<uint64_t> keys(trips.size());  // The root, whether backwards, and the trip.
  for (size_t i = 0; i < trips.size(); ++i) {
    const uint64_t fan = goals[i] > starts[i] ? 2 * trips[i].goal + 1 : 2 * trips[i].start;
    keys[i] = fan << 32 | i;
  }
  Sort(keys);
  std::vector<Fan> fans;
  for (size_t i = 0; i < keys.size(); ++i) {
    const uint64_t fan = keys[i] >> 32;
    if (i == 0 || fan != keys[i - 1] >> 32) fans.push_back({.backwards = fan % 2 == 1});
    fans.back().trips.push_back(trips[static_cast<uint32_t>(keys[i])]);
  }
  return fans;
}

}  // namespace

struct RoadGraph::Data {
  Data(std::unique_ptr<const NodeNames> given, const std::vector<RoadLink>& links, bool is_directed)
      : names(std::move(given)),
        node_count(names->CountAll()),
        arcs(ArcsOf(links, names->id_count())),
        directed(is_directed),
        weighted(
            std::ranges::any_of(links, [](const RoadLink& link) { return link.weight != 1; })) {}

  // Sets `route` if that takes no search, or else gives the trip that will.
  std::optional<Trip> Plan(const std::string& from, const std::string& to, Route& route) const;
  absl::Status Answer(const Fan& fan, Method method, RouteSearch& search) const;
  absl::StatusOr<const Arcs*> Reversed() const;

  const std::unique_ptr<const NodeNames> names;
  const int64_t node_count;
  const Arcs arcs;
  const bool directed;
  const bool weighted;
  Cache cache;
};

std::optional<Trip> RoadGraph::Data::Plan(const std::string& from, const std::string& to,
                                          Route& route) const {
  if (!names->Has(from)) {
    route.outcome = Outcome::kStartOutside;
  } else if (!names->Has(to)) {
    route.outcome = Outcome::kGoalOutside;
  } else if (from == to) {
    route = {Outcome::kReachable, 0, {from}};
  } else if (const auto start = names->Find(from), goal = names->Find(to); start && goal) {
    return Trip{*start, *goal, &route};
  }
  return std::nullopt;
}

absl::StatusOr<const Arcs*> RoadGraph::Data::Reversed() const {
  if (!directed) return &arcs;
  return cache.Get<Arcs>([&] {
    std::vector<RoadLink> links;
    links.reserve(num_edges(arcs));
    for (const auto arc : boost::make_iterator_range(edges(arcs))) {
      links.push_back({{target(arc, arcs), source(arc, arcs)}, arcs[arc]});
    }
    return ArcsOf(links, names->id_count());
  });
}

absl::Status RoadGraph::Data::Answer(const Fan& fan, Method method, RouteSearch& search) const {
  GR_ASSIGN(const Arcs* const searched, fan.backwards ? Reversed() : &arcs);
  const NodeId root = fan.backwards ? fan.trips[0].goal : fan.trips[0].start;
  std::vector<NodeId> targets;
  targets.reserve(fan.trips.size());
  for (const Trip& trip : fan.trips) targets.push_back(fan.backwards ? trip.start : trip.goal);
  GR_TRY(search.Run(*searched, root, targets, method));

  std::vector<Arcs::edge_descriptor> steps;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (!search.Reached(targets[i])) continue;
    GR_TRY(Checkpoint("routes", static_cast<int64_t>(i), std::ssize(targets)));
    steps.clear();
    for (NodeId node = targets[i]; node != root; node = source(steps.back(), *searched)) {
      steps.push_back(search.WayIn(node));
    }
    if (!fan.backwards) std::ranges::reverse(steps);
    // Summed from the start either way, so that a route's length always rounds the same.
    Route& route = *fan.trips[i].route;
    route = {Outcome::kReachable, 0, {names->NameOf(fan.trips[i].start)}};
    route.nodes.reserve(steps.size() + 1);
    for (const Arcs::edge_descriptor step : steps) {
      route.length += (*searched)[step].weight;
      route.nodes.push_back(
          names->NameOf(fan.backwards ? source(step, *searched) : target(step, *searched)));
    }
  }
  return absl::OkStatus();
}

struct RoadGraph::Builder::Draft {
  bool directed = false;
  std::unique_ptr<NodeNames> names = std::make_unique<NodeNames>();
  std::vector<RoadLink> links;
};

RoadGraph::Builder::Builder(bool directed) : draft_(std::make_unique<Draft>()) {
  draft_->directed = directed;
}
RoadGraph::Builder::Builder(Builder&&) noexcept = default;
RoadGraph::Builder& RoadGraph::Builder::operator=(Builder&&) noexcept = default;
RoadGraph::Builder::~Builder() = default;

absl::Status RoadGraph::Builder::AddRoad(const std::string& from, const std::string& to,
                                         double weight) {
  if (weight < 0) return Invalid("the weight ", weight, " is negative; weights must be 0 or more");
  // The ceiling keeps the longest route's sum finite.
  if (!(weight <= kMaxCost)) return Invalid("the weight ", weight, " is not a number up to 1e100");
  std::vector<RoadLink>& links = draft_->links;
  if (std::max<int64_t>(std::ssize(links), draft_->names->id_count()) >= kMaxGraphSize) {
    return OverLimit("the graph is past the limit of ", kMaxGraphSize, " nodes or arcs");
  }
  const NodeId tail = draft_->names->Add(from);
  const NodeId head = draft_->names->Add(to);
  // One insertion, so that running out of memory cannot leave half of a two-way road.
  const std::array<RoadLink, 2> both = {{{{tail, head}, {weight}}, {{head, tail}, {weight}}}};
  links.insert(links.end(), both.begin(), both.begin() + (draft_->directed ? 1 : 2));
  return absl::OkStatus();
}

void RoadGraph::Builder::AddNumberedNodes(int64_t count) { draft_->names->AddNumbered(count); }

RoadGraph RoadGraph::Builder::Build() && {
  return RoadGraph(
      std::make_shared<const Data>(std::move(draft_->names), draft_->links, draft_->directed));
}

int64_t RoadGraph::node_count() const { return data_->node_count; }

int64_t RoadGraph::arc_count() const { return num_edges(data_->arcs); }

absl::StatusOr<Method> RoadGraph::ChooseMethod(Method asked) const {
  if (asked == Method::kAuto) return data_->weighted ? Method::kDijkstra : Method::kBfs;
  if (asked == Method::kSparse) return Invalid("the sparse method is for grids, not graphs");
  if (asked == Method::kBfs && data_->weighted) {
    return Invalid("the bfs method would ignore this graph's weights; use `method=dijkstra`");
  }
  return asked;
}

absl::StatusOr<std::vector<Route>> RoadGraph::FindRoutes(std::span<const RouteQuery> queries,
                                                         Method method, int threads) const {
  GR_ASSIGN(method, ChooseMethod(method));
  std::vector<Route> routes(queries.size());
  std::vector<Trip> trips;
  for (size_t i = 0; i < queries.size(); ++i) {
    if (i % 4096 == 0) GR_TRY(Checkpoint("routes", 0, std::ssize(queries)));
    if (const auto trip = data_->Plan(queries[i].from, queries[i].to, routes[i])) {
      trips.push_back(*trip);
    }
  }
  const std::vector<Fan> fans = FansOf(trips);
  std::vector<RouteSearch> searches(ThreadCount(threads));
  GR_TRY(ParallelFor("routes", fans.size(), 1, threads, [&](Slice slice) {
    return data_->Answer(fans[slice.begin], method, searches[slice.worker]);
  }));
  return routes;
}

Router::Router(RoadGraph graph, Method method) : graph_(std::move(graph)), method_(method) {}
// A copy makes its own scratch space.
Router::Router(const Router& other) : Router(other.graph_, other.method_) {}
Router& Router::operator=(const Router& other) { return *this = Router(other); }
Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;
Router::~Router() = default;

absl::StatusOr<Route> Router::Find(const std::string& from, const std::string& to) {
  GR_ASSIGN(const Method method, graph_.ChooseMethod(method_));
  if (search_ == nullptr) search_ = std::make_unique<RouteSearch>();
  Route route;
  if (const std::optional<Trip> trip = graph_.data_->Plan(from, to, route)) {
    GR_TRY(graph_.data_->Answer({.trips = {*trip}}, method, *search_));
  }
  return route;
}

}  // namespace gridreach

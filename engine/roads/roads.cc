#include "gridreach/roads.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/cache.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/sort.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "network/search.h"
#include "roads/hub_fund.h"
#include "roads/node_names.h"

namespace gridreach {

// Scratch space for one thread.
struct RouteSearch {
  network::Search dijkstra{"route"};
  network::UnitSearch bfs{"route"};
  network::HubQuery hubs;
};

namespace {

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

// Searches from `root` until every target is settled, or can never be. Returns how many nodes are.
template <typename Search>
absl::StatusOr<int64_t> SettleAll(const network::Graph& graph, NodeId root,
                                  std::span<const NodeId> targets, Search& search) {
  int64_t settled = 0;
  GR_TRY(search.Explore(graph, {{{root}}}, [&](NodeId /*node*/, double /*cost*/) {
    ++settled;
    while (!targets.empty() && search.IsSettled(targets.front())) targets = targets.subspan(1);
    return targets.empty() ? network::Turn::kStop : network::Turn::kExpand;
  }));
  return settled;
}

}  // namespace

struct RoadGraph::Data {
  Data(std::unique_ptr<const NodeNames> given, std::vector<network::Arc> roads,
       network::Direction direction)
      : names(std::move(given)),
        node_count(names->CountAll()),
        weighted(std::ranges::any_of(roads, [](const auto& road) { return road.weight != 1; })),
        graph(names->id_count(), std::move(roads), direction) {}

  // Sets `route` if that takes no search, or else gives the trip that will.
  std::optional<Trip> Plan(const std::string& from, const std::string& to, Route& route) const;
  // Returns how many nodes the search settled.
  absl::StatusOr<int64_t> Answer(const Fan& fan, Method method, RouteSearch& search) const {
    return method == Method::kBfs ? AnswerBy(search.bfs, fan) : AnswerBy(search.dijkstra, fan);
  }
  template <typename Search>
  absl::StatusOr<int64_t> AnswerBy(Search& search, const Fan& fan) const;
  absl::Status LookUp(const Fan& fan, const network::Hubs& hubs, network::HubQuery& query) const;
  Route RouteAlong(std::span<const NodeId> way) const;

  const std::unique_ptr<const NodeNames> names;
  const int64_t node_count;
  const bool weighted;
  const network::Graph graph;
  Cache cache;
  mutable HubFund fund;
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

// The weights are summed from the start however the way was found, so they always round the same.
Route RoadGraph::Data::RouteAlong(std::span<const NodeId> way) const {
  Route route = {Outcome::kReachable, 0};
  route.nodes.reserve(way.size());
  for (const NodeId node : way) route.nodes.push_back(names->NameOf(node));
  for (size_t i = 1; i < way.size(); ++i) route.length += graph.Weight(way[i - 1], way[i]);
  return route;
}

template <typename Search>
absl::StatusOr<int64_t> RoadGraph::Data::AnswerBy(Search& search, const Fan& fan) const {
  const auto reverse = [&] { return graph.Reversed(); };
  GR_ASSIGN(const network::Graph* const searched,
            fan.backwards ? cache.Get<network::Graph>(reverse) : &graph);
  const NodeId root = fan.backwards ? fan.trips[0].goal : fan.trips[0].start;
  std::vector<NodeId> targets;
  targets.reserve(fan.trips.size());
  for (const Trip& trip : fan.trips) targets.push_back(fan.backwards ? trip.start : trip.goal);
  GR_ASSIGN(const int64_t settled, SettleAll(*searched, root, targets, search));

  std::vector<NodeId> way;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (!search.IsSettled(targets[i])) continue;
    GR_TRY(Checkpoint("routes", static_cast<int64_t>(i), std::ssize(targets)));
    search.WayTo(targets[i], way);
    if (fan.backwards) std::ranges::reverse(way);
    *fan.trips[i].route = RouteAlong(way);
  }
  return settled;
}

absl::Status RoadGraph::Data::LookUp(const Fan& fan, const network::Hubs& hubs,
                                     network::HubQuery& query) const {
  Pacer pacer("routes", 1 << 16);
  std::vector<NodeId> way;
  for (const Trip& trip : fan.trips) {
    if (!query.Find(hubs, {{{trip.start}}}, {{{trip.goal}}}).found()) continue;
    GR_TRY(query.Way(hubs, way));
    *trip.route = RouteAlong(way);
    GR_TRY(pacer.Add(std::ssize(way)));
  }
  return absl::OkStatus();
}

struct RoadGraph::Builder::Draft {
  bool directed = false;
  std::unique_ptr<NodeNames> names = std::make_unique<NodeNames>();
  std::vector<network::Arc> roads;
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
  const int64_t arcs = std::ssize(draft_->roads) * (draft_->directed ? 1 : 2);
  if (std::max<int64_t>(arcs, draft_->names->id_count()) >= kMaxGraphSize) {
    return OverLimit("the graph is past the limit of ", kMaxGraphSize, " nodes or arcs");
  }
  const NodeId tail = draft_->names->Add(from);
  const NodeId head = draft_->names->Add(to);
  draft_->roads.push_back({tail, head, weight});
  return absl::OkStatus();
}

void RoadGraph::Builder::AddNumberedNodes(int64_t count) { draft_->names->AddNumbered(count); }

RoadGraph RoadGraph::Builder::Build() && {
  const auto direction =
      draft_->directed ? network::Direction::kOneWay : network::Direction::kTwoWay;
  return RoadGraph(
      std::make_shared<const Data>(std::move(draft_->names), std::move(draft_->roads), direction));
}

int64_t RoadGraph::node_count() const { return data_->node_count; }

int64_t RoadGraph::arc_count() const { return static_cast<int64_t>(data_->graph.arc_count()); }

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
  const bool may_use_hubs = method == Method::kAuto;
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
  // Returns how many nodes the searches settled.
  const auto answer = [&](std::span<const Fan> some) -> absl::StatusOr<int64_t> {
    const auto hubs = may_use_hubs ? data_->fund.hubs() : nullptr;
    std::atomic<int64_t> settled = 0;
    GR_TRY(ParallelFor("routes", some.size(), 1, threads, [&](Slice slice) -> absl::Status {
      RouteSearch& search = searches[slice.worker];
      if (hubs != nullptr) return data_->LookUp(some[slice.begin], *hubs, search.hubs);
      GR_ASSIGN(const int64_t nodes, data_->Answer(some[slice.begin], method, search));
      settled += nodes;
      return absl::OkStatus();
    }));
    data_->fund.Add(settled);
    return settled.load();
  };

  // The first few searches tell what the rest would cost.
  constexpr size_t kTrials = 32;
  const size_t trials = std::min(kTrials, fans.size());
  GR_ASSIGN(const int64_t settled, answer(std::span(fans).first(trials)));
  if (may_use_hubs && trials > 0) {
    const double each = static_cast<double>(settled) / static_cast<double>(trials);
    GR_TRY(data_->fund.Consider(data_->graph, each * static_cast<double>(fans.size() - trials)));
  }
  GR_TRY(answer(std::span(fans).subspan(trials)).status());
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
    GR_TRY(graph_.data_->Answer({.trips = {*trip}}, method, *search_).status());
  }
  return route;
}

}  // namespace gridreach

// The only engine file that includes Boost.Graph, which is slow to compile.

#include "gridreach/roads.h"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/detail/d_ary_heap.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/pending/queue.hpp>
#include <functional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/numbers.h"
#include "base/parallel.h"
#include "base/status.h"
#include "gridreach/limits.h"

namespace gridreach {
namespace {

using NodeId = uint32_t;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Arc {
  double weight;
};
using Arcs = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                boost::no_property, NodeId, uint32_t>;

template <typename T>
using ByNode = boost::iterator_property_map<T*, boost::typed_identity_property_map<NodeId>>;

// The nodes that a road meets, and the numbered ones that none does.
struct Nodes {
  absl::flat_hash_map<std::string, NodeId> ids;
  std::vector<std::string> names;
  int64_t numbered = 0;

  NodeId Add(const std::string& name) {
    const auto [at, is_new] = ids.try_emplace(name, static_cast<NodeId>(names.size()));
    if (is_new) names.push_back(name);
    return at->second;
  }

  bool Has(const std::string& name) const {
    int64_t number = 0;
    return ids.contains(name) || (absl::SimpleAtoi(name, &number) && number >= 1 &&
                                  number <= numbered && absl::StrCat(number) == name);
  }
};

// Boost's searches run until their queue is empty. This one is empty once the goal is next.
template <typename Queue>
struct UntilGoal : Queue {
  template <typename... Arguments>
  explicit UntilGoal(NodeId goal, Arguments... arguments) : Queue(arguments...), goal(goal) {}
  bool empty() const { return Queue::empty() || Queue::top() == goal; }

  NodeId goal;
};

// Boost calls this a writable property map: it keeps each node's colour in a byte.
struct Colours {
  using key_type = NodeId;
  using value_type = boost::default_color_type;
  using reference = value_type;
  using category = boost::read_write_property_map_tag;

  friend value_type get(const Colours& map, NodeId node) {
    return static_cast<value_type>((*map.colours)[node]);
  }
  friend void put(const Colours& map, NodeId node, value_type colour) {
    if (colour == boost::gray_color) map.discovered->push_back(node);
    (*map.colours)[node] = colour;
  }

  std::vector<uint8_t>* colours;
  std::vector<NodeId>* discovered;
};

}  // namespace

struct RoadGraph::Data {
  Nodes nodes;
  Arcs arcs;
  bool weighted;
};

struct RoadGraph::Builder::Draft {
  bool directed = false;
  Nodes nodes;
  std::vector<std::pair<NodeId, NodeId>> ends;
  std::vector<Arc> arcs;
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
  if (!(weight <= 1e100)) return Invalid("the weight ", weight, " is not a number up to 1e100");
  if (std::max(std::ssize(draft_->arcs), std::ssize(draft_->nodes.names)) >= kMaxGraphSize) {
    return OverLimit("the graph is past the limit of ", kMaxGraphSize, " nodes or arcs");
  }
  const NodeId tail = draft_->nodes.Add(from);
  const NodeId head = draft_->nodes.Add(to);
  draft_->ends.emplace_back(tail, head);
  if (!draft_->directed) draft_->ends.emplace_back(head, tail);
  draft_->arcs.resize(draft_->ends.size(), {weight});
  return absl::OkStatus();
}

void RoadGraph::Builder::AddNumberedNodes(int64_t count) { draft_->nodes.numbered = count; }

RoadGraph RoadGraph::Builder::Build() && {
  Arcs arcs(boost::edges_are_unsorted_multi_pass, draft_->ends.begin(), draft_->ends.end(),
            draft_->arcs.begin(), static_cast<NodeId>(draft_->nodes.names.size()));
  const bool weighted = std::ranges::any_of(draft_->arcs, [](Arc arc) { return arc.weight != 1; });
  return RoadGraph(
      std::make_shared<const Data>(Data{std::move(draft_->nodes), std::move(arcs), weighted}));
}

int64_t RoadGraph::node_count() const {
  return std::max<int64_t>(std::ssize(data_->nodes.names), data_->nodes.numbered);
}

int64_t RoadGraph::arc_count() const { return boost::num_edges(data_->arcs); }

absl::StatusOr<Method> RoadGraph::ChooseMethod(Method asked) const {
  if (asked == Method::kAuto) return data_->weighted ? Method::kDijkstra : Method::kBfs;
  if (asked == Method::kSparse) return Invalid("the sparse method is for grids, not graphs");
  if (asked == Method::kBfs && data_->weighted) {
    return Invalid("the bfs method would ignore this graph's weights; use --method dijkstra");
  }
  return asked;
}

absl::StatusOr<std::vector<Route>> RoadGraph::FindRoutes(std::span<const RouteQuery> queries,
                                                         Method method, int threads) const {
  std::vector<Router> routers(ThreadCount(threads), Router(*this, method));
  std::vector<Route> routes(queries.size());
  GR_TRY(ParallelFor("routes", queries.size(), 1, threads, [&](Slice slice) -> absl::Status {
    const RouteQuery& query = queries[slice.begin];
    GR_ASSIGN(routes[slice.begin], routers[slice.worker].Find(query.from, query.to));
    return absl::OkStatus();
  }));
  return routes;
}

Router::Router(RoadGraph graph, Method method) : graph_(std::move(graph)), method_(method) {}

void Router::Search(NodeId start, NodeId goal, Method method) {
  const Arcs& arcs = graph_.data_->arcs;
  const size_t count = graph_.data_->nodes.names.size();
  distances_.resize(count, kInfinity);
  parents_.resize(count);
  heap_places_.resize(count);
  colours_.resize(count, boost::white_color);
  for (const NodeId node : discovered_) {
    distances_[node] = kInfinity;
    colours_[node] = boost::white_color;
  }
  discovered_.clear();
  distances_[start] = 0;
  const Colours colours = {&colours_, &discovered_};
  const ByNode<double> distances(distances_.data());
  const ByNode<NodeId> parents(parents_.data());

  if (method == Method::kBfs) {
    UntilGoal<boost::queue<NodeId>> queue(goal);
    const auto record = std::pair(boost::record_distances(distances, boost::on_tree_edge()),
                                  boost::record_predecessors(parents, boost::on_tree_edge()));
    boost::breadth_first_visit(arcs, start, queue, boost::make_bfs_visitor(record), colours);
    return;
  }
  // What dijkstra_shortest_paths does, but without an exception to stop it or O(nodes) to start it.
  using Heap = boost::d_ary_heap_indirect<NodeId, 4, ByNode<uint32_t>, ByNode<double>, std::less<>>;
  UntilGoal<Heap> heap(goal, distances, ByNode<uint32_t>(heap_places_.data()));
  const auto weights = boost::get(&Arc::weight, arcs);
  boost::detail::dijkstra_bfs_visitor relax(boost::dijkstra_visitor<>(), heap, weights, parents,
                                            distances, std::plus<>(), std::less<>(), 0.0);
  boost::breadth_first_visit(arcs, start, heap, relax, colours);
}

absl::StatusOr<Route> Router::Find(const std::string& from, const std::string& to) {
  GR_ASSIGN(const Method method, graph_.ChooseMethod(method_));
  const Nodes& nodes = graph_.data_->nodes;
  if (!nodes.Has(from)) return Route{.outcome = Outcome::kStartOutside};
  if (!nodes.Has(to)) return Route{.outcome = Outcome::kGoalOutside};
  if (from == to) return Route{Outcome::kReachable, 0, {from}};
  const auto start = nodes.ids.find(from);
  const auto goal = nodes.ids.find(to);
  if (start == nodes.ids.end() || goal == nodes.ids.end()) return Route{};

  Search(start->second, goal->second, method);
  if (distances_[goal->second] == kInfinity) return Route{};
  Route route = {Outcome::kReachable, distances_[goal->second], {to}};
  for (NodeId node = goal->second; node != start->second;) {
    node = parents_[node];
    route.nodes.push_back(nodes.names[node]);
  }
  std::ranges::reverse(route.nodes);
  return route;
}

}  // namespace gridreach

// Dijkstra's algorithm is Boost's breadth-first visit with a priority queue. Boost's own Dijkstra
// takes O(nodes) to start, and only an exception stops it.

#include "roads/route_search.h"

#include <boost/graph/breadth_first_search.hpp>
#include <queue>

#include "base/cpu.h"
#include "base/min_heap.h"
#include "base/progress.h"

namespace gridreach {
namespace {

struct Waiting {
  double key;  // Its distance.
  NodeId node;
};
using NearestFirst = MinHeap<Waiting>;
struct OldestFirst : std::queue<Waiting> {
  const Waiting& top() const { return front(); }
};

}  // namespace

// What Boost calls a property map: it keeps each node's colour in a byte.
struct RouteSearch::Colours {
  using key_type = NodeId;
  using value_type = boost::default_color_type;
  using reference = value_type;
  using category = boost::read_write_property_map_tag;
  static_assert(boost::white_color == kUnseen);

  value_type Get(NodeId node) const { return static_cast<value_type>(search->colours_[node]); }
  void Put(NodeId node, value_type colour) const {
    if (colour == boost::gray_color) search->seen_.push_back(node);
    search->colours_[node] = colour;
  }
  friend value_type get(const Colours& map, NodeId node) { return map.Get(node); }
  friend void put(const Colours& map, NodeId node, value_type colour) { map.Put(node, colour); }

  RouteSearch* search;
};

// The queue that Boost's visit runs dry. It seems empty once the targets are settled, or on Ctrl-C.
template <typename Queue>
class RouteSearch::Frontier {
 public:
  Frontier(RouteSearch& search, const Arcs& arcs, std::span<const NodeId> targets)
      : search_(search), arcs_(arcs), targets_(targets) {}

  absl::Status Run(NodeId root) {
    search_.nodes_[root].distance = 0;
    boost::breadth_first_visit(arcs_, root, *this, Relax{{}, this}, Colours{&search_});
    return status_;
  }

  void push(NodeId node) {
    queue_.push({search_.nodes_[node].distance, node});
    // Fetches what its turn will need. Only for a few arcs, as a hub may be pushed very often.
    constexpr int kMostFetched = 4;
    auto [arc, end] = out_edges(node, arcs_);
    for (int i = 0; i < kMostFetched && arc != end; ++i, ++arc) {
      Prefetch(&arcs_[*arc]);
      Prefetch(&search_.nodes_[target(*arc, arcs_)]);
      Prefetch(&search_.colours_[target(*arc, arcs_)]);
    }
  }
  NodeId top() const { return queue_.top().node; }
  void pop() {
    constexpr int64_t kCheckpointNodes = 1 << 14;
    queue_.pop();
    if (++settled_ % kCheckpointNodes == 0) status_ = Checkpoint("route", settled_);
  }
  bool empty() {
    // A node that was improved is in the queue more than once.
    while (!queue_.empty() && IsSettled(top())) queue_.pop();
    if (queue_.empty() || !status_.ok()) return true;
    while (!targets_.empty() && (targets_[0] == top() || IsSettled(targets_[0]))) {
      targets_ = targets_.subspan(1);
    }
    return targets_.empty();
  }

 private:
  struct Relax : boost::default_bfs_visitor {
    void tree_edge(Arcs::edge_descriptor arc, const Arcs& arcs) const {
      nodes()[target(arc, arcs)] = {nodes()[source(arc, arcs)].distance + arcs[arc].weight, arc};
    }
    void gray_target(Arcs::edge_descriptor arc, const Arcs& arcs) const {
      const NodeId head = target(arc, arcs);
      if (nodes()[source(arc, arcs)].distance + arcs[arc].weight >= nodes()[head].distance) return;
      tree_edge(arc, arcs);
      frontier->push(head);
    }
    std::vector<Node>& nodes() const { return frontier->search_.nodes_; }

    Frontier* frontier;
  };

  bool IsSettled(NodeId node) const { return search_.colours_[node] == boost::black_color; }

  RouteSearch& search_;
  const Arcs& arcs_;
  std::span<const NodeId> targets_;  // From the first that is not settled.
  Queue queue_;
  int64_t settled_ = 0;
  absl::Status status_;
};

absl::Status RouteSearch::Run(const Arcs& arcs, NodeId root, std::span<const NodeId> targets,
                              Method method) {
  nodes_.resize(num_vertices(arcs));
  colours_.resize(num_vertices(arcs), kUnseen);
  for (const NodeId node : seen_) colours_[node] = kUnseen;
  seen_.clear();
  return method == Method::kBfs ? Frontier<OldestFirst>(*this, arcs, targets).Run(root)
                                : Frontier<NearestFirst>(*this, arcs, targets).Run(root);
}

}  // namespace gridreach

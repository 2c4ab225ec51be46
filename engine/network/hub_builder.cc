// Makes hubs by pruned landmark labelling (Akiba, Iwata and Yoshida).
//
// The nodes take turns to be a hub. Each floods the graph and joins the label of every node that it
// reaches, but stops wherever earlier hubs already give the distance. So the order decides how long
// the labels are. The next hub is the node on most of a sample of the ways that no hub covers yet.

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "network/hubs.h"
#include "network/search.h"
#include "network/way_sample.h"

namespace gridreach::network {
namespace {

constexpr size_t kSampledWaysPerNode = 16;

struct HubEntry {
  uint32_t rank;
  NodeId next;  // The neighbour towards the hub, which has it too; or kNoNode at the hub itself.
  double length;
};
using DraftLabels = std::vector<std::vector<HubEntry>>;  // By node, and then in order of rank.

HubLabels Packed(const DraftLabels& draft) {
  std::vector<uint32_t> starts = {0};
  for (const auto& label : draft) starts.push_back(starts.back() + label.size());
  Buffer<uint32_t> ranks(starts.back());
  Buffer<double> lengths(starts.back());
  Buffer<HubLabels::Step> steps(starts.back(), {kNoNode, kNoNode});
  size_t entry = 0;
  for (const auto& label : draft) {
    for (const auto [rank, next, length] : label) {
      ranks[entry] = rank;
      lengths[entry] = length;
      if (next != kNoNode) {
        const auto same = std::ranges::lower_bound(draft[next], rank, {}, &HubEntry::rank);
        steps[entry] = {next, starts[next] + static_cast<uint32_t>(same - draft[next].begin())};
      }
      ++entry;
    }
  }
  return {Array(std::move(starts)), Array(std::move(ranks)), Array(std::move(lengths)),
          Array(std::move(steps))};
}

class HubBuilder {
 public:
  HubBuilder(const Graph& graph, const HubOptions& options)
      : graph_(graph),
        reversed_(graph.Reversed()),
        options_(options),
        work_per_node_(Hubs::WorkPerNode(graph)),
        out_(graph.node_count()),
        one_way_in_(graph.is_two_way() ? 0 : graph.node_count()),
        in_(graph.is_two_way() ? out_ : one_way_in_),
        via_root_(graph.node_count(), kNoWay),
        is_hub_(graph.node_count()),
        roots_(graph.node_count()),
        way_places_(graph.node_count()) {
    // Multiples of the golden ratio spread evenly, whatever the order of the nodes means.
    std::iota(roots_.begin(), roots_.end(), 0);
    std::ranges::sort(roots_, {}, [](NodeId node) { return node * 0x9e37'79b9U; });
  }

  absl::StatusOr<std::optional<Hubs>> Build() && {
    while (!roots_.empty()) {
      GR_ASSIGN(WaySample sample, SampleWays());
      // Once most of its ways have gone, a sample says little about the rest.
      const size_t stale = sample.ways_left() / 4;
      while (sample.ways_left() > stale) {
        if (!WillFit()) return std::nullopt;
        GR_TRY(AddHub(sample.TakeBusiest()));
      }
      std::erase_if(roots_, [&](NodeId node) { return is_hub_[node]; });
    }
    if (!Fits(spent_)) return std::nullopt;
    const HubLabels out = Packed(out_);
    return Hubs{out, graph_.is_two_way() ? out : Packed(in_)};
  }

 private:
  struct Cost {
    double work = 0;
    double bytes = 0;
  };

  // Floods `graph` from `root`, and calls visit(node, length) for the nodes whose distance no hub
  // gives yet. `near` has the labels of the root's end of those ways, and `far` of the other.
  template <typename Visit>
  absl::Status FloodUncovered(const Graph& graph, NodeId root, const DraftLabels& near,
                              const DraftLabels& far, const Visit& visit) {
    constexpr int64_t kEntriesPerWork = 8;
    for (const HubEntry& hub : near[root]) via_root_[hub.rank] = hub.length;
    int64_t work = 0;
    GR_TRY(search_.Explore(graph, {{{root}}}, [&](NodeId node, double length) {
      const double enough = length + length * options_.tolerance;
      const auto covers = [&](const HubEntry& hub) {
        return via_root_[hub.rank] + hub.length <= enough;
      };
      work += 1 + std::ssize(far[node]) / kEntriesPerWork;
      // The latest hubs are the nearest, and so the likeliest.
      if (node != root && std::any_of(far[node].rbegin(), far[node].rend(), covers)) {
        return Turn::kSkip;
      }
      work += work_per_node_;
      visit(node, length);
      return Turn::kExpand;
    }));
    for (const HubEntry& hub : near[root]) via_root_[hub.rank] = kNoWay;
    spent_.work += static_cast<double>(work);
    return pacer_.Add(work);
  }

  absl::Status AddHub(NodeId hub) {
    const auto join = [&](const Graph& graph, const DraftLabels& near, DraftLabels& far) {
      return FloodUncovered(graph, hub, near, far, [&](NodeId node, double length) {
        far[node].push_back({hub_count_, search_.ParentOf(node), length});
        spent_.bytes += HubLabels::kBytesPerEntry;
      });
    };
    GR_TRY(join(graph_, out_, in_));
    if (!graph_.is_two_way()) GR_TRY(join(reversed_, in_, out_));
    is_hub_[hub] = true;
    ++hub_count_;
    return absl::OkStatus();
  }

  // The uncovered ways from the next few roots.
  absl::StatusOr<WaySample> SampleWays() {
    std::vector<WaySample::Way> ways;
    auto root = roots_.begin();
    for (; root != roots_.end() && ways.size() < kSampledWaysPerNode * graph_.node_count();
         ++root) {
      GR_TRY(FloodUncovered(graph_, *root, out_, in_, [&](NodeId node, double /*length*/) {
        way_places_[node] = static_cast<uint32_t>(ways.size());
        ways.push_back({node, node == *root ? kNoNode : way_places_[search_.ParentOf(node)]});
      }));
    }
    std::rotate(roots_.begin(), root, roots_.end());
    return WaySample(graph_.node_count(), ways);
  }

  bool Fits(const Cost& cost) const {
    constexpr double kMostBytes = 1.0 * UINT32_MAX * HubLabels::kBytesPerEntry;
    return cost.work <= static_cast<double>(options_.max_work) &&
           cost.bytes <= std::min(static_cast<double>(options_.max_bytes), kMostBytes);
  }

  // Each doubling of the number of hubs costs more than the last, up to a peak, and then less. So
  // the latest doubling gives a low guess at those that remain.
  bool WillFit() {
    constexpr uint32_t kFewestToGuessFrom = 16;
    if (hub_count_ == 0 || !std::has_single_bit(hub_count_)) return Fits(spent_);
    const double coming = std::log2(static_cast<double>(graph_.node_count()) / hub_count_) / 3;
    const Cost guess = {spent_.work + coming * (spent_.work - at_last_doubling_.work),
                        spent_.bytes + coming * (spent_.bytes - at_last_doubling_.bytes)};
    at_last_doubling_ = spent_;
    return Fits(hub_count_ < kFewestToGuessFrom ? spent_ : guess);
  }

  const Graph& graph_;
  const Graph reversed_;
  const HubOptions options_;
  const int64_t work_per_node_;

  DraftLabels out_;
  DraftLabels one_way_in_;
  DraftLabels& in_;
  uint32_t hub_count_ = 0;
  Cost spent_;
  Cost at_last_doubling_;

  Search search_{"hubs"};
  Pacer pacer_{"hubs", 1 << 20};
  std::vector<double> via_root_;  // By rank: the root's label. Between floods, all are kNoWay.
  std::vector<bool> is_hub_;
  std::vector<NodeId> roots_;         // The nodes that are not hubs yet, in the order of sampling.
  std::vector<uint32_t> way_places_;  // By node: its way in the tree that is being sampled.
};

}  // namespace

int64_t Hubs::WorkPerNode(const Graph& graph) {
  constexpr int64_t kWorkOfQueue = 16;
  return kWorkOfQueue + static_cast<int64_t>(graph.arc_count() / (graph.node_count() + 1));
}

double Hubs::LikelyWork(const Graph& graph) {
  constexpr double kSettledPerEntry = 6;  // With the samples, and the nodes that are pruned.
  const auto nodes = static_cast<double>(graph.node_count());
  return kSettledPerEntry * nodes * std::sqrt(nodes) * static_cast<double>(WorkPerNode(graph));
}

double Hubs::LikelyBytes(const Graph& graph) {
  constexpr double kBytesPerRoot = 5;  // Labels are seldom under a quarter of the square root.
  const auto nodes = static_cast<double>(graph.node_count());
  return kBytesPerRoot * nodes * std::sqrt(nodes);
}

absl::StatusOr<std::optional<Hubs>> Hubs::Build(const Graph& graph, const HubOptions& options) {
  // The first sample alone would take about this much.
  const auto ways = static_cast<int64_t>(uint64_t{kSampledWaysPerNode} * graph.node_count());
  if (ways * WorkPerNode(graph) > options.max_work ||
      ways * int64_t{HubLabels::kBytesPerEntry} > options.max_bytes || ways > INT32_MAX) {
    return std::nullopt;
  }
  return HubBuilder(graph, options).Build();
}

}  // namespace gridreach::network

#include "network/landmarks.h"

#include <cmath>
#include <vector>

#include "base/buffer.h"
#include "base/parallel.h"
#include "network/search.h"

namespace gridreach::network {
namespace {

// Floods each part of the graph once. Returns the node that the largest flood reached last.
absl::StatusOr<NodeId> EdgeOfLargestPart(const Graph& graph, Search& search) {
  std::vector<bool> is_flooded(graph.node_count());
  std::pair<size_t, NodeId> largest;  // Its size, and its last node.
  for (NodeId root = 0; root < graph.node_count(); ++root) {
    if (is_flooded[root]) continue;
    std::pair<size_t, NodeId> part;
    GR_TRY(search.Explore(graph, {{{root}}}, [&](NodeId node, double /*cost*/) {
      if (is_flooded[node]) return Turn::kSkip;
      is_flooded[node] = true;
      part = {part.first + 1, node};
      return Turn::kExpand;
    }));
    largest = std::max(largest, part);
  }
  return largest.second;
}

using Rows = std::span<const Landmarks::Row>;

// The node with the most remoteness(node), of those that the landmarks reach.
template <typename Remoteness>
NodeId MostRemote(size_t node_count, const Remoteness& remoteness) {
  std::pair<double, NodeId> furthest;
  for (NodeId node = 0; node < node_count; ++node) {
    const double length = remoteness(node);
    if (length != kNoWay) furthest = std::max(furthest, {length, node});
  }
  return furthest.second;
}

// The node that is furthest from the first `count` landmarks. Once those are enough to tell what is
// near that node, also the furthest of the rest, so that two threads can flood.
std::vector<NodeId> NextLandmarks(Rows from, size_t count) {
  constexpr size_t kFewestToTellBy = 4;
  std::vector<float> nearest(from.size());
  for (size_t node = 0; node < from.size(); ++node)
    nearest[node] = std::ranges::min(std::span(from[node]).first(count));
  const NodeId first = MostRemote(from.size(), [&](NodeId node) { return nearest[node]; });
  if (count < kFewestToTellBy) return {first};
  const auto remoteness = [&](NodeId node) {
    float apart = 0;
    for (size_t i = 0; i < count; ++i)
      apart = std::max(apart, std::abs(from[node][i] - from[first][i]));
    return std::isinf(nearest[node]) ? nearest[node] : std::min(nearest[node], apart);
  };
  return {first, MostRemote(from.size(), remoteness)};
}

// Floods from each of `roots`, and writes the lengths to the columns from `first` on.
absl::Status FillColumns(const Graph& graph, std::span<const NodeId> roots, size_t first,
                         std::span<Search> searches, int threads, std::span<Landmarks::Row> rows) {
  GR_TRY(ParallelFor("landmarks", roots.size(), 1, threads, [&](Slice slice) {
    return searches[slice.begin].Explore(graph, {{{roots[slice.begin]}}},
                                         [](NodeId, double) { return Turn::kExpand; });
  }));
  for (NodeId node = 0; node < rows.size(); ++node) {
    for (size_t i = 0; i < roots.size(); ++i)
      rows[node][first + i] =
          static_cast<float>(searches[i].IsSettled(node) ? searches[i].CostOf(node) : kNoWay);
  }
  return absl::OkStatus();
}

// Among specks, ways are 0.5% longer than straight lines, and landmarks double the time of a batch.
// Among blocks they are 1.1% longer, and landmarks halve it.
bool CouldBeat(Landmarks::Rival rival, NodeId first, Rows rows) {
  constexpr double kLeastDetour = 1.0075;
  double by_graph = 0;
  double by_rival = 0;
  for (NodeId node = 0; node < rows.size(); ++node) {
    if (std::isinf(rows[node][0])) continue;
    by_graph += rows[node][0];
    by_rival += rival(first, node);
  }
  return by_graph >= kLeastDetour * by_rival;
}

}  // namespace

absl::StatusOr<std::optional<Landmarks>> Landmarks::Build(const Graph& graph, Rival rival,
                                                          int threads) {
  std::array<Search, 2> searches = {Search("landmarks"), Search("landmarks")};
  Buffer<Row> rows(graph.node_count());
  GR_ASSIGN(const NodeId edge, EdgeOfLargestPart(graph, searches[0]));
  for (size_t count = 0; count < kCount && !rows.empty();) {
    const std::vector<NodeId> roots = count == 0 ? std::vector{edge} : NextLandmarks(rows, count);
    GR_TRY(FillColumns(graph, roots, count, searches, threads, rows));
    if (count == 0 && !CouldBeat(rival, edge, rows)) return std::nullopt;
    count += roots.size();
  }
  return Landmarks(Array(std::move(rows)));
}

std::optional<Landmarks> Landmarks::Load(BlockReader& blocks, size_t node_count) {
  const Array<Row> rows = blocks.Next<Row>();
  if (!blocks.ok() || rows.size() != node_count) return std::nullopt;
  return Landmarks(rows);
}

Landmarks::Estimate Landmarks::Toward(std::span<const Terminal> targets) const {
  Estimate estimate = {rows_.data()};
  estimate.least_to_goal.fill(INFINITY);
  estimate.most_to_goal.fill(-INFINITY);
  for (const auto& [node, cost] : targets) {
    for (size_t i = 0; i < kCount; ++i) {
      const double length = rows_[node][i];
      float& least = estimate.least_to_goal[i];
      float& most = estimate.most_to_goal[i];
      least = std::min(least, static_cast<float>((length + cost) * (1 - kSlack)));
      most = std::max(most, static_cast<float>(length * (1 + kSlack) - cost));
    }
  }
  return estimate;
}

}  // namespace gridreach::network

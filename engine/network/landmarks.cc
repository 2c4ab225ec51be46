#include "network/landmarks.h"

#include <vector>

#include "base/buffer.h"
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

// The node of that part which is furthest from the nearest of the first `count` landmarks.
NodeId MostRemote(std::span<const Landmarks::Row> from, std::span<const Landmarks::Row> to,
                  size_t count) {
  std::pair<double, NodeId> furthest;
  for (NodeId node = 0; node < from.size(); ++node) {
    double nearest = kNoWay;
    for (size_t i = 0; i < count; ++i) nearest = std::min({nearest, from[node][i], to[node][i]});
    if (nearest != kNoWay) furthest = std::max(furthest, {nearest, node});
  }
  return furthest.second;
}

}  // namespace

absl::StatusOr<Landmarks> Landmarks::Build(const Graph& graph) {
  Search search("landmarks");
  const Graph reversed = graph.Reversed();
  Row cut_off;
  cut_off.fill(kNoWay);
  Buffer<Row> from(graph.node_count(), cut_off);
  Buffer<Row> to(graph.is_two_way() ? 0 : graph.node_count(), cut_off);
  GR_ASSIGN(NodeId landmark, EdgeOfLargestPart(graph, search));
  for (size_t i = 0; i < kCount && !from.empty(); ++i) {
    const auto flood = [&](const Graph& arcs, std::span<Row> rows) {
      return search.Explore(arcs, {{{landmark}}}, [&](NodeId node, double cost) {
        rows[node][i] = cost;
        return Turn::kExpand;
      });
    };
    GR_TRY(flood(graph, from));
    if (!to.empty()) GR_TRY(flood(reversed, to));
    landmark = MostRemote(from, to.empty() ? from : to, i + 1);
  }
  Landmarks landmarks;
  landmarks.from_landmarks_ = Array(std::move(from));
  landmarks.to_landmarks_ = to.empty() ? landmarks.from_landmarks_ : Array(std::move(to));
  return landmarks;
}

Landmarks::Estimate Landmarks::Toward(std::span<const Terminal> targets) const {
  Estimate estimate = {from_landmarks_.data(), to_landmarks_.data()};
  estimate.landmark_to_goal.fill(kNoWay);
  estimate.goal_to_landmark.fill(-kNoWay);
  for (const auto& [node, cost] : targets) {
    for (size_t i = 0; i < kCount; ++i) {
      double& inward = estimate.landmark_to_goal[i];
      double& outward = estimate.goal_to_landmark[i];
      inward = std::min(inward, from_landmarks_[node][i] + cost);
      outward = std::max(outward, to_landmarks_[node][i] - cost);
    }
  }
  return estimate;
}

}  // namespace gridreach::network

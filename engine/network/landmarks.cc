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
std::vector<NodeId> NextLandmarks(Rows from, Rows to, size_t count) {
  constexpr size_t kFewestToTellBy = 4;
  std::vector<double> nearest(from.size(), kNoWay);
  for (size_t node = 0; node < from.size(); ++node) {
    for (size_t i = 0; i < count; ++i)
      nearest[node] = std::min({nearest[node], from[node][i], to[node][i]});
  }
  const NodeId first = MostRemote(from.size(), [&](NodeId node) { return nearest[node]; });
  if (count < kFewestToTellBy) return {first};
  const auto remoteness = [&](NodeId node) {
    double apart = 0;
    for (size_t i = 0; i < count; ++i)
      apart = std::max(apart, std::abs(from[node][i] - from[first][i]));
    return nearest[node] == kNoWay ? kNoWay : std::min(nearest[node], apart);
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
      rows[node][first + i] = searches[i].IsSettled(node) ? searches[i].CostOf(node) : kNoWay;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Landmarks> Landmarks::Build(const Graph& graph, int threads) {
  std::array<Search, 2> searches = {Search("landmarks"), Search("landmarks")};
  const Graph reversed = graph.Reversed();
  Buffer<Row> from(graph.node_count());
  Buffer<Row> to(graph.is_two_way() ? 0 : graph.node_count());
  GR_ASSIGN(const NodeId edge, EdgeOfLargestPart(graph, searches[0]));
  for (size_t count = 0; count < kCount && !from.empty();) {
    const std::vector<NodeId> roots =
        count == 0 ? std::vector{edge} : NextLandmarks(from, to.empty() ? from : to, count);
    GR_TRY(FillColumns(graph, roots, count, searches, threads, from));
    if (!to.empty()) GR_TRY(FillColumns(reversed, roots, count, searches, threads, to));
    count += roots.size();
  }
  Landmarks landmarks;
  landmarks.from_landmarks_ = Array(std::move(from));
  landmarks.to_landmarks_ = to.empty() ? landmarks.from_landmarks_ : Array(std::move(to));
  return landmarks;
}

// The second block is empty if it is the same as the first.
void Landmarks::Save(BlockWriter& blocks) const {
  blocks.Add(from_landmarks_);
  blocks.Add(to_landmarks_.data() == from_landmarks_.data() ? Array<Row>() : to_landmarks_);
}

std::optional<Landmarks> Landmarks::Load(BlockReader& blocks, size_t node_count) {
  Landmarks landmarks;
  landmarks.from_landmarks_ = blocks.Next<Row>();
  landmarks.to_landmarks_ = blocks.Next<Row>();
  if (landmarks.to_landmarks_.empty()) landmarks.to_landmarks_ = landmarks.from_landmarks_;
  const bool sizes_agree = landmarks.from_landmarks_.size() == node_count &&
                           landmarks.to_landmarks_.size() == node_count;
  return blocks.ok() && sizes_agree ? std::optional(landmarks) : std::nullopt;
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

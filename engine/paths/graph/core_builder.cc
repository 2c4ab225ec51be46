// From rooms and doors to a Core.

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/buffer.h"
#include "base/cpu.h"
#include "base/progress.h"
#include "base/sort.h"
#include "base/status.h"
#include "map/obstacles.h"
#include "paths/graph/core.h"
#include "reach/depth_first.h"

namespace gridreach {
namespace {

class CoreBuilder {
 public:
  CoreBuilder(const Rect& bounds, const RoomGraph& graph, Diagonal rule)
      : graph_(graph), core_{.bounds = bounds, .rule = rule} {}

  absl::StatusOr<Core> Build(std::span<const uint32_t> pinned) {
    // Each row is in one chain, and each link starts at most one, which copies at most two rows.
    if (4 * graph_.rooms.size() + 2 * graph_.doors.size() >= kNoId) {
      return OverLimit("the map has too many rooms for paths");
    }
    LinkRows(pinned);
    GR_TRY(Checkpoint(kStage, 0));
    PeelBays();
    NumberNodes();
    GR_TRY(LayOutEdges());
    GR_TRY(LayOutBays());
    GR_TRY(MakeTubes());
    ListEdgesUp();
    GR_TRY(Checkpoint(kStage, 0));
    GR_TRY(FindPockets());
    return Finish();
  }

 private:
  static constexpr const char* kStage = "path graph";
  static constexpr uint32_t kCheckEvery = 1 << 16;
  static constexpr size_t kEdgesInStep = 64;
  static constexpr uint32_t kPeeled = UINT32_MAX / 2;

  // A row of the graph. The top rows have the numbers of their rooms, and the bottom rows follow.
  //
  // It has no list of its neighbours, only their XOR. That is enough: with one neighbour it is that
  // neighbour, and with two, either gives the other. A neighbour that is peeled is XORed out.
  struct Vertex {
    uint32_t ups = 0;  // How many neighbours are not peeled; or kPeeled if it is itself.
    uint32_t downs = 0;
    uint32_t neighbours_xor = 0;
    uint32_t weight = 1;        // The rows that hang from it, and itself.
    uint32_t heaviest = kNoId;  // Of its children.
    uint32_t id = kNoId;        // Its NodeId, or else its RowId.

    bool is_peeled() const { return ups == kPeeled; }
    bool is_leaf() const { return ups + downs == 1; }
    bool is_node() const { return !is_peeled() && (ups != 1 || downs != 1); }

    // For a leaf, or a row that was peeled.
    uint32_t parent() const { return neighbours_xor; }
    // For a row inside an edge.
    uint32_t NeighbourAcrossFrom(uint32_t other) const { return neighbours_xor ^ other; }
  };

  uint32_t RoomOf(uint32_t vertex) const {
    return vertex < graph_.rooms.size() ? vertex : tall_rooms_[vertex - graph_.rooms.size()];
  }

  Row RowOf(uint32_t vertex) const {
    const Rect& room = graph_.rooms[RoomOf(vertex)];
    return {vertex < graph_.rooms.size() ? room.y1 : room.y2, room.x1, room.x2};
  }

  // Calls visit(upper, lower). The links below any one row come from left to right.
  template <typename Visit>
  void ForEachLink(const Visit& visit) const {
    for (const uint32_t room : tall_rooms_) visit(room, bottoms_[room]);
    for (const Door& door : graph_.doors) visit(bottoms_[door.upper], door.lower);
  }

  void LinkRows(std::span<const uint32_t> pinned) {
    const auto rooms = static_cast<uint32_t>(graph_.rooms.size());
    bottoms_.resize(rooms);
    ReserveBig(tall_rooms_, rooms);
    for (uint32_t room = 0; room < rooms; ++room) {
      const bool tall = graph_.rooms[room].y1 != graph_.rooms[room].y2;
      bottoms_[room] = tall ? rooms + static_cast<uint32_t>(tall_rooms_.size()) : room;
      if (tall) tall_rooms_.push_back(room);
    }
    AssignBig(vertices_, rooms + tall_rooms_.size());
    ForEachLink([&](uint32_t upper, uint32_t lower) {
      ++vertices_[upper].downs;
      vertices_[upper].neighbours_xor ^= lower;
      ++vertices_[lower].ups;
      vertices_[lower].neighbours_xor ^= upper;
    });
    // As if it were a fork.
    for (const uint32_t room : pinned) vertices_[room].ups += 2;
  }

  void PeelBays() {
    ReserveBig(peeled_, vertices_.size());
    for (uint32_t first = 0; first < vertices_.size(); ++first) {
      uint32_t id = first;
      while (vertices_[id].is_leaf()) id = Peel(id);
    }
  }

  // Returns its parent, which may now be a leaf.
  uint32_t Peel(uint32_t id) {
    Vertex& leaf = vertices_[id];
    Vertex& parent = vertices_[leaf.parent()];
    parent.downs -= leaf.ups;
    parent.ups -= leaf.downs;
    parent.neighbours_xor ^= id;
    parent.weight += leaf.weight;
    if (parent.heaviest == kNoId || vertices_[parent.heaviest].weight < leaf.weight)
      parent.heaviest = id;
    leaf.ups = kPeeled;
    peeled_.push_back(id);
    return leaf.parent();
  }

  void NumberNodes() {
    ReserveBig(node_keys_, vertices_.size() - peeled_.size());
    for (uint32_t id = 0; id < vertices_.size(); ++id) {
      if (!vertices_[id].is_node()) continue;
      const Row row = RowOf(id);
      node_keys_.push_back({.low = id, .high = KeyOf({row.x1, row.y})});
    }
    Sort(node_keys_);
    ReserveBig(nodes_, node_keys_.size() + 1);
    ChainId edges = 0;
    for (const WideKey key : node_keys_) {
      Vertex& vertex = vertices_[key.low];
      vertex.id = static_cast<NodeId>(nodes_.size());
      nodes_.push_back({.row = RowOf(static_cast<uint32_t>(key.low)), .first_down = edges});
      edges += vertex.downs;
    }
    nodes_.push_back({.first_down = edges});
    AssignBig(edges_, edges);
  }

  void StartChain(uint32_t from) {
    const Vertex& vertex = vertices_[from];
    const auto first = static_cast<RowId>(rows_.size());
    chains_.push_back(vertex.is_node() ? Chain{.first = first, .node = vertex.id}
                                       : Chain{.first = first, .hook = vertex.id});
    depths_.push_back(core_.bounds.width() +
                      (vertex.is_node() ? 0 : depths_[rows_[vertex.id].chain]));
    AddRow(from, kNoId);
  }

  RowId AddRow(uint32_t vertex, uint32_t before) {
    const auto id = static_cast<RowId>(rows_.size());
    const uint32_t room = RoomOf(vertex);
    const Row row = RowOf(vertex);
    if (before != kNoId) {
      // Following the left wall is one way along the chain.
      depths_.back() +=
          int64_t{std::abs(row.y - rows_.back().row.y)} + std::abs(row.x1 - rows_.back().row.x1);
    }
    if (bottoms_[room] == room || (before != kNoId && RoomOf(before) == room))
      room_rows_[room] = id;
    rows_.push_back({row, static_cast<ChainId>(chains_.size() - 1)});
    return id;
  }

  // Most edges are short, and wait longer for their rows than they take to lay out. So a few are
  // first walked in step, which lets the waits overlap.
  void FetchChains(std::span<const Edge> edges) const {
    constexpr int kMostSteps = 16;
    struct Cursor {
      uint32_t before;
      uint32_t id;
    };
    std::array<Cursor, kEdgesInStep> walks;
    size_t count = 0;
    for (const Edge& edge : edges) {
      walks[count++] = {edge.upper, edge.lower};
      Prefetch(&vertices_[edge.lower]);
    }
    for (int step = 0; step < kMostSteps && count > 0; ++step) {
      for (const auto [before, id] : std::span(walks).first(std::exchange(count, 0))) {
        const uint32_t room = RoomOf(id);
        Prefetch(&graph_.rooms[room]);
        Prefetch(&bottoms_[room]);
        Prefetch(&room_rows_[room]);
        const Vertex& vertex = vertices_[id];
        const uint32_t after = Select(vertex.is_node(), id, vertex.NeighbourAcrossFrom(before));
        Prefetch(&vertices_[after]);
        walks[count] = {id, after};
        count += after != id ? 1 : 0;
      }
    }
  }

  absl::Status LayOutEdges() {
    // Until its chain is laid out, an edge has the vertices of its first link.
    std::vector<ChainId> next(nodes_.size());
    std::ranges::transform(nodes_, next.begin(), &Node::first_down);
    ForEachLink([&](uint32_t upper, uint32_t lower) {
      if (!vertices_[upper].is_node() || vertices_[lower].is_peeled()) return;
      edges_[next[vertices_[upper].id]++] = {.upper = upper, .lower = lower};
    });
    AssignBig(room_rows_, graph_.rooms.size(), kNoId);
    // Only what is used of this takes up memory.
    ReserveBig(rows_, vertices_.size() + 2 * edges_.size() + peeled_.size());
    ReserveBig(chains_, edges_.size() + peeled_.size() + nodes_.size());
    ReserveBig(depths_, chains_.capacity());
    for (Edge& edge : edges_) {
      if (chains_.size() % kCheckEvery == kCheckEvery - 1) GR_TRY(Checkpoint(kStage, 0));
      if (const size_t i = &edge - edges_.data(); i % kEdgesInStep == 0)
        FetchChains(std::span(edges_).subspan(i, std::min(kEdgesInStep, edges_.size() - i)));
      StartChain(edge.upper);
      uint32_t before = edge.upper;
      uint32_t id = edge.lower;
      while (!vertices_[id].is_node()) {
        vertices_[id].id = AddRow(id, before);
        const uint32_t after = vertices_[id].NeighbourAcrossFrom(before);
        before = id;
        id = after;
      }
      AddRow(id, before);
      edge = {.upper = vertices_[edge.upper].id, .lower = vertices_[id].id};
    }
    return absl::OkStatus();
  }

  // Backward, the order of peeling has each row after its parent.
  absl::Status LayOutBays() {
    for (auto head = peeled_.rbegin(); head != peeled_.rend(); ++head) {
      if (vertices_[*head].id != kNoId) continue;
      if (chains_.size() % kCheckEvery == kCheckEvery - 1) GR_TRY(Checkpoint(kStage, 0));
      StartChain(vertices_[*head].parent());
      for (uint32_t id = *head; id != kNoId; id = vertices_[id].heaviest) {
        vertices_[id].id = AddRow(id, vertices_[id].parent());
      }
    }
    // A region of one row needs a chain too.
    for (const WideKey key : node_keys_) {
      const auto vertex = static_cast<uint32_t>(key.low);
      if (room_rows_[RoomOf(vertex)] == kNoId) StartChain(vertex);
    }
    chains_.push_back({.first = static_cast<RowId>(rows_.size())});
    core_.summary.deepest = depths_.empty() ? 0 : std::ranges::max(depths_);
    vertices_ = std::vector<Vertex>();
    return absl::OkStatus();
  }

  size_t LeavesOf(size_t chain) const {
    return (chains_[chain + 1].first - chains_[chain].first - 1) / Core::kStride;
  }

  Tube TubeAfter(RowId row) const {
    return Tube::Of(core_.PassageOf(rows_[row].row, rows_[row + 1].row),
                    core_.rule != Diagonal::kNever);
  }

  absl::Status MakeTubes() {
    for (size_t i = 0; i + 1 < chains_.size(); ++i) {
      chains_[i + 1].first_tube = chains_[i].first_tube + static_cast<uint32_t>(2 * LeavesOf(i));
    }
    std::vector<Tube> tubes;
    AssignBig(tubes, chains_.back().first_tube);
    // The core can follow spans from here on, as far as their tubes are made.
    core_.chains = {chains_, nullptr};
    core_.rows = {rows_, nullptr};
    core_.tubes = {tubes, nullptr};
    for (size_t i = 0; i + 1 < chains_.size(); ++i) {
      if (i % kCheckEvery == kCheckEvery - 1) GR_TRY(Checkpoint(kStage, 0));
      const RowId first = chains_[i].first;
      if (const size_t leaves = LeavesOf(i); leaves > 0)
        MakeTree(first, leaves, &tubes[chains_[i].first_tube]);
      if (i >= edges_.size()) continue;
      const Core::Hop hop = core_.FirstHop({first, chains_[i + 1].first - 1});
      edges_[i].down = core_.Extend(hop.down == nullptr ? TubeAfter(first) : *hop.down,
                                    {hop.span.to, chains_[i + 1].first - 1});
    }
    core_.tubes = Array(std::move(tubes));
    return absl::OkStatus();
  }

  void MakeTree(RowId row, size_t leaves, Tube* tree) const {
    for (size_t leaf = 0; leaf < leaves; ++leaf) {
      Tube tube = TubeAfter(row++);
      for (uint32_t step = 1; step < Core::kStride; ++step) tube = tube.Then(TubeAfter(row++));
      tree[2 * leaf] = tube;
      // Each subtree that this leaf completes.
      for (size_t half = 1; (leaf & half) != 0; half *= 2) {
        const size_t middle = 2 * (leaf + 1 - half) - 1;
        tree[middle] = tree[middle - half].Then(tree[middle + half]);
      }
    }
  }

  void ListEdgesUp() {
    for (const Edge& edge : edges_) ++nodes_[edge.lower].first_up;
    uint32_t end = 0;
    for (Node& node : nodes_) {
      end += node.first_up;
      node.first_up = end;  // Filling its list from the back brings this to the start.
    }
    AssignBig(edges_up_, edges_.size());
    for (size_t i = edges_.size(); i-- > 0;)
      edges_up_[--nodes_[edges_[i].lower].first_up] = static_cast<ChainId>(i);
    const auto left_to_right = [&](ChainId a, ChainId b) {
      return edges_[a].down.out.x1 + edges_[a].down.out.x2 <
             edges_[b].down.out.x1 + edges_[b].down.out.x2;
    };
    for (size_t i = 0; i + 1 < nodes_.size(); ++i) {
      const auto begin = edges_up_.begin() + nodes_[i].first_up;
      const auto end_of_node = edges_up_.begin() + nodes_[i + 1].first_up;
      if (!std::is_sorted(begin, end_of_node, left_to_right))
        std::sort(begin, end_of_node, left_to_right);
    }
  }

  // A pocket is a subtree that hangs by its parent, and each whole tree counts as one too.
  absl::Status FindPockets() {
    const Groups<NodeId> neighbours(node_keys_.size(), [&](const auto& add) {
      for (const Edge& edge : edges_) {
        add(edge.upper, edge.lower);
        add(edge.lower, edge.upper);
      }
    });
    GR_ASSIGN(const Buffer<DepthFirstVisit> visits, SearchDepthFirst(neighbours, 0, kStage));
    Buffer<uint32_t> pockets(visits.size());  // By place: where the innermost pocket starts.
    for (uint32_t place = 0; place < visits.size(); ++place) {
      const DepthFirstVisit& visit = visits[place];
      const uint32_t pocket = pockets[place] = visit.hangs ? place : pockets[visit.parent];
      Node& node = nodes_[visit.node];
      node.order = place + 1;
      node.pocket_begin = pocket + 1;
      node.pocket_size = visits[pocket].size;
      if (visit.size > core_.summary.nodes_in_largest) {
        core_.summary.first_of_largest = visit.node;
        core_.summary.nodes_in_largest = visit.size;
      }
    }
    return absl::OkStatus();
  }

  Core Finish() {
    core_.nodes = Array(std::move(nodes_));
    core_.edges = Array(std::move(edges_));
    core_.edges_up = Array(std::move(edges_up_));
    core_.chains = Array(std::move(chains_));
    core_.rows = Array(std::move(rows_));
    core_.room_rows = Array(std::move(room_rows_));
    core_.locator = Locator::Build(core_.bounds, graph_.rooms);
    return std::move(core_);
  }

  const RoomGraph& graph_;
  Core core_;

  Buffer<uint32_t> bottoms_;          // By room: the vertex of its bottom row.
  std::vector<uint32_t> tall_rooms_;  // Those with two rows.
  std::vector<Vertex> vertices_;
  std::vector<uint32_t> peeled_;    // In order.
  std::vector<WideKey> node_keys_;  // By node: its vertex, and its first cell.
  std::vector<int64_t> depths_;     // By chain: a bound on the steps from the core to any of it.

  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<ChainId> edges_up_;
  std::vector<Chain> chains_;
  std::vector<ChainRow> rows_;
  std::vector<RowId> room_rows_;
};

}  // namespace

absl::StatusOr<Core> Core::Build(const Rect& bounds, const RoomGraph& graph, Diagonal rule,
                                 std::span<const uint32_t> pinned) {
  return CoreBuilder(bounds, graph, rule).Build(pinned);
}

}  // namespace gridreach

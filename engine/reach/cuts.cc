// Cuts, as the articulations of a small graph that is made from the rooms and doors.
//
// A block is a set of free cells that stays connected without any one of them. A room of at least
// two cells each way is a block. So are the cells on both sides of a door, and so are two blocks
// that share two cells; merging those leaves few. The graph's other nodes are necks: a cell where
// blocks meet, or a stretch of a room that is one cell thick. Only a neck can be a cut.
//
//   a a # # # b b      two blocks, joined by three necks
//   a 1 2 2 2 3 b
//
// Specks make no difference: any way through one can go round it, even with one more cell blocked.

#include <algorithm>
#include <cassert>
#include <tuple>

#include "base/progress.h"
#include "compress/compress.h"
#include "compress/specks.h"
#include "gridreach/weak_points.h"
#include "reach/depth_first.h"
#include "reach/index_data.h"
#include "reach/union_find.h"

namespace gridreach {
namespace {

constexpr uint32_t kNoNode = UINT32_MAX;

struct Joint {
  uint32_t a;
  uint32_t b;
};

// Blocks and necks are numbered separately until the graph is finished.
class NeckGraph {
 public:
  explicit NeckGraph(uint32_t block_count) : blocks_(block_count) {
    blocks_.joiner().Add(0, block_count);
  }

  uint32_t AddNeck(const Rect& cells) {
    necks_.push_back(cells);
    return static_cast<uint32_t>(necks_.size() - 1);
  }
  void LinkNecks(uint32_t a, uint32_t b) { links_.push_back({a, b}); }
  void LinkToBlock(uint32_t neck, uint32_t block) { block_links_.push_back({neck, block}); }
  void MergeBlocks(uint32_t a, uint32_t b) { blocks_.joiner().Join(a, b); }

  // Both ends of every link must have a 32-bit number.
  bool is_full() const { return links_.size() + block_links_.size() > (size_t{1} << 30); }

  // The cells of the necks that are articulations: all, or those between two blocks.
  absl::StatusOr<std::vector<Rect>> Cuts(std::optional<Joint> ends) && {
    uint32_t block_count = 0;
    const Array<uint32_t> merged = std::move(blocks_).Finish(block_count);
    const auto node_of = [&](uint32_t block) {
      return static_cast<uint32_t>(necks_.size()) + merged[block] - 1;
    };
    for (const auto [neck, block] : block_links_) links_.push_back({neck, node_of(block)});
    GR_ASSIGN(const Buffer<DepthFirstVisit> visits,
              SearchDepthFirst(NeighboursOf(necks_.size() + block_count, links_),
                               ends ? node_of(ends->a) : 0, "cuts"));
    std::vector<Rect> cuts;
    const auto add_parent_if_cut = [&](const DepthFirstVisit& child) {
      const DepthFirstVisit& parent = visits[child.parent];
      const bool is_root = parent.parent == child.parent;
      const bool has_other_side = !is_root || child.size + 1 < parent.size;
      if (child.hangs && has_other_side && parent.node < necks_.size()) {
        cuts.push_back(necks_[parent.node]);
      }
    };
    if (ends) {
      auto at = std::ranges::find(visits, node_of(ends->b), &DepthFirstVisit::node);
      for (; at->parent != at - visits.begin(); at = visits.begin() + at->parent) {
        add_parent_if_cut(*at);
      }
    } else {
      std::ranges::for_each(visits, add_parent_if_cut);
    }
    return cuts;
  }

 private:
  UnionFind blocks_;
  std::vector<Rect> necks_;
  std::vector<Joint> links_;
  std::vector<Joint> block_links_;  // A neck, then a block.
};

// The cells of a room that belong to a block which reaches outside it. They lie in one row.
struct Port {
  Rect cells;
  uint32_t block;

  bool is_one_cell() const { return cells.x1 == cells.x2; }
};

void AddThickRoom(std::span<const Port> ports, uint32_t block, NeckGraph& graph) {
  for (const Port& port : ports) {
    if (!port.is_one_cell()) {
      graph.MergeBlocks(block, port.block);
      continue;
    }
    const uint32_t neck = graph.AddNeck(port.cells);
    graph.LinkToBlock(neck, block);
    graph.LinkToBlock(neck, port.block);
  }
}

// Adds a room that is one cell thick, by walking along it. A place is an x, or if it stands upright
// a y.
class ThinRoom {
 public:
  ThinRoom(const Rect& room, NeckGraph& graph)
      : room_(room), is_upright_(room.height() > 1), graph_(graph), reached_(PlaceOf(room.low())) {}

  void Add(std::span<Port> ports) && {
    std::ranges::sort(ports, {},
                      [](const Port& p) { return std::tuple(p.cells.y1, p.cells.x1, p.cells.x2); });
    for (const Port& port : ports) {
      const int32_t first = PlaceOf(port.cells.low());
      WalkTo(first);
      if (port.is_one_cell()) {
        graph_.LinkToBlock(NeckAt(first), port.block);
      } else if (first < reached_) {  // It shares two cells with the open block.
        graph_.MergeBlocks(block_, port.block);
      } else {
        const bool starts_room = block_ == kNoNode && neck_ == kNoNode;
        if (!starts_room) graph_.LinkToBlock(NeckAt(first), port.block);
        block_ = port.block;
      }
      reached_ = std::max(reached_, PlaceOf(port.cells.high()));
    }
    WalkTo(PlaceOf(room_.high()));
  }

 private:
  int32_t PlaceOf(Point cell) const { return is_upright_ ? cell.y : cell.x; }
  Rect Cells(int32_t first, int32_t last) const {
    return is_upright_ ? Rect{room_.x1, first, room_.x2, last}
                       : Rect{first, room_.y1, last, room_.y2};
  }

  // The neck of one cell, which must not lie before the last.
  uint32_t NeckAt(int32_t place) {
    if (neck_ != kNoNode && neck_place_ == place) return neck_;
    assert(neck_ == kNoNode || neck_place_ < place);
    neck_ = graph_.AddNeck(Cells(place, place));
    neck_place_ = place;
    if (block_ != kNoNode) graph_.LinkToBlock(neck_, block_);
    return neck_;
  }

  // Crosses cells that are in no port.
  void WalkTo(int32_t place) {
    if (place <= reached_) return;
    uint32_t behind = NeckAt(reached_);
    if (place > reached_ + 1) {
      const uint32_t stretch = graph_.AddNeck(Cells(reached_ + 1, place - 1));
      graph_.LinkNecks(behind, stretch);
      behind = stretch;
    }
    block_ = kNoNode;
    reached_ = place;
    graph_.LinkNecks(behind, NeckAt(place));
  }

  const Rect room_;
  const bool is_upright_;
  NeckGraph& graph_;
  int32_t reached_;           // The last place that is in the graph.
  uint32_t block_ = kNoNode;  // The block that holds that place, if any.
  uint32_t neck_ = kNoNode;   // The last neck of one cell.
  int32_t neck_place_ = 0;
};

Groups<uint32_t> DoorsByRoom(const RoomGraph& graph) {
  return {graph.rooms.size(), [&](const auto& add) {
            for (uint32_t door = 0; door < graph.doors.size(); ++door) {
              add(graph.doors[door].upper, door);
              add(graph.doors[door].lower, door);
            }
          }};
}

// Door n is block n.
Port PortOf(const RoomGraph& graph, uint32_t room, uint32_t door, Diagonal diagonal) {
  const int32_t slant = diagonal == Diagonal::kSqueeze ? 1 : 0;
  const auto [upper, lower] = graph.doors[door];
  const Rect& other = graph.rooms[upper == room ? lower : upper];
  const Rect beside = {other.x1 - slant, other.y1 - 1, other.x2 + slant, other.y2 + 1};
  return {graph.rooms[room].Intersection(beside), door};
}

absl::StatusOr<std::vector<Rect>> CutsOf(const IndexData& index, std::optional<Query> ends) {
  constexpr uint32_t kRoomsPerCheckpoint = 1 << 16;
  const Stage stage("cuts");
  GR_ASSIGN(const RoomGraph rooms, Compress(index.bounds, WithoutSpecks(index.bounds, index.solid),
                                            index.model.diagonal, index.max_rooms));
  // The blocks: the doors, the rooms, and one that hangs on each end.
  const auto first_room_block = static_cast<uint32_t>(rooms.doors.size());
  const auto from_block = static_cast<uint32_t>(first_room_block + rooms.rooms.size());
  const uint32_t to_block = from_block + 1;
  NeckGraph graph(to_block + 1);
  const Groups<uint32_t> doors = DoorsByRoom(rooms);
  std::vector<Port> ports;
  for (uint32_t i = 0; i < rooms.rooms.size(); ++i) {
    if (i % kRoomsPerCheckpoint == 0) GR_TRY(Checkpoint("cuts", i, std::ssize(rooms.rooms)));
    const Rect& room = rooms.rooms[i];
    ports.clear();
    for (const uint32_t door : doors[i])
      ports.push_back(PortOf(rooms, i, door, index.model.diagonal));
    if (ends && room.Contains(ends->from)) ports.push_back({Rect::OfCell(ends->from), from_block});
    if (ends && room.Contains(ends->to)) ports.push_back({Rect::OfCell(ends->to), to_block});
    if (room.width() > 1 && room.height() > 1) {
      AddThickRoom(ports, first_room_block + i, graph);
    } else {
      ThinRoom(room, graph).Add(ports);
    }
    if (graph.is_full()) return OverLimit("the map has too many narrow places to find its cuts");
  }

  GR_ASSIGN(
      std::vector<Rect> cuts,
      std::move(graph).Cuts(ends ? std::optional(Joint{from_block, to_block}) : std::nullopt));
  if (ends) {
    std::erase(cuts, Rect::OfCell(ends->from));
    std::erase(cuts, Rect::OfCell(ends->to));
  }
  GR_ASSIGN(cuts, Union(index.bounds, std::move(cuts)));
  stage.End(cuts.size(), "rectangles");
  return cuts;
}

}  // namespace

absl::StatusOr<std::vector<Rect>> FindCuts(const Index& index) {
  GR_TRY(CheckIsOneSheet(index.bounds(), index.legend(), "cuts"));
  return CutsOf(IndexData::Of(index), std::nullopt);
}

absl::StatusOr<std::vector<Rect>> FindCuts(const Index& index, Point from, Point to) {
  if (from == to || index.Reach(from, to) != Outcome::kReachable) return std::vector<Rect>();
  GR_TRY(CheckIsOneSheet(index.bounds(), index.legend(), "cuts"));
  return CutsOf(IndexData::Of(index), Query{from, to});
}

}  // namespace gridreach

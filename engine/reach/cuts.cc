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
#include <numeric>
#include <tuple>

#include "base/progress.h"
#include "compress/compress.h"
#include "compress/specks.h"
#include "gridreach/weak_points.h"
#include "reach/articulations.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

constexpr uint32_t kNoNode = UINT32_MAX;

// Blocks and necks are numbered separately until the graph is finished.
class NeckGraph {
 public:
  explicit NeckGraph(size_t block_count) : merged_into_(block_count) {
    std::iota(merged_into_.begin(), merged_into_.end(), 0);
  }

  uint32_t AddNeck(const Rect& cells) {
    necks_.push_back(cells);
    return static_cast<uint32_t>(necks_.size() - 1);
  }
  void LinkNecks(uint32_t a, uint32_t b) { links_.push_back({a, b}); }
  void LinkToBlock(uint32_t neck, uint32_t block) { block_links_.push_back({neck, block}); }
  void MergeBlocks(uint32_t a, uint32_t b) {
    const auto [kept, gone] = std::minmax<uint32_t>({Root(a), Root(b)});
    merged_into_[gone] = kept;
  }

  // Both ends of every link must have a 32-bit number.
  bool is_full() const { return links_.size() + block_links_.size() > (size_t{1} << 30); }

  // The cells of the necks that are articulations: all, or those between two blocks.
  absl::StatusOr<std::vector<Rect>> Cuts(std::optional<Link> ends) && {
    size_t node_count = necks_.size();
    std::vector<uint32_t> nodes(merged_into_.size(), kNoNode);
    const auto node_of = [&](uint32_t block) {
      uint32_t& node = nodes[Root(block)];
      if (node == kNoNode) node = static_cast<uint32_t>(node_count++);
      return node;
    };
    for (const auto [neck, block] : block_links_) links_.push_back({neck, node_of(block)});
    if (ends) ends = Link{node_of(ends->a), node_of(ends->b)};
    GR_ASSIGN(
        const std::vector<uint32_t> found,
        ends ? ArticulationsBetween(node_count, links_, *ends) : Articulations(node_count, links_));
    std::vector<Rect> cuts;
    for (const uint32_t node : found) {
      if (node < necks_.size()) cuts.push_back(necks_[node]);
    }
    return cuts;
  }

 private:
  uint32_t Root(uint32_t block) {
    while (merged_into_[block] != block)
      block = merged_into_[block] = merged_into_[merged_into_[block]];
    return block;
  }

  std::vector<uint32_t> merged_into_;
  std::vector<Rect> necks_;
  std::vector<Link> links_;
  std::vector<Link> block_links_;  // A neck, then a block.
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

// Each room's ports. Door n is block n.
class DoorPorts {
 public:
  DoorPorts(const RoomGraph& graph, Diagonal diagonal)
      : graph_(graph),
        slant_(diagonal == Diagonal::kSqueeze ? 1 : 0),
        first_(graph.rooms.size() + 1),
        doors_(2 * graph.doors.size()) {
    for (const Door& door : graph.doors) {
      ++first_[door.upper];
      ++first_[door.lower];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (auto door = static_cast<uint32_t>(graph.doors.size()); door-- > 0;) {
      doors_[--first_[graph.doors[door].upper]] = door;
      doors_[--first_[graph.doors[door].lower]] = door;
    }
  }

  void Get(uint32_t room, std::vector<Port>& ports) const {
    ports.clear();
    const Rect& own = graph_.rooms[room];
    for (uint32_t i = first_[room]; i < first_[room + 1]; ++i) {
      const auto [upper, lower] = graph_.doors[doors_[i]];
      const Rect& other = graph_.rooms[upper == room ? lower : upper];
      const Rect beside = {other.x1 - slant_, other.y1 - 1, other.x2 + slant_, other.y2 + 1};
      ports.push_back({own.Intersection(beside), doors_[i]});
    }
  }

 private:
  const RoomGraph& graph_;
  const int32_t slant_;
  std::vector<uint32_t> first_;  // Room r's doors are from first_[r] to before first_[r + 1].
  std::vector<uint32_t> doors_;
};

absl::StatusOr<std::vector<Rect>> CutsOf(const IndexData& index, std::optional<Query> ends) {
  constexpr uint32_t kRoomsACheckpoint = 1 << 16;
  const Stage stage("cuts");
  GR_ASSIGN(const RoomGraph rooms, Compress(index.bounds, WithoutSpecks(index.bounds, index.solid),
                                            index.model.diagonal, index.max_rooms, index.threads));
  // The blocks: the doors, the rooms, and one that hangs on each end.
  const auto first_room_block = static_cast<uint32_t>(rooms.doors.size());
  const auto from_block = static_cast<uint32_t>(first_room_block + rooms.rooms.size());
  const uint32_t to_block = from_block + 1;
  NeckGraph graph(to_block + 1);
  const DoorPorts door_ports(rooms, index.model.diagonal);
  std::vector<Port> ports;
  for (uint32_t i = 0; i < rooms.rooms.size(); ++i) {
    if (i % kRoomsACheckpoint == 0) GR_TRY(Checkpoint("cuts", i, std::ssize(rooms.rooms)));
    const Rect& room = rooms.rooms[i];
    door_ports.Get(i, ports);
    if (ends && room.Contains(ends->from)) ports.push_back({Rect::OfCell(ends->from), from_block});
    if (ends && room.Contains(ends->to)) ports.push_back({Rect::OfCell(ends->to), to_block});
    if (room.width() > 1 && room.height() > 1) {
      AddThickRoom(ports, first_room_block + i, graph);
    } else {
      ThinRoom(room, graph).Add(ports);
    }
    if (graph.is_full()) return OverLimit("the map has too many narrow places to find its cuts");
  }

  GR_ASSIGN(std::vector<Rect> cuts,
            std::move(graph).Cuts(ends ? std::optional(Link{from_block, to_block}) : std::nullopt));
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
  return CutsOf(IndexData::Of(index), std::nullopt);
}

absl::StatusOr<std::vector<Rect>> FindCuts(const Index& index, Point from, Point to) {
  if (from == to || index.Reach(from, to) != Outcome::kReachable) return std::vector<Rect>();
  return CutsOf(IndexData::Of(index), Query{from, to});
}

}  // namespace gridreach

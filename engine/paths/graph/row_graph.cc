#include "paths/graph/row_graph.h"

#include <algorithm>

#include "base/sort.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

// Neighbours must be added from left to right.
void Add(Row::Neighbours& neighbours, RowId row) {
  if (neighbours.begin == neighbours.end) neighbours.begin = row;
  neighbours.end = row + 1;
}

}  // namespace

RowGraph::RowGraph(const RoomGraph& graph) : rooms_(graph.rooms.size()) {
  NumberRows(graph.rooms);
  const auto connect = [&](RowId upper, RowId lower) {
    Add(rows_[upper].below, lower);
    Add(rows_[lower].above, upper);
  };
  for (const Room& room : rooms_) {
    if (room.top != room.bottom) connect(room.top, room.bottom);
  }
  for (const Door& door : graph.doors) connect(rooms_[door.upper].bottom, rooms_[door.lower].top);
  FindCorridors();
  FindPockets();
}

// The top rows are in order already. Sorts the bottom rows, and merges the two.
void RowGraph::NumberRows(std::span<const Rect> rooms) {
  std::vector<WideKey> bottoms;
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (rooms[i].height() == 1) continue;
    bottoms.push_back({.low = i, .high = KeyOf({rooms[i].x1, rooms[i].y2})});
  }
  Sort(bottoms);
  rows_.reserve(rooms.size() + bottoms.size());
  const auto add_row = [&](size_t room, int32_t y) {
    rooms_[room].bottom = static_cast<RowId>(rows_.size());
    rows_.push_back({.y = y, .x1 = rooms[room].x1, .x2 = rooms[room].x2});
  };
  auto bottom = bottoms.begin();
  const auto add_bottoms_before = [&](CellKey key) {
    for (; bottom != bottoms.end() && bottom->high < key; ++bottom) {
      add_row(bottom->low, rooms[bottom->low].y2);
    }
  };
  for (size_t i = 0; i < rooms.size(); ++i) {
    add_bottoms_before(KeyOf(rooms[i].low()));
    add_row(i, rooms[i].y1);
    rooms_[i].top = rooms_[i].bottom;
  }
  add_bottoms_before(UINT64_MAX);
}

// Cones go through a corridor one by one. A junction now and then lets them merge.
void RowGraph::FindCorridors() {
  constexpr uint8_t kLongest = 64;
  std::vector<uint8_t> lengths(rows_.size());
  for (RowId id = 0; id < rows_.size(); ++id) {
    Row& row = rows_[id];
    row.is_corridor = row.above.begin + 1 == row.above.end &&
                      row.below.begin + 1 == row.below.end && lengths[row.above.begin] < kLongest;
    lengths[id] = row.is_corridor ? lengths[row.above.begin] + 1 : 0;
    junction_count_ += row.is_corridor ? 0 : 1;
  }
}

// By depth-first search: a subtree is a pocket if no edge from it passes above its parent.
void RowGraph::FindPockets() {
  struct Visit {
    RowId row;
    uint32_t next_neighbour;
    uint32_t lowest_reached;
  };
  std::vector<Visit> stack;
  std::vector<RowId> unassigned;
  uint32_t visited = 0;
  const auto enter = [&](RowId id) {
    rows_[id].order = ++visited;
    stack.push_back({id, 0, visited});
    unassigned.push_back(id);
  };
  for (RowId root = 0; root < rows_.size(); ++root) {
    if (rows_[root].order == 0) enter(root);
    while (!stack.empty()) {
      Visit& visit = stack.back();
      const Row& row = rows_[visit.row];
      const uint32_t above = row.above.end - row.above.begin;
      if (const uint32_t i = visit.next_neighbour++; i < above + row.below.end - row.below.begin) {
        const RowId next = i < above ? row.above.begin + i : row.below.begin + i - above;
        if (rows_[next].order == 0) {
          enter(next);
        } else {
          visit.lowest_reached = std::min(visit.lowest_reached, rows_[next].order);
        }
        continue;
      }
      const uint32_t lowest = visit.lowest_reached;
      stack.pop_back();
      if (!stack.empty() && lowest < rows_[stack.back().row].order) {
        stack.back().lowest_reached = std::min(stack.back().lowest_reached, lowest);
        continue;
      }
      while (!unassigned.empty() && rows_[unassigned.back()].order >= row.order) {
        rows_[unassigned.back()].pocket_begin = row.order;
        rows_[unassigned.back()].pocket_size = visited + 1 - row.order;
        unassigned.pop_back();
      }
    }
  }
}

Place RowGraph::PlaceOf(Point point, size_t room) const {
  return {point, rooms_[room].top, rooms_[room].bottom};
}

}  // namespace gridreach

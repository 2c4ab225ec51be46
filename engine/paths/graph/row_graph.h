// The graph that the sparse search runs on. Its nodes are the top and bottom rows of each room,
// numbered in order of y, then x. Edges join a room's two rows, and cross doors.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compress/run.h"
#include "compress/sweep.h"
#include "gridreach/geometry.h"

namespace gridreach {

using RowId = uint32_t;

struct Row {
  struct Neighbours {
    RowId begin = 0;
    RowId end = 0;
  };

  int32_t y = 0;
  int32_t x1 = 0;
  int32_t x2 = 0;
  // The numbering makes the neighbours on each side consecutive, from left to right.
  Neighbours above;
  Neighbours below;
  // A *pocket* is a part of the graph that hangs from the rest by one row. A shortest path enters
  // one only if an end of the path is inside. This is the innermost pocket that holds the row: the
  // rows whose `order` is from pocket_begin to before pocket_begin + pocket_size.
  uint32_t pocket_begin = 0;
  uint32_t pocket_size = 0;
  uint32_t order = 0;

  // A *corridor* row has one neighbour on each side, as most rows beside a sloping wall do. The
  // other rows are *junctions*.
  bool is_corridor = false;

  bool PocketHolds(uint32_t other) const { return other - pocket_begin < pocket_size; }
};

// A point, and the rows of its room. They are the same row if the room has only one.
struct Place {
  Point point;
  RowId top = 0;
  RowId bottom = 0;

  bool Has(RowId row) const { return row == top || row == bottom; }
};

// Where a path can leave one row, and arrive on its neighbour.
struct Passage {
  Run leave;
  Run arrive;

  Passage(const Row& from, const Row& to, bool cuts_corners) {
    const int32_t corner = cuts_corners ? 1 : 0;
    leave = {std::max(from.x1, to.x1 - corner), std::min(from.x2, to.x2 + corner)};
    arrive = {std::max(to.x1, from.x1 - corner), std::min(to.x2, from.x2 + corner)};
  }
};

class RowGraph {
 public:
  explicit RowGraph(const RoomGraph& graph);

  size_t size() const { return rows_.size(); }
  size_t junction_count() const { return junction_count_; }
  const Row& operator[](RowId id) const { return rows_[id]; }

  // `room` is a place in the RoomGraph's list.
  Place PlaceOf(Point point, size_t room) const;

  // The first of `neighbours` that reaches column `x` or beyond.
  RowId FirstReaching(Row::Neighbours neighbours, int32_t x) const {
    while (neighbours.begin < neighbours.end && rows_[neighbours.begin].x2 < x) {
      const RowId middle = neighbours.begin + (neighbours.end - neighbours.begin) / 2;
      neighbours.begin = rows_[middle].x2 < x ? middle + 1 : neighbours.begin + 1;
      if (neighbours.begin <= middle) neighbours.end = middle;
    }
    return neighbours.begin;
  }

 private:
  struct Room {
    RowId top;
    RowId bottom;
  };

  void NumberRows(std::span<const Rect> rooms);
  void FindCorridors();
  void FindPockets();

  std::vector<Row> rows_;
  std::vector<Room> rooms_;
  size_t junction_count_ = 0;
};

}  // namespace gridreach

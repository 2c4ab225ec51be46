// The map is first narrowed to its interesting columns, so that sets of them can be bits.
//
// The sweep visits the rows where an obstacle starts or ends, and in each touches only the "dirty"
// runs under those obstacles. A dirty cell is blocked in this row or in the one before, so every
// room that overlaps a dirty run ends, and every free run found in one is new: no work is wasted.

#include "compress/sweep.h"

#include <algorithm>
#include <span>

#include "base/bit_tree.h"
#include "base/buffer.h"
#include "base/cpu.h"
#include "base/progress.h"
#include "base/status.h"
#include "compress/cover_tree.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

// A room that reaches the current row.
struct OpenRoom {
  int32_t x1;
  int32_t x2;
  uint32_t id;
};

struct LastRow {
  uint32_t room;
  int32_t y;
};

// A map whose columns are the stretches between the interesting columns of another.
struct Narrowed {
  std::vector<int32_t> starts;  // Each column's first in the other map; and the one after the last.
  Buffer<Rect> obstacles;

  Narrowed(const Rect& bounds, std::span<const Rect> wide) : obstacles(wide.begin(), wide.end()) {
    // Each side is its column, then its obstacle, then whether it is the right side.
    Buffer<uint64_t> sides(2 * wide.size());
    for (size_t i = 0; i < wide.size(); ++i) {
      sides[2 * i] = uint64_t{ToOrdered(wide[i].x1)} << 32 | i << 1;
      sides[2 * i + 1] = uint64_t{ToOrdered(wide[i].x2 + 1)} << 32 | i << 1 | 1;
    }
    Sort(sides);
    starts.resize(sides.size() + 2);
    starts[0] = bounds.x1;
    int32_t column = 0;
    for (const uint64_t side : sides) {
      column += FromOrdered(side >> 32) != starts[column] ? 1 : 0;
      starts[column] = FromOrdered(side >> 32);
      const auto is_right = static_cast<int32_t>(side & 1);
      Rect& obstacle = obstacles[static_cast<uint32_t>(side) >> 1];
      int32_t* const x = is_right == 1 ? &obstacle.x2 : &obstacle.x1;
      *x = column - is_right;
    }
    starts.resize(column + 1);
    if (starts.back() <= bounds.x2) starts.push_back(bounds.x2 + 1);
  }

  int32_t columns() const { return static_cast<int32_t>(starts.size()) - 1; }
};

class Sweep {
 public:
  // Past `max_stored` rooms, the sweep drops its graph and only counts.
  Sweep(const Rect& bounds, const Narrowed& map, Diagonal diagonal, int64_t max_stored)
      : bounds_{0, bounds.y1, map.columns() - 1, bounds.y2},
        column_starts_(map.starts),
        obstacles_(map.obstacles),
        door_reach_(diagonal == Diagonal::kSqueeze ? 1 : 0),
        max_stored_(max_stored),
        cover_(map.columns()),
        open_rooms_(map.columns()) {
    ends_.reserve(obstacles_.size());
    for (const Rect& obstacle : obstacles_) {
      ends_.push_back({.low = static_cast<uint64_t>(obstacle.x2),
                       .high = KeyOf({obstacle.x1, obstacle.y2 + 1})});
    }
    Sort(ends_);
    open_.Reset(map.columns() + 1);
    ReserveBig(graph_.rooms, UsualRooms(obstacles_.size()));
    ReserveBig(graph_.doors, 4 * obstacles_.size());
    last_rows_.reserve(3 * obstacles_.size());
  }

  absl::Status Finish(int64_t max_rooms) {
    constexpr int64_t kCheckpointWork = 1 << 16;
    int64_t checkpoint = kCheckpointWork;
    for (y_ = bounds_.y1; y_ <= bounds_.y2; y_ = NextRow()) {
      FindDirtyRuns();
      for (size_t i = 0; i < dirty_.size();) i = UpdateWindow(i);
      if (room_count_ > max_rooms) return RoomLimitError(max_rooms);
      if (!storing()) {
        graph_ = {};
        last_rows_ = Buffer<LastRow>();
      }
      const auto done = static_cast<int64_t>(next_start_);
      if (done + room_count_ > checkpoint) {
        checkpoint = done + room_count_ + kCheckpointWork;
        GR_TRY(Checkpoint("compress", done, std::ssize(obstacles_)));
      }
    }
    return absl::OkStatus();
  }

  bool storing() const { return room_count_ <= max_stored_; }
  // Rooms get their last rows and the wide map's columns only here, where the waits for memory
  // overlap.
  RoomGraph TakeGraph() {
    for (const auto [room, y] : last_rows_) graph_.rooms[room].y2 = y;
    for (Rect& room : graph_.rooms) {
      room.x1 = column_starts_[room.x1];
      room.x2 = column_starts_[room.x2 + 1] - 1;
    }
    return std::move(graph_);
  }

 private:
  // Where the next obstacle starts, and where the next one has ended. With none left, below the
  // map.
  CellKey NextStart() const {
    return next_start_ < obstacles_.size() ? KeyOf(obstacles_[next_start_].low()) : UINT64_MAX;
  }
  CellKey NextEnd() const { return next_end_ < ends_.size() ? ends_[next_end_].high : UINT64_MAX; }
  int32_t NextRow() const { return CellOf(std::min(NextStart(), NextEnd())).y; }

  // Brings the cover tree up to row y_, and fills dirty_.
  void FindDirtyRuns() {
    constexpr size_t kLookAhead = 4;
    dirty_.clear();
    if (y_ == bounds_.y1) dirty_.push_back({bounds_.x1, bounds_.x2});
    // The obstacles that start here and those that have just ended, together from left to right.
    while (true) {
      const CellKey start = NextStart();
      const CellKey end = NextEnd();
      if (CellOf(std::min(start, end)).y != y_) return;
      if (start < end) {
        const Run run = {CellOf(start).x, obstacles_[next_start_++].x2};
        FetchRoomBefore(obstacles_[std::min(next_start_ + kLookAhead, obstacles_.size() - 1)].x1);
        cover_.Add(run);
        AppendRun(dirty_, run);
      } else {
        const Run run = {CellOf(end).x, static_cast<int32_t>(ends_[next_end_++].low)};
        FetchRoomBefore(CellOf(ends_[std::min(next_end_ + kLookAhead, ends_.size() - 1)].high).x);
        cover_.Remove(run);
        AppendRun(dirty_, run);
      }
    }
  }

  // The room on the left of a change that is coming.
  void FetchRoomBefore(int32_t x) const {
    const uint32_t left = open_.Next<false>(std::max(x - 1, 0));
    Prefetch(&open_rooms_[std::min<uint32_t>(left, x)]);
    Prefetch(&open_rooms_[x]);
  }

  // A window is dirty runs, from dirty_[next] on, that are linked by the open rooms touching them.
  // Replaces those rooms with this row's, and returns the first dirty run after the window.
  size_t UpdateWindow(size_t next) {
    before_.clear();
    runs_.clear();
    int32_t looked_to = dirty_[next].x1;  // The open rooms that start before it are dealt with.
    if (const uint32_t left = looked_to == 0 ? BitTree::kNone : open_.Next<false>(looked_to - 1);
        left != BitTree::kNone && open_rooms_[left].x2 >= looked_to - 1) {
      runs_.push_back({static_cast<int32_t>(left), looked_to - 1});
      looked_to = before_.emplace_back(open_rooms_[left]).x2 + 1;
    }
    for (bool linked = true; linked;) {
      const auto dirty = dirty_[next++];
      while (looked_to <= dirty.x2 + 1) {
        const uint32_t start = open_.Next<true>(looked_to);
        if (start > static_cast<uint32_t>(dirty.x2 + 1)) break;
        looked_to = before_.emplace_back(open_rooms_[start]).x2 + 1;
      }
      cover_.FindFree(dirty, runs_);
      const int32_t free_to = before_.empty() ? dirty.x2 : before_.back().x2;
      linked = next < dirty_.size() && dirty_[next].x1 <= free_to + 1;
      if (free_to > dirty.x2) {
        AppendRun(runs_, {dirty.x2 + 1, linked ? dirty_[next].x1 - 1 : free_to});
      }
    }
    OpenRooms();
    for (const OpenRoom& room : before_) open_.Erase(room.x1);
    for (const OpenRoom& room : after_) {
      open_.Insert(room.x1);
      open_rooms_[room.x1] = room;
    }
    return next;
  }

  // Fills after_: each of runs_ continues an equal room of before_, or opens a new one.
  void OpenRooms() {
    after_.clear();
    if (storing()) {
      for (const OpenRoom& room : before_) last_rows_.push_back({room.id, y_ - 1});
    }
    auto above = before_.begin();
    for (const auto [x1, x2] : runs_) {
      while (above != before_.end() && above->x2 < x1 - door_reach_) ++above;
      if (above != before_.end() && above->x1 == x1 && above->x2 == x2) {
        after_.push_back(*above);
        if (storing()) last_rows_.push_back({above->id, bounds_.y2});
        continue;
      }
      const auto id = static_cast<uint32_t>(room_count_++);
      after_.push_back({x1, x2, id});
      if (!storing()) continue;
      graph_.rooms.push_back({x1, y_, x2, bounds_.y2});
      for (auto room = above; room != before_.end() && room->x1 <= x2 + door_reach_; ++room) {
        graph_.doors.push_back({room->id, id});
      }
    }
  }

  const Rect bounds_;
  const std::span<const int32_t> column_starts_;
  const std::span<const Rect> obstacles_;  // In order of y1, then x1.
  const int32_t door_reach_;
  const int64_t max_stored_;

  Buffer<WideKey> ends_;  // For each obstacle: the cell below its left side, and its x2.
  size_t next_start_ = 0;
  size_t next_end_ = 0;
  int32_t y_ = 0;
  CoverTree cover_;
  BitTree open_;                 // The first column of each open room.
  Buffer<OpenRoom> open_rooms_;  // By that column.
  std::vector<Run> dirty_;       // Left to right, not touching.

  std::vector<Run> runs_;
  std::vector<OpenRoom> before_;
  std::vector<OpenRoom> after_;

  int64_t room_count_ = 0;
  RoomGraph graph_;
  Buffer<LastRow> last_rows_;  // Of two for one room, the later holds.
};

}  // namespace

absl::StatusOr<RoomGraph> SweepRooms(const Rect& bounds, std::span<const Rect> obstacles,
                                     Diagonal diagonal, int64_t max_rooms) {
  max_rooms = std::min(max_rooms, kHighestMaxRooms);
  // Obstacles that do not cross make at most this many rooms. A map with more is counted first,
  // so that refusing it takes little memory.
  const int64_t usual_rooms = 3 * std::ssize(obstacles) + (1 << 22);
  const Narrowed map(bounds, obstacles);
  for (int64_t max_stored = usual_rooms;; max_stored = max_rooms) {
    Sweep sweep(bounds, map, diagonal, max_stored);
    GR_TRY(sweep.Finish(max_rooms));
    if (sweep.storing()) return sweep.TakeGraph();
  }
}

}  // namespace gridreach

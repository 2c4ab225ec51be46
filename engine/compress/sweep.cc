// The sweep visits the rows where an obstacle starts or ends, and in each touches only the "dirty"
// runs under those obstacles. A dirty cell is blocked in this row or in the one before, so every
// room that overlaps a dirty run ends, and every free run found in one is new: no work is wasted.

#include "compress/sweep.h"

#include <algorithm>
#include <span>

#include "absl/container/btree_set.h"
#include "base/progress.h"
#include "base/status.h"
#include "compress/cover_tree.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

// A room that reaches the current row. Entries are overwritten in place, which keeps their order.
struct OpenRoom {
  mutable int32_t x1;
  mutable int32_t x2;
  mutable uint32_t id;

  friend bool operator<(const OpenRoom& a, const OpenRoom& b) { return a.x2 < b.x2; }
};

class Sweep {
 public:
  // Past `max_stored` rooms, the sweep drops its graph and only counts.
  Sweep(const Rect& bounds, std::span<const Rect> obstacles, Diagonal diagonal, int64_t max_stored)
      : bounds_(bounds),
        obstacles_(obstacles),
        door_reach_(diagonal == Diagonal::kSqueeze ? 1 : 0),
        max_stored_(max_stored),
        cover_(bounds, obstacles) {
    for (size_t i = 0; i < obstacles.size(); ++i) {
      if (!CoverTree::IsTall(obstacles[i])) continue;
      ends_.push_back({.low = i, .high = KeyOf({obstacles[i].x1, obstacles[i].y2 + 1})});
    }
    Sort(ends_);
    graph_.rooms.reserve(2 * obstacles.size() + 1);
    graph_.doors.reserve(3 * obstacles.size());
    constexpr size_t kUsualRuns = 32;
    for (auto* runs : {&changed_, &dirty_, &runs_}) runs->reserve(kUsualRuns);
    for (auto* rooms : {&before_, &after_}) rooms->reserve(kUsualRuns);
  }

  absl::Status Finish(int64_t max_rooms) {
    constexpr int64_t kCheckpointWork = 1 << 16;
    int64_t checkpoint = kCheckpointWork;
    for (y_ = bounds_.y1; y_ <= bounds_.y2; y_ = NextRow()) {
      FindDirtyRuns();
      for (size_t i = 0; i < dirty_.size();) i = UpdateWindow(i);
      if (room_count_ > max_rooms) return RoomLimitError(max_rooms);
      if (!storing()) graph_ = {};
      const auto done = static_cast<int64_t>(next_start_);
      if (done + room_count_ > checkpoint) {
        checkpoint = done + room_count_ + kCheckpointWork;
        GR_TRY(Checkpoint("compress", done, std::ssize(obstacles_)));
      }
    }
    return absl::OkStatus();
  }

  bool storing() const { return room_count_ <= max_stored_; }
  RoomGraph TakeGraph() { return std::move(graph_); }

 private:
  int32_t NextRow() const {
    if (!flat_.empty()) return y_ + 1;
    int32_t y = bounds_.y2 + 1;
    if (next_start_ < obstacles_.size()) y = obstacles_[next_start_].y1;
    if (next_end_ < ends_.size()) y = std::min(y, CellOf(ends_[next_end_].high).y);
    return y;
  }

  // Brings the cover tree up to row y_, and fills dirty_ and starting_.
  void FindDirtyRuns() {
    constexpr size_t kLookAhead = 4;
    dirty_.swap(flat_);
    flat_.clear();
    if (y_ == bounds_.y1) dirty_.push_back({bounds_.x1, bounds_.x2});

    for (; next_end_ < ends_.size() && CellOf(ends_[next_end_].high).y == y_; ++next_end_) {
      const size_t i = ends_[next_end_].low;
      if (next_end_ + kLookAhead < ends_.size()) {
        __builtin_prefetch(&obstacles_[ends_[next_end_ + kLookAhead].low]);
        cover_.Prefetch(ends_[next_end_ + kLookAhead].low);
      }
      cover_.Remove(i);
      AppendRun(changed_, {obstacles_[i].x1, obstacles_[i].x2});
    }
    MergeChanged();

    const size_t first = next_start_;
    for (; next_start_ < obstacles_.size() && obstacles_[next_start_].y1 == y_; ++next_start_) {
      const Rect& obstacle = obstacles_[next_start_];
      AppendRun(changed_, {obstacle.x1, obstacle.x2});
      if (CoverTree::IsTall(obstacle)) {
        const size_t coming = std::min(next_start_ + kLookAhead, obstacles_.size() - 1);
        if (CoverTree::IsTall(obstacles_[coming])) cover_.Prefetch(coming);
        cover_.Add(next_start_);
      } else {
        AppendRun(flat_, {obstacle.x1, obstacle.x2});
      }
    }
    starting_ = obstacles_.subspan(first, next_start_ - first);
    MergeChanged();
  }

  // Moves changed_ into dirty_.
  void MergeChanged() {
    if (changed_.empty()) return;
    runs_.clear();
    auto other = dirty_.begin();
    for (const auto run : changed_) {
      while (other != dirty_.end() && other->x1 < run.x1) AppendRun(runs_, *other++);
      AppendRun(runs_, run);
    }
    while (other != dirty_.end()) AppendRun(runs_, *other++);
    dirty_.swap(runs_);
    changed_.clear();
  }

  // A window is dirty runs, from dirty_[next] on, that are linked by the open rooms touching them.
  // Replaces those rooms with this row's, and returns the first dirty run after the window.
  size_t UpdateWindow(size_t next) {
    const auto first = open_.lower_bound({.x2 = dirty_[next].x1 - 1});
    auto last = first;
    before_.clear();
    runs_.clear();
    if (first != open_.end() && first->x1 < dirty_[next].x1) {
      runs_.push_back({first->x1, dirty_[next].x1 - 1});
    }
    for (bool linked = true; linked;) {
      const auto dirty = dirty_[next++];
      while (last != open_.end() && last->x1 <= dirty.x2 + 1) before_.push_back(*last++);
      FindFree(dirty);
      const int32_t free_to = before_.empty() ? dirty.x2 : before_.back().x2;
      linked = next < dirty_.size() && dirty_[next].x1 <= free_to + 1;
      if (free_to > dirty.x2) {
        AppendRun(runs_, {dirty.x2 + 1, linked ? dirty_[next].x1 - 1 : free_to});
      }
    }
    OpenRooms();
    Replace(first, last);
    return next;
  }

  // Appends the free parts of `dirty` to runs_.
  void FindFree(Run dirty) {
    int32_t x = dirty.x1;
    for (; !starting_.empty() && starting_[0].x1 <= dirty.x2; starting_ = starting_.subspan(1)) {
      if (x < starting_[0].x1) cover_.FindFree({x, starting_[0].x1 - 1}, runs_);
      x = std::max(x, starting_[0].x2 + 1);
    }
    if (x <= dirty.x2) cover_.FindFree({x, dirty.x2}, runs_);
  }

  // Fills after_: each of runs_ continues an equal room of before_, or opens a new one.
  void OpenRooms() {
    after_.clear();
    if (storing()) {
      for (const OpenRoom& room : before_) graph_.rooms[room.id].y2 = y_ - 1;
    }
    auto above = before_.begin();
    for (const auto [x1, x2] : runs_) {
      while (above != before_.end() && above->x2 < x1 - door_reach_) ++above;
      if (above != before_.end() && above->x1 == x1 && above->x2 == x2) {
        after_.push_back(*above);
        if (storing()) graph_.rooms[above->id].y2 = bounds_.y2;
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

  // Puts after_ in the place of [first, last).
  void Replace(absl::btree_set<OpenRoom>::iterator first,
               absl::btree_set<OpenRoom>::iterator last) {
    auto room = after_.begin();
    for (; first != last && room != after_.end(); ++first, ++room) {
      first->x1 = room->x1;
      first->x2 = room->x2;
      first->id = room->id;
    }
    if (first != last) open_.erase(first, last);
    for (; room != after_.end(); ++room) last = std::next(open_.insert(last, *room));
  }

  const Rect bounds_;
  const std::span<const Rect> obstacles_;  // In order of y1, then x1.
  const int32_t door_reach_;
  const int64_t max_stored_;

  std::vector<WideKey> ends_;  // For each tall obstacle: the cell below its left side, its place.
  size_t next_start_ = 0;
  size_t next_end_ = 0;
  int32_t y_ = 0;
  CoverTree cover_;
  absl::btree_set<OpenRoom> open_;
  std::span<const Rect> starting_;  // The obstacles starting in this row, from the window on.
  std::vector<Run> flat_;           // Under those of them that are one row tall.
  std::vector<Run> dirty_;          // Left to right, not touching.

  std::vector<Run> changed_;
  std::vector<Run> runs_;
  std::vector<OpenRoom> before_;
  std::vector<OpenRoom> after_;

  int64_t room_count_ = 0;
  RoomGraph graph_;
};

}  // namespace

absl::Status RoomLimitError(int64_t max_rooms) {
  return OverLimit("the map needs more than the limit of ", max_rooms,
                   " rooms, as happens when many obstacles cross; --max-rooms raises the limit");
}

absl::StatusOr<RoomGraph> Compress(const Rect& bounds, std::vector<Rect> obstacles,
                                   Diagonal diagonal, int64_t max_rooms, int /*threads*/) {
  if (!std::ranges::is_sorted(obstacles, {}, [](const Rect& r) { return KeyOf(r.low()); })) {
    SortRects(obstacles);
  }
  max_rooms = std::min(max_rooms, kHighestMaxRooms);
  // Obstacles that do not cross make at most this many rooms. A map with more is counted first,
  // so that refusing it takes little memory.
  const int64_t usual_rooms = 3 * std::ssize(obstacles) + (1 << 22);
  for (int64_t max_stored = usual_rooms;; max_stored = max_rooms) {
    Sweep sweep(bounds, obstacles, diagonal, max_stored);
    GR_TRY(sweep.Finish(max_rooms));
    if (sweep.storing()) return sweep.TakeGraph();
  }
}

absl::StatusOr<std::vector<Rect>> Complement(const Rect& bounds, std::vector<Rect> rects,
                                             int64_t max_rooms) {
  GR_ASSIGN(RoomGraph graph, Compress(bounds, std::move(rects), Diagonal::kNever, max_rooms));
  return std::move(graph.rooms);
}

absl::StatusOr<std::vector<Rect>> Union(const Rect& bounds, std::vector<Rect> rects,
                                        int64_t max_rooms) {
  GR_ASSIGN(std::vector<Rect> free, Complement(bounds, std::move(rects), max_rooms));
  return Complement(bounds, std::move(free));
}

}  // namespace gridreach

// Chooses how to find the rooms.

#include "compress/compress.h"

#include <algorithm>

#include "base/progress.h"
#include "base/status.h"
#include "compress/sweep.h"
#include "map/bitmap.h"
#include "map/obstacles.h"
#include "map/row_scanner.h"

namespace gridreach {
namespace {

// Makes a graph of whole rows.
class RoomStacker {
 public:
  RoomStacker(Diagonal diagonal, size_t obstacles, int64_t max_rooms)
      : stacker_(graph_.rooms, diagonal == Diagonal::kSqueeze ? 1 : 0),
        max_rooms_(std::min(max_rooms, kHighestMaxRooms)) {
    ReserveBig(graph_.rooms, UsualRooms(obstacles));
    ReserveBig(graph_.doors, 4 * obstacles);
  }

  absl::Status AddRows(int32_t y1, int32_t y2, Edges free) {
    stacker_.AddRows(y1, y2, free, [&](uint32_t upper, uint32_t lower) {
      graph_.doors.push_back({upper, lower});
    });
    return std::ssize(graph_.rooms) > max_rooms_ ? RoomLimitError(max_rooms_) : absl::OkStatus();
  }

  RoomGraph Finish() { return std::move(graph_); }

 private:
  RoomGraph graph_;
  RunStacker stacker_;
  int64_t max_rooms_;
};

// Sorts `obstacles`, and calls add(stretch) for each stretch of equal rows. Whole rows are faster
// than the sweep while few obstacles go on from one to the next. Otherwise it stops, and gives
// false.
template <typename Add>
absl::StatusOr<bool> ScanWhileItPays(const Rect& bounds, std::vector<Rect>& obstacles,
                                     const Add& add) {
  constexpr int64_t kMostRowsPerObstacle = 24;
  constexpr int64_t kFreeWork = 4096;
  if (!std::ranges::is_sorted(obstacles, {}, [](const Rect& r) { return KeyOf(r.low()); }))
    SortRects(obstacles);
  Pacer pacer("compress", 1 << 20);
  for (RowScanner rows(obstacles, bounds.y1, bounds.y2); !rows.done();) {
    if (rows.work() > kMostRowsPerObstacle * rows.started() + kFreeWork) return false;
    const RowScanner::Stretch stretch = rows.Next();
    GR_TRY(add(stretch));
    GR_TRY(pacer.Add(std::ssize(stretch.blocked) + 1));
  }
  return true;
}

}  // namespace

absl::Status RoomLimitError(int64_t max_rooms) {
  return OverLimit("the map needs more than the limit of ", max_rooms,
                   " rooms, as happens when many obstacles cross; `max_rooms` raises the limit");
}

absl::StatusOr<RoomGraph> Compress(const Rect& bounds, std::vector<Rect> obstacles,
                                   Diagonal diagonal, int64_t max_rooms) {
  {
    RoomStacker stacker(diagonal, obstacles.size(), max_rooms);
    Buffer<int32_t> scratch;
    const auto add = [&](const RowScanner::Stretch& rows) {
      const Edges free = GapsBetween(rows.blocked, bounds.x1, bounds.x2, scratch);
      return stacker.AddRows(rows.y1, rows.y2, free);
    };
    GR_ASSIGN(const bool is_done, ScanWhileItPays(bounds, obstacles, add));
    if (is_done) return stacker.Finish();
  }
  return SweepRooms(bounds, obstacles, diagonal, max_rooms);
}

absl::StatusOr<RoomGraph> Compress(const Bitmap& bitmap, Diagonal diagonal, int64_t max_rooms) {
  const Rect& bounds = bitmap.bounds;
  RoomStacker stacker(diagonal, 0, max_rooms);
  Buffer<int32_t> scratch;
  Pacer pacer("compress", 1 << 20);
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
    const Edges free = bitmap.FreeRuns(y, bounds.x1, bounds.x2, scratch);
    GR_TRY(stacker.AddRows(y, y, free));
    GR_TRY(pacer.Add(std::ssize(free) + 1));
  }
  return stacker.Finish();
}

absl::StatusOr<std::vector<Rect>> Complement(const Rect& bounds, std::vector<Rect> rects,
                                             int64_t max_rooms) {
  GR_ASSIGN(RoomGraph graph, Compress(bounds, std::move(rects), Diagonal::kNever, max_rooms));
  return std::move(graph.rooms);
}

absl::StatusOr<std::vector<Rect>> Union(const Rect& bounds, std::vector<Rect> rects,
                                        int64_t max_rooms) {
  {
    std::vector<Rect> covered;
    ReserveBig(covered, rects.size());
    RunStacker stacker(covered);
    const auto add = [&](const RowScanner::Stretch& rows) {
      stacker.AddRows(rows.y1, rows.y2, rows.blocked);
      return absl::OkStatus();
    };
    GR_ASSIGN(const bool is_done, ScanWhileItPays(bounds, rects, add));
    if (is_done) return covered;
  }
  GR_ASSIGN(RoomGraph free, SweepRooms(bounds, rects, Diagonal::kNever, max_rooms));
  return Complement(bounds, std::move(free.rooms));
}

}  // namespace gridreach

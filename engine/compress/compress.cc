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
  RoomStacker(Diagonal diagonal, size_t obstacles)
      : stacker_(graph_.rooms, diagonal == Diagonal::kSqueeze ? 1 : 0) {
    ReserveBig(graph_.rooms, 3 * obstacles + 1);
    ReserveBig(graph_.doors, 4 * obstacles);
  }

  absl::Status AddRows(int32_t y1, int32_t y2, Edges free, int64_t max_rooms) {
    stacker_.AddRows(y1, y2, free, [&](uint32_t upper, uint32_t lower) {
      graph_.doors.push_back({upper, lower});
    });
    if (std::ssize(graph_.rooms) > max_rooms) return RoomLimitError(max_rooms);
    return pacer_.Add(std::ssize(free) + 1);
  }

  RoomGraph Finish() { return std::move(graph_); }

 private:
  RoomGraph graph_;
  RunStacker stacker_;
  Pacer pacer_{"compress", 1 << 20};
};

}  // namespace

absl::Status RoomLimitError(int64_t max_rooms) {
  return OverLimit("the map needs more than the limit of ", max_rooms,
                   " rooms, as happens when many obstacles cross; `max_rooms` raises the limit");
}

absl::StatusOr<RoomGraph> Compress(const Rect& bounds, std::vector<Rect> obstacles,
                                   Diagonal diagonal, int64_t max_rooms) {
  if (!std::ranges::is_sorted(obstacles, {}, [](const Rect& r) { return KeyOf(r.low()); }))
    SortRects(obstacles);
  max_rooms = std::min(max_rooms, kHighestMaxRooms);
  // Whole rows are faster than the sweep, while few obstacles go on from one to the next.
  constexpr int64_t kMostRowsPerObstacle = 24;
  constexpr int64_t kFreeWork = 4096;
  {
    RowScanner rows(obstacles, bounds.y1, bounds.y2);
    RoomStacker stacker(diagonal, obstacles.size());
    Buffer<int32_t> scratch;
    while (rows.work() <= kMostRowsPerObstacle * rows.started() + kFreeWork) {
      const auto [y1, y2, blocked] = rows.Next();
      GR_TRY(
          stacker.AddRows(y1, y2, GapsBetween(blocked, bounds.x1, bounds.x2, scratch), max_rooms));
      if (rows.done()) return stacker.Finish();
    }
  }
  return SweepRooms(bounds, obstacles, diagonal, max_rooms);
}

absl::StatusOr<RoomGraph> Compress(const Bitmap& bitmap, Diagonal diagonal, int64_t max_rooms) {
  const Rect& bounds = bitmap.bounds;
  RoomStacker stacker(diagonal, 0);
  Buffer<int32_t> scratch;
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
    GR_TRY(stacker.AddRows(y, y, bitmap.FreeRuns(y, bounds.x1, bounds.x2, scratch),
                           std::min(max_rooms, kHighestMaxRooms)));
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
  GR_ASSIGN(std::vector<Rect> free, Complement(bounds, std::move(rects), max_rooms));
  return Complement(bounds, std::move(free));
}

}  // namespace gridreach

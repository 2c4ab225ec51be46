// The compression stage: from obstacles to rooms and doors.
//
//   . . . . . .      a a a a a a
//   . . # # . .      b b # # c c      doors: a-b, a-c, b-d, c-d
//   . . # # . .      b b # # c c
//   . . . . . #      d d d d d #
//
// A room is a free run of a row, extended down while it stays the same. Rooms depend only on which
// cells are blocked, not on how the obstacles divide them up.

#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/limits.h"
#include "gridreach/model.h"

namespace gridreach {

struct Bitmap;

// Joins two rooms that touch: `upper` ends in the row before `lower` starts.
struct Door {
  uint32_t upper = 0;
  uint32_t lower = 0;
};

struct RoomGraph {
  std::vector<Rect> rooms;  // In order of y1, then x1.
  std::vector<Door> doors;  // In order of `lower`, then left to right.
};

// Obstacles must lie inside `bounds`; they may overlap, and come in any order. Only kSqueeze puts
// doors between rooms that touch at a corner. O((obstacles + rooms) log obstacles).
absl::StatusOr<RoomGraph> Compress(const Rect& bounds, std::vector<Rect> obstacles,
                                   Diagonal diagonal, int64_t max_rooms = kHighestMaxRooms);

// The same for the obstacles of a bitmap.
absl::StatusOr<RoomGraph> Compress(const Bitmap& bitmap, Diagonal diagonal, int64_t max_rooms);

// The cells of `bounds` that `rects` do not cover, as rooms.
absl::StatusOr<std::vector<Rect>> Complement(const Rect& bounds, std::vector<Rect> rects,
                                             int64_t max_rooms = kHighestMaxRooms);

// The cells that `rects` cover, as rooms: disjoint, and merged where they can be. The limit
// applies only where so many cross that the work could grow as their square.
absl::StatusOr<std::vector<Rect>> Union(const Rect& bounds, std::vector<Rect> rects,
                                        int64_t max_rooms = kHighestMaxRooms);

// The most rooms that so many obstacles make, if none cross.
inline int64_t UsualRooms(size_t obstacles) { return 3 * static_cast<int64_t>(obstacles) + 1; }

absl::Status RoomLimitError(int64_t max_rooms);

}  // namespace gridreach

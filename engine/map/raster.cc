#include "map/raster.h"

#include <algorithm>
#include <cstring>

#include "base/progress.h"
#include "base/status.h"
#include "map/checks.h"

namespace gridreach {
namespace {

// The first blocked cell at or after `x`, or the row's size. Free space goes by a word at a time.
size_t NextBlocked(std::span<const uint8_t> row, size_t x) {
  for (uint64_t word = 0; x + sizeof word <= row.size(); x += sizeof word) {
    std::memcpy(&word, &row[x], sizeof word);
    if (word != 0) break;
  }
  while (x < row.size() && row[x] == 0) ++x;
  return x;
}

size_t NextFree(std::span<const uint8_t> row, size_t x) {
  const void* found = std::memchr(&row[x], 0, row.size() - x);
  return found == nullptr ? row.size() : static_cast<const uint8_t*>(found) - row.data();
}

}  // namespace

absl::Status RasterBuilder::AddRow(std::span<const uint8_t> blocked) {
  if (rows_ > kMaxCoordinate) return BoundsOfSize(width_, int64_t{rows_} + 1).status();
  if (rows_ % 64 == 63) GR_TRY(Checkpoint("read", rows_));
  width_ = std::max<int64_t>(width_, std::ssize(blocked));
  next_.clear();
  auto above = open_.begin();
  for (size_t x = NextBlocked(blocked, 0); x < blocked.size(); x = NextBlocked(blocked, x)) {
    Rect run = {.x1 = static_cast<int32_t>(x), .y1 = rows_, .y2 = rows_};
    x = NextFree(blocked, x);
    run.x2 = static_cast<int32_t>(x - 1);
    while (above != open_.end() && above->x1 < run.x1) Close(*above++);
    if (above != open_.end() && above->x1 == run.x1 && above->x2 == run.x2) run.y1 = above++->y1;
    next_.push_back(run);
  }
  while (above != open_.end()) Close(*above++);
  open_.swap(next_);
  ++rows_;
  return CheckObstacleCount(std::ssize(cells_) + std::ssize(rects_) + std::ssize(open_));
}

void RasterBuilder::Close(const Rect& obstacle) {
  if (obstacle.area() == 1) {
    cells_.push_back(obstacle.low());
  } else {
    rects_.push_back(obstacle);
  }
}

absl::StatusOr<Map> RasterBuilder::Finish(bool bottom_up) {
  GR_ASSIGN(const Rect bounds, BoundsOfSize(width_, rows_));
  for (const Rect& obstacle : open_) Close(obstacle);
  if (bottom_up) {
    for (Point& cell : cells_) cell.y = bounds.y2 - cell.y;
    for (Rect& r : rects_) r = {r.x1, bounds.y2 - r.y2, r.x2, bounds.y2 - r.y1};
  }
  Map map(bounds);
  map.BlockAll(cells_);
  map.BlockAll(rects_);
  return map;
}

}  // namespace gridreach

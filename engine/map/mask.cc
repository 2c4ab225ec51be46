// Between maps and masks of one byte a cell.

#include <algorithm>

#include "base/progress.h"
#include "base/status.h"
#include "gridreach/map.h"
#include "map/bitmap.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "map/rects.h"

namespace gridreach {
namespace {

absl::StatusOr<Bitmap> PackMask(std::span<const uint8_t> blocked, int64_t width, int64_t height,
                                Point corner) {
  GR_ASSIGN(const Rect size, BoundsOfSize(width, height));
  if (std::ssize(blocked) != size.area()) {
    return Invalid("the mask has ", blocked.size(), " bytes for ", size.area(), " cells");
  }
  const Rect bounds =
      Clamped(corner.x, corner.y, corner.x + width - 1, corner.y + height - 1, Rect::Open());
  if (bounds.width() != width || bounds.height() != height) {
    return Invalid("a mask at ", ToString(corner), " is beyond the coordinate limit of ±",
                   kMaxCoordinate);
  }
  return Bitmap::OfMask(bounds, blocked);
}

// Clears the bytes of the free cells in `part`, which is inside both `window` and the bitmap.
absl::Status UnpackFree(const Bitmap& bitmap, const Rect& part, const Rect& window,
                        std::span<uint8_t> blocked) {
  Buffer<int32_t> scratch;
  for (int32_t y = part.y1; y <= part.y2; ++y) {
    if (y % 256 == 0) GR_TRY(Checkpoint("mask", y - part.y1, part.height()));
    const Edges runs = bitmap.FreeRuns(y, part.x1, part.x2, scratch);
    for (size_t i = 0; i < runs.size(); i += 2) {
      std::fill_n(&blocked[CellNumber(window, {runs[i], y})], runs[i + 1] - runs[i], 0);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Map> Map::FromMask(std::span<const uint8_t> blocked, int64_t width, int64_t height) {
  GR_ASSIGN(const Bitmap bitmap, PackMask(blocked, width, height, {}));
  Map map = Obstacles::OfBitmap(bitmap).ToMap(bitmap.bounds);
  GR_TRY(CheckObstacleCount(map.obstacle_count()));
  return map;
}

absl::StatusOr<std::vector<Rect>> OutlineOfMask(std::span<const uint8_t> blocked, int64_t width,
                                                int64_t height, Point corner) {
  GR_ASSIGN(const Bitmap bitmap, PackMask(blocked, width, height, corner));
  GR_TRY(CheckObstacleCount(bitmap.CountOutline()));
  return bitmap.Outline(bitmap.bounds);
}

absl::Status Map::ToMask(const Rect& window, std::span<uint8_t> blocked) const {
  GR_TRY(CheckWindow(window, blocked.size()));
  std::ranges::fill(blocked, 1);
  const Rect part = window.Intersection(bounds_);
  if (part.empty()) return absl::OkStatus();

  const Bitmap* bitmap = base() == nullptr ? nullptr : base()->bitmap();
  const auto block_cell = [&](Point cell) {
    if (part.Contains(cell)) blocked[CellNumber(window, cell)] = 1;
  };
  BitmapPainter painter(part);
  const auto paint = [&](const auto& rects) -> absl::Status {
    constexpr int64_t kWordsPerCheckpoint = 1 << 24;
    Pacer pacer("mask", kWordsPerCheckpoint);
    for (const Rect& rect : rects) {
      if (!rect.Overlaps(part)) continue;
      painter.Block(rect.Intersection(part));
      GR_TRY(pacer.Add(BitmapPainter::CostOf(rect.Intersection(part))));
    }
    return absl::OkStatus();
  };
  GR_TRY(paint(rects_));
  if (base() != nullptr) GR_TRY(bitmap ? paint(bitmap->Outline(part)) : paint(base()->rects()));
  GR_TRY(UnpackFree(std::move(painter).Finish(), part, window, blocked));
  std::ranges::for_each(cells_, block_cell);
  if (base() != nullptr && bitmap == nullptr) {
    std::ranges::for_each(base()->cells(), block_cell, CellOf);
  }
  return absl::OkStatus();
}

}  // namespace gridreach

#include "compress/subtract.h"

#include "base/status.h"
#include "compress/compress.h"
#include "map/bitmap.h"
#include "spatial/box_tree.h"

namespace gridreach {
namespace {

Bitmap SubtractFromBits(const Bitmap& old, std::span<const Rect> rects) {
  BitmapPainter rest(old.bounds);
  for (const Rect& rect : rects) rest.Block(rect);
  for (int32_t y = old.bounds.y1; y <= old.bounds.y2; ++y) {
    const std::span<uint64_t> row = rest.Row(y);
    InvertRow(row, old.bounds.width());
    std::ranges::transform(row, old.Row(y), row.begin(), std::bit_or());
  }
  return std::move(rest).Finish();
}

}  // namespace

absl::StatusOr<Obstacles> Subtract(const Obstacles& obstacles, std::span<const Rect> rects,
                                   int64_t max_rooms, int threads) {
  if (const Bitmap* bitmap = obstacles.bitmap()) {
    return Obstacles::InBitmap(SubtractFromBits(*bitmap, rects));
  }
  const BoxTree cleared = BoxTree::Of(rects);
  std::vector<Rect> kept;
  std::vector<Rect> holes;
  for (const Rect& obstacle : obstacles.AsRects()) {
    holes.clear();
    cleared.Search([&](const Rect& box) { return box.Overlaps(obstacle); },
                   [&](size_t i) {
                     holes.push_back(cleared.boxes()[i].Intersection(obstacle));
                     return holes.back() != obstacle;
                   });
    if (holes.empty()) {
      kept.push_back(obstacle);
    } else if (holes.back() != obstacle) {
      GR_ASSIGN(const std::vector<Rect> rest, Complement(obstacle, holes, max_rooms));
      kept.insert(kept.end(), rest.begin(), rest.end());
    }
  }
  return Obstacles::OfRects(std::move(kept), threads);
}

}  // namespace gridreach

#include "live/rebuild.h"

#include "compress/compress.h"
#include "map/bitmap.h"
#include "map/checks.h"
#include "map/rects.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

absl::StatusOr<Index> RebuildWith(const IndexData& old, Obstacles obstacles) {
  GR_TRY(CheckObstacleCount(static_cast<int64_t>(obstacles.size())));
  return BuildIndex({old.bounds, old.model, old.legend, std::move(obstacles)}, old.max_rooms,
                    old.threads);
}

// What `old` blocks, less `rects`.
Bitmap Without(const Bitmap& old, std::span<const Rect> rects) {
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

absl::StatusOr<Index> RebuildBlocked(const Index& index, std::span<const Rect> rects) {
  const IndexData& old = IndexData::Of(index);
  Map map = old.obstacles.ToMap(old.bounds);
  map.BlockAll(rects);
  GR_ASSIGN(Obstacles obstacles, Obstacles::Of(map, old.threads));
  return RebuildWith(old, std::move(obstacles));
}

absl::StatusOr<Index> RebuildCleared(const Index& index, std::span<const Rect> rects) {
  const IndexData& old = IndexData::Of(index);
  if (const Bitmap* bitmap = old.obstacles.bitmap()) {
    return RebuildWith(old, Obstacles::InBitmap(Without(*bitmap, rects)));
  }
  const BoxTree cleared = BoxTree::Of(rects);
  std::vector<Rect> kept;
  std::vector<Rect> holes;
  for (const Rect& obstacle : old.obstacles.AsRects()) {
    holes.clear();
    cleared.Search([&](const Rect& box) { return box.Overlaps(obstacle); },
                   [&](size_t i) {
                     holes.push_back(cleared.boxes()[i].Intersection(obstacle));
                     return holes.back() != obstacle;
                   });
    if (holes.empty()) {
      kept.push_back(obstacle);
    } else if (holes.back() != obstacle) {
      GR_ASSIGN(const std::vector<Rect> rest, Complement(obstacle, holes, old.max_rooms));
      kept.insert(kept.end(), rest.begin(), rest.end());
    }
  }
  GR_ASSIGN(Obstacles obstacles, Obstacles::OfRects(std::move(kept), old.threads));
  return RebuildWith(old, std::move(obstacles));
}

absl::StatusOr<Index> RebuildFor(const Index& index, const Model& model, const Legend& legend) {
  const IndexData& old = IndexData::Of(index);
  return BuildIndex({old.bounds, model, legend, old.obstacles}, old.max_rooms, old.threads);
}

}  // namespace gridreach

#include "gridreach/tile_set.h"

#include <cmath>

#include "base/status.h"
#include "draw/marks.h"
#include "draw/palette.h"
#include "draw/scenery.h"

namespace gridreach {
namespace {

absl::StatusOr<Viewport> ViewportOf(const Tile& tile, const Rect& bounds) {
  if (tile.level < kFinestTileLevel || tile.level > kCoarsestTileLevel) {
    return Invalid("a tile's level must be from ", kFinestTileLevel, " to ", kCoarsestTileLevel);
  }
  const double zoom = std::ldexp(1.0, -tile.level);
  const auto side = static_cast<int64_t>(kTileSide / zoom);  // In cells.
  if (tile.column < 0 || tile.column > (bounds.width() - 1) / side || tile.row < 0 ||
      tile.row > (bounds.height() - 1) / side) {
    return Invalid("the tile is outside the map");
  }
  const int64_t x = bounds.x1 + tile.column * side;
  const int64_t y = bounds.y1 + tile.row * side;
  const Rect cells = Clamped(x, y, x + side - 1, y + side - 1, bounds);
  const auto pixels = [zoom](int64_t count) {
    return static_cast<int32_t>(std::ceil(static_cast<double>(count) * zoom));
  };
  return Viewport(cells.low(), zoom, zoom,
                  Rect::OfSize(pixels(cells.width()), pixels(cells.height())), bounds);
}

// Once a cell is large enough to pick out, a faint line runs along its first row and column.
void PaintCellEdges(Canvas& canvas) {
  constexpr int32_t kSmallestCell = 8;  // In pixels.
  constexpr Brush kFaint = {.colour = palette::kCellEdge, .opacity = kOpaque / 7};
  const auto cell = static_cast<int32_t>(1 / canvas.viewport().scale());
  if (cell < kSmallestCell) return;
  for (int32_t at = 0; at < kTileSide; at += cell) {
    canvas.Fill({at, 0, at, kTileSide - 1}, kFaint);
    canvas.Fill({0, at, kTileSide - 1, at}, kFaint);
  }
}

}  // namespace

struct TileSet::Data {
  Scenery scenery;
  BoxTree cuts;
};

absl::StatusOr<TileSet> TileSet::Build(const Index& index, TileOptions options) {
  GR_ASSIGN(Scenery scenery, Scenery::Build(index, options.layers, options.field));
  return TileSet(std::make_shared<const Data>(Data{std::move(scenery), BoxTree::Of(options.cuts)}));
}

absl::StatusOr<Picture> TileSet::Draw(const Tile& tile) const {
  const Index& index = data_->scenery.index();
  GR_ASSIGN(const Viewport viewport, ViewportOf(tile, index.bounds()));
  Canvas canvas(viewport);
  GR_TRY(data_->scenery.Paint(/*mark_size=*/1, canvas));
  PaintCuts(data_->cuts, /*mark_size=*/1, canvas);
  PaintCellEdges(canvas);
  return std::move(canvas).Finish(index.legend().frame.has_value());
}

double TileSet::field_range() const { return data_->scenery.field_range(); }

}  // namespace gridreach

#include "gridreach/tile_set.h"

#include <cmath>

#include "base/status.h"
#include "draw/marks.h"
#include "draw/palette.h"
#include "draw/scenery.h"
#include "map/globe.h"

namespace gridreach {
namespace {

// The cells that a tile would show if it started `offset` columns into `bounds`, and were at most
// `width` pixels wide.
Viewport ViewportOf(const Tile& tile, int64_t offset, int32_t width, const Rect& bounds) {
  const double zoom = std::ldexp(1.0, -tile.level);
  const auto cells_in = [zoom](int32_t pixels) { return static_cast<int64_t>(pixels / zoom); };
  const auto pixels_in = [zoom](int64_t cells) {
    return static_cast<int32_t>(std::ceil(static_cast<double>(cells) * zoom));
  };
  const int64_t x = bounds.x1 + offset;
  const int64_t y = bounds.y1 + tile.row * cells_in(kTileSide);
  const Rect cells = Clamped(x, y, x + cells_in(width) - 1, y + cells_in(kTileSide) - 1, bounds);
  return {cells.low(), zoom, zoom,
          Rect::OfSize(pixels_in(cells.width()), pixels_in(cells.height())), bounds};
}

// Two pictures of the same height.
Picture SideBySide(const Picture& left, const Picture& right) {
  Picture both = {.width = left.width + right.width, .height = left.height};
  for (int32_t y = 0; y < both.height; ++y) {
    for (const Picture* part : {&left, &right}) {
      const auto append_row = [&](const auto& from, auto& to) {
        to.insert(to.end(), from.begin() + y * part->width, from.begin() + (y + 1) * part->width);
      };
      append_row(part->colours, both.colours);
      append_row(part->symbols, both.symbols);
    }
  }
  return both;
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
  absl::StatusOr<Picture> Draw(const Viewport& viewport) const {
    Canvas canvas(viewport);
    GR_TRY(scenery.Paint(/*mark_size=*/1, canvas));
    PaintCuts(cuts, /*mark_size=*/1, canvas);
    PaintCellEdges(canvas);
    return std::move(canvas).Finish(scenery.index().legend().frame.has_value());
  }

  Scenery scenery;
  BoxTree cuts;
  bool repeats;
};

absl::StatusOr<TileSet> TileSet::Build(const Index& index, TileOptions options) {
  GR_ASSIGN(Scenery scenery, Scenery::Build(index, options.layers, options.field));
  const std::optional<Globe> globe = Globe::Of(index.bounds(), index.legend());
  return TileSet(std::make_shared<const Data>(Data{std::move(scenery), BoxTree::Of(options.cuts),
                                                   options.repeats && globe && globe->wraps()}));
}

absl::StatusOr<Picture> TileSet::Draw(const Tile& tile) const {
  if (tile.level < kFinestTileLevel || tile.level > kCoarsestTileLevel) {
    return Invalid("a tile's level must be from ", kFinestTileLevel, " to ", kCoarsestTileLevel);
  }
  const Index& index = data_->scenery.index();
  const Legend& legend = index.legend();
  if (tile.floor < 0 || tile.floor >= legend.floor_count())
    return Invalid("there is no such floor");
  const Rect bounds = legend.floors ? (*legend.floors)[tile.floor].on_grid() : index.bounds();
  const int64_t side = int64_t{1} << (tile.level - kFinestTileLevel);  // In cells.
  const auto has = [side](int64_t place, int64_t cells) {
    return place >= 0 && place <= (cells - 1) / side;
  };
  if (!has(tile.row, bounds.height()) || !(data_->repeats || has(tile.column, bounds.width()))) {
    return Invalid("the tile is outside the map");
  }

  // Where the map repeats, a tile has a part for each time round.
  const int64_t width = bounds.width();
  const int64_t first = (tile.column % width + width) % width * (side % width);
  GR_ASSIGN(Picture picture, data_->Draw(ViewportOf(tile, first % width, kTileSide, bounds)));
  while (data_->repeats && picture.width < kTileSide) {
    const int64_t offset = (first + side * picture.width / kTileSide) % width;
    GR_ASSIGN(const Picture part,
              data_->Draw(ViewportOf(tile, offset, kTileSide - picture.width, bounds)));
    picture = SideBySide(picture, part);
  }
  return picture;
}

double TileSet::field_range() const { return data_->scenery.field_range(); }

}  // namespace gridreach

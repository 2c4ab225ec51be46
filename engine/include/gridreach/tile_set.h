// A map as the tiles of a web map, from the whole of it down to single cells.
//
//   absl::StatusOr<gridreach::TileSet> tiles = gridreach::TileSet::Build(*index);
//   tiles->Draw({.level = 4, .column = 2, .row = 0});  // Cells 8192,0 to 12287,4095.
//
// A tile costs what is in it, and tiles meet without seams. A TileSet is immutable, cheap to copy,
// and safe to share between threads.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/draw.h"

namespace gridreach {

inline constexpr int32_t kTileSide = 256;          // In pixels.
inline constexpr int32_t kFinestTileLevel = -8;    // One cell fills a tile.
inline constexpr int32_t kCoarsestTileLevel = 24;  // The coordinate range fills half of one.

struct Tile {
  int32_t level = 0;  // A pixel is 2^level cells a side.
  // From 0, at the map's lowest x and y.
  int64_t column = 0;
  int64_t row = 0;
  int32_t floor = 0;  // Each floor has its own tiles.
};

// As in Overlays. The other answers are small enough for a front end to draw.
struct TileOptions {
  Layers layers;
  std::vector<Rect> cuts;
  std::optional<Field> field;
  // Whether a map that wraps goes on for ever to the east and west, so that any column has tiles.
  bool repeats = false;
};

class TileSet {
 public:
  static absl::StatusOr<TileSet> Build(const Index& index, TileOptions options = {});

  // A tile at the map's highest x or y is cut short there. One beyond that is an error.
  absl::StatusOr<Picture> Draw(const Tile& tile) const;

  // The length, in cells, that has the last of the field's colours. 0 without a field.
  double field_range() const;

 private:
  struct Data;

  explicit TileSet(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace gridreach

// The layers of a Tiled map, and their tiles.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/tiled_node.h"

namespace gridreach {

// The highest bits of a tile's number flip and turn it.
inline constexpr uint32_t kTileFlips = 0xf000'0000;

// A finite layer is one chunk.
struct TiledChunk {
  Rect area;
  TiledNode holder;  // Of its data.
};

// A layer of tiles, or one that has objects.
struct TiledLayer {
  TiledNode node;
  std::string name;  // As "group/name", where the name alone is that of several.
  bool has_tiles = false;
  // How far it is drawn from its place on the grid, with its groups' offsets, in tiles.
  Position offset;
  std::vector<TiledChunk> chunks;
};

struct TiledFile {
  static absl::StatusOr<TiledFile> Of(const TiledNode& map);

  bool is_isometric = false;
  bool is_infinite = false;
  Position tile_size;              // In pixels.
  std::vector<TiledLayer> layers;  // From the lowest, in groups or not.
};

// The chunk's tile numbers, row by row, without their flips.
absl::StatusOr<std::vector<uint32_t>> TilesOf(const TiledLayer& layer, const TiledChunk& chunk);

}  // namespace gridreach

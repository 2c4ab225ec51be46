// What a Tiled map holds, whether it was XML or JSON.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/document.h"

namespace gridreach {

// A finite layer is one chunk.
struct TiledChunk {
  int64_t x = 0;
  int64_t y = 0;
  int64_t width = 0;
  int64_t height = 0;
  std::string text;             // If the layer has an encoding.
  std::vector<uint32_t> tiles;  // If not.
};

struct TiledLayer {
  std::string name;
  std::string encoding;
  std::string compression;
  // How far it is drawn from its place on the grid, with its groups' offsets, in tiles.
  Position offset;
  std::vector<TiledChunk> chunks;
};

// The numbers of the tiles that have each property or class, or a collision shape.
using TileMarks = std::map<std::string, std::vector<int64_t>>;

struct TilesetFile {
  std::string source;  // Relative to the map's file.
  int64_t first_tile = 0;
};

struct TiledFile {
  std::string orientation;
  bool is_infinite = false;
  std::vector<TiledLayer> layers;          // Those of tiles, in groups or not.
  std::vector<std::string> object_layers;  // The names of those that have objects.
  TileMarks marks;                         // Of the tilesets that it holds itself.
  std::vector<TilesetFile> tileset_files;

  static absl::StatusOr<TiledFile> Of(const Document& document);
};

// Adds the marks of a tileset that has a file of its own.
absl::Status AddMarks(const Document& tileset, int64_t first_tile, TileMarks& marks);

// The chunk's tile numbers, row by row, without their flips. Its size must have been checked.
absl::StatusOr<std::vector<uint32_t>> TilesOf(const TiledLayer& layer, const TiledChunk& chunk);

}  // namespace gridreach

// What a Tiled map holds, whether it was XML or JSON.

#pragma once

#include <cstdint>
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
  std::vector<TiledChunk> chunks;
};

struct TiledFile {
  std::string orientation;
  bool is_infinite = false;
  std::vector<TiledLayer> layers;  // Those of tiles, in groups or not.

  static absl::StatusOr<TiledFile> Of(const Document& document);
};

// The chunk's tile numbers, row by row, without their flips. Its size must have been checked.
absl::StatusOr<std::vector<uint32_t>> TilesOf(const TiledLayer& layer, const TiledChunk& chunk);

}  // namespace gridreach

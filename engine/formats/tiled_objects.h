// The objects of a Tiled map, as shapes.

#pragma once

#include <vector>

#include "formats/tiled_marks.h"

namespace gridreach {

struct TiledObject {
  Shape shape;  // In tiles: cell (x, y) is the unit square from x, y.
  Marks marks;  // Its layer's, its tile's, its template's and its own.
};

// Text is left out. `path` is the map's, and `tilesets` are its own.
absl::StatusOr<std::vector<TiledObject>> ObjectsOf(const TiledLayer& layer, const TiledFile& file,
                                                   const std::string& path,
                                                   const TiledLibrary::Tilesets& tilesets,
                                                   TiledLibrary& library);

}  // namespace gridreach

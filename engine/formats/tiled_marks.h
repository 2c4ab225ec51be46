// What a Tiled map says about its tiles and objects: their properties, classes and collision
// shapes.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/tiled_file.h"

namespace gridreach {

// The mark of a tile that has a collision shape.
inline constexpr const char* kCollisionMark = "collision";

struct Marks {
  // Takes the node's class and properties, in place of any of the same name.
  void Add(const TiledNode& node);
  // Takes those of a layer, where it has none of the same name.
  void AddOuter(const Marks& layer);
  // The words that `blocked` may say: the class, and each property as "name=value". A property that
  // is not false or 0 also goes by its name alone.
  std::vector<std::string> Words() const;

  std::string class_name;
  std::map<std::string, std::string> properties;
};

struct Tileset {
  std::map<int64_t, Marks> tiles;  // By their numbers within it.
  std::string object_alignment;
  Position tile_size;
};

// Opens the files that a map names, each once. A missing one is an error only if it is `needed`,
// since a map is often passed on without its art.
class TiledLibrary {
 public:
  explicit TiledLibrary(ReadRun& run) : run_(run) {}

  // By their first tiles' numbers.
  using Tilesets = std::map<int64_t, const Tileset*>;
  // Those of `owner`, a map or a template that is in the file `path`.
  absl::StatusOr<Tilesets> TilesetsOf(const TiledNode& owner, const std::string& path, bool needed);
  absl::StatusOr<TiledNode> Open(const std::string& path);

 private:
  struct File {
    std::unique_ptr<Document> document;
    TiledTree tree;
  };

  ReadRun& run_;
  std::map<std::string, File> files_;
  std::map<const void*, Tileset> tilesets_;  // By their nodes.
};

// A tile's tileset, which may be an empty one, and its marks.
std::pair<const Tileset&, Marks> FindTile(const TiledLibrary::Tilesets& tilesets, int64_t tile);

}  // namespace gridreach

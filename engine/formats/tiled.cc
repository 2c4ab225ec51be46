// From one layer of a Tiled map to obstacles.

#include <cmath>

#include "absl/strings/str_join.h"
#include "formats/palette.h"
#include "formats/readers.h"
#include "formats/tiled_file.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::StatusOr<const TiledLayer*> ChooseLayer(const TiledFile& file, const std::string& name) {
  if (std::ranges::count(file.object_layers, name) > 0 && !name.empty() &&
      std::ranges::count(file.layers, name, &TiledLayer::name) == 0) {
    return Invalid(Quoted(name), " is an object layer, and only tile layers are read");
  }
  if (file.layers.empty()) return Invalid("this is not a Tiled map with a tile layer");
  std::vector<const TiledLayer*> chosen;
  for (const TiledLayer& layer : file.layers) {
    if (name.empty() || layer.name == name) chosen.push_back(&layer);
  }
  if (chosen.size() == 1) return chosen[0];
  if (!name.empty() && !chosen.empty())
    return Invalid("several layers are called ", Quoted(name), "; rename one");
  const auto quoted = [](std::string* out, const TiledLayer& layer) { *out += Quoted(layer.name); };
  return Invalid(
      name.empty() ? "the map has several tile layers" : "no tile layer is called " + Quoted(name),
      "; choose with `layer` among ", absl::StrJoin(file.layers, ", ", quoted));
}

// A tileset whose file is missing marks nothing, since a map is often passed on without its art.
absl::Status AddMarksOfTilesetFiles(const Document& document, const ReadOptions& options,
                                    TiledFile& file, Files& files) {
  for (const auto& [source, first_tile] : file.tileset_files) {
    const std::string path = PathBeside(document.path, source);
    const auto tileset = Document::Read(path, Format::kTiled, files);
    if (absl::IsNotFound(tileset.status())) continue;
    GR_TRY(tileset.status());
    if (options.report != nullptr) options.report->AddFile(path, Format::kAuto, files);
    GR_TRY(At(path, AddMarks(**tileset, first_tile, file.marks)));
  }
  return absl::OkStatus();
}

// With no word from the user, any tile blocks. That is a guess if the map marks walls another way.
absl::Status CheckNoOtherWalls(const TiledFile& file, const TiledLayer& layer) {
  if (file.object_layers.empty() && file.marks.empty()) return absl::OkStatus();
  std::string choices = absl::StrCat("`layer` ", Quoted(layer.name), " blocks all its tiles");
  for (const auto& [mark, tiles] : file.marks) {
    absl::StrAppend(&choices, "; `blocked=", absl::StrJoin(tiles, ","), "` blocks those with ",
                    mark);
  }
  for (const std::string& name : file.object_layers) {
    absl::StrAppend(&choices, "; the object layer ", Quoted(name), " is not read, so draw its ",
                    "walls as tiles");
  }
  return Invalid("the map has objects or marked tiles, so say what blocks: ", choices);
}

absl::Status CheckInPlace(const TiledLayer& layer) {
  // Art is often nudged by a few pixels, and then each tile is still mostly in its own cell.
  if (std::abs(layer.offset.x) + std::abs(layer.offset.y) < 0.5) return absl::OkStatus();
  return Invalid("the layer ", Quoted(layer.name), " is offset by ", layer.offset.x, ",",
                 layer.offset.y, " tiles; in Tiled, set its offset and those of its groups to 0, ",
                 "and move its tiles instead");
}

absl::StatusOr<Rect> AreaOf(const TiledChunk& chunk) {
  GR_ASSIGN(const Rect size, BoundsOfSize(chunk.width, chunk.height));
  const auto fits = [](int64_t first, int32_t last) {
    return -kMaxCoordinate <= first && first <= kMaxCoordinate - last;
  };
  if (!fits(chunk.x, size.x2) || !fits(chunk.y, size.y2)) {
    return Invalid("a chunk is beyond the coordinate limit of ±", kMaxCoordinate);
  }
  const Point low = {static_cast<int32_t>(chunk.x), static_cast<int32_t>(chunk.y)};
  return Rect{low.x, low.y, low.x + size.x2, low.y + size.y2};
}

// Calls visit(run, meaning) for each run of equal tiles in a row, in order.
template <typename Visit>
absl::Status ForEachRun(const TiledLayer& layer, Palette& palette, const Visit& visit) {
  int64_t cells = 0;
  for (const TiledChunk& chunk : layer.chunks) {
    GR_ASSIGN(const Rect area, AreaOf(chunk));
    cells += area.area();
    if (cells > kMaxWholeCells)
      return OverLimit("a Tiled layer is limited to ", kMaxWholeCells, " cells");
  }
  for (const TiledChunk& chunk : layer.chunks) {
    const Rect area = *AreaOf(chunk);
    GR_ASSIGN(const std::vector<uint32_t> tiles, TilesOf(layer, chunk));
    const uint32_t* tile = tiles.data();
    for (int32_t y = area.y1; y <= area.y2; ++y) {
      for (int32_t x = area.x1; x <= area.x2; ++x, ++tile) {
        const int32_t first = x;
        for (; x < area.x2 && tile[1] == tile[0]; ++x) ++tile;
        GR_ASSIGN(const double meaning, palette.OfMark(*tile));
        GR_TRY(visit(Rect{first, y, x, y}, meaning));
      }
    }
  }
  return palette.Finish();
}

absl::StatusOr<Map> ReadFinite(const TiledLayer& layer, Palette& palette) {
  if (layer.chunks.size() != 1) return Invalid("the layer has chunks, but the map is not infinite");
  GridBuilder grid(palette.has_costs());
  GR_TRY(ForEachRun(layer, palette, [&](const Rect& run, double meaning) {
    for (int64_t i = 0; i < run.width(); ++i) grid.Add(meaning);
    return grid.column() == layer.chunks[0].width ? grid.EndRow() : absl::OkStatus();
  }));
  return grid.Finish();
}

// It reaches as far as the chunks of any layer, unless the options give bounds.
absl::StatusOr<Map> ReadInfinite(const TiledFile& file, const TiledLayer& layer, Palette& palette,
                                 ReadOptions options) {
  std::optional<Rect> hull;
  for (const TiledLayer& any : file.layers) {
    for (const TiledChunk& chunk : any.chunks) {
      GR_ASSIGN(const Rect area, AreaOf(chunk));
      hull = hull.value_or(area).Hull(area);
    }
  }
  if (!options.bounds && !hull) return Invalid("the infinite map is empty, so it needs `bounds`");
  const Rect bounds = options.bounds ? *options.bounds : *hull;
  // Between the chunks there is no tile.
  GR_ASSIGN(const double ground, palette.OfMark(0));
  options.invert = ground == kWall;
  std::vector<Rect> others;
  std::vector<Zone> zones = {{bounds, ground == kWall ? 1 : ground}};
  GR_TRY(ForEachRun(layer, palette, [&](const Rect& run, double meaning) {
    if (!run.Overlaps(bounds)) return absl::OkStatus();
    if ((meaning == kWall) != (ground == kWall)) others.push_back(run.Intersection(bounds));
    if (meaning != kWall && meaning != zones[0].cost) zones.push_back({run, meaning});
    return CheckObstacleCount(std::ssize(others) + std::ssize(zones));
  }));
  GR_ASSIGN(Map map, MapOfRects(bounds, std::move(others), options));
  GR_TRY(map.legend().AddZones(bounds, zones));
  return map;
}

}  // namespace

absl::StatusOr<Map> ReadTiled(const Document& document, const ReadOptions& options, Files& files) {
  GR_ASSIGN(TiledFile file, TiledFile::Of(document));
  GR_ASSIGN(const TiledLayer* layer, ChooseLayer(file, options.layer));
  if (file.orientation != "orthogonal" && file.orientation != "isometric") {
    return Invalid("the map's orientation is ", Quoted(file.orientation),
                   ", and only orthogonal and isometric maps are grids of squares");
  }
  GR_TRY(CheckInPlace(*layer));
  if (options.layer.empty() && options.blocked.empty()) {
    GR_TRY(AddMarksOfTilesetFiles(document, options, file, files));
    GR_TRY(CheckNoOtherWalls(file, *layer));
  }
  GR_ASSIGN(Palette palette, Palette::Make(options));
  return file.is_infinite ? ReadInfinite(file, *layer, palette, options)
                          : ReadFinite(*layer, palette);
}

}  // namespace gridreach

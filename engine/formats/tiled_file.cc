#include "formats/tiled_file.h"

#include <zlib.h>

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr int kDeepestGroup = 32;

absl::Status BadTileError() {
  return Invalid("the layer has a tile number that is not a whole number from 0");
}

absl::StatusOr<Rect> AreaOf(int64_t x, int64_t y, const TiledNode& sized) {
  GR_ASSIGN(const Rect size, BoundsOfSize(sized.Whole("width"), sized.Whole("height")));
  const auto fits = [](int64_t first, int32_t last) {
    return -kMaxCoordinate <= first && first <= kMaxCoordinate - last;
  };
  if (!fits(x, size.x2) || !fits(y, size.y2)) {
    return Invalid("a chunk is beyond the coordinate limit of ±", kMaxCoordinate);
  }
  const Point low = {static_cast<int32_t>(x), static_cast<int32_t>(y)};
  return Rect{low.x, low.y, low.x + size.x2, low.y + size.y2};
}

// What has the encoding, and the data or its chunks.
TiledNode DataOf(const TiledNode& layer) {
  return layer.is_xml() ? TiledNode(layer.xml().child("data")) : layer;
}

absl::Status AddChunks(bool is_infinite, TiledLayer& layer) {
  const TiledNode data = DataOf(layer.node);
  for (const TiledNode& chunk : data.Children("chunk", "chunks")) {
    if (!is_infinite) return Invalid("the layer has chunks, but the map is not infinite");
    GR_ASSIGN(const Rect area, AreaOf(chunk.Whole("x"), chunk.Whole("y"), chunk));
    layer.chunks.push_back({area, chunk});
  }
  if (is_infinite) return absl::OkStatus();
  GR_ASSIGN(const Rect area, AreaOf(0, 0, layer.node));
  layer.chunks.push_back({area, data});
  return absl::OkStatus();
}

// Names each layer with its groups.
absl::Status AddLayers(const TiledLayer& group, int depth, TiledFile& file) {
  if (depth > kDeepestGroup) {
    return OverLimit("groups are nested more than ", kDeepestGroup, " deep");
  }
  std::vector<TiledNode> nodes = group.node.Children("", "layers");
  for (const pugi::xml_node& child : group.node.xml().children()) nodes.emplace_back(child);
  for (const TiledNode& node : nodes) {
    const std::string type = node.is_xml() ? node.xml().name() : node.Text("type");
    TiledLayer layer = {
        .node = node,
        .name = absl::StrCat(group.name, depth > 0 ? "/" : "", node.Text("name").substr(0, 1000)),
        .has_tiles = type == "layer" || type == "tilelayer",
        .offset = {group.offset.x + node.Number("x") + node.Number("offsetx") / file.tile_size.x,
                   group.offset.y + node.Number("y") + node.Number("offsety") / file.tile_size.y}};
    if (type == "group" || node.Has("layers")) GR_TRY(AddLayers(layer, depth + 1, file));
    if (layer.has_tiles) GR_TRY(AddChunks(file.is_infinite, layer));
    if (layer.has_tiles || !node.Children("object", "objects").empty()) {
      file.layers.push_back(std::move(layer));
    }
  }
  return absl::OkStatus();
}

// Takes zlib or gzip. Data that is not `size` bytes comes out as some other size.
absl::StatusOr<std::string> Inflated(std::string bytes, size_t size) {
  constexpr size_t kBestRatio = 1032;
  constexpr int kEitherHeader = 32;
  std::string out(std::min(size, kBestRatio * bytes.size()) + 1, '\0');
  z_stream stream = {.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                     .avail_in = static_cast<uInt>(bytes.size()),
                     .next_out = reinterpret_cast<Bytef*>(out.data()),
                     .avail_out = static_cast<uInt>(out.size())};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) return OverLimit("out of memory");
  const int result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (result != Z_STREAM_END && stream.avail_out != 0)
    return Invalid("the layer's compressed data is damaged");
  out.resize(stream.total_out);
  return out;
}

absl::StatusOr<std::vector<uint32_t>> FromBase64(absl::string_view text,
                                                 const std::string& compression, int64_t count) {
  std::string bytes;
  if (!absl::Base64Unescape(absl::StripAsciiWhitespace(text), &bytes)) {
    return Invalid("the layer's data is not valid base64");
  }
  if (compression == "zlib" || compression == "gzip") {
    GR_ASSIGN(bytes, Inflated(std::move(bytes), 4 * count));
  } else if (!compression.empty()) {
    return Invalid("the layer is compressed with ", Quoted(compression),
                   "; in Tiled, set the map's Tile Layer Format to CSV, zlib or gzip");
  }
  if (bytes.size() % 4 != 0) return Invalid("the layer's data is not as long as its size says");
  std::vector<uint32_t> tiles(bytes.size() / 4);
  std::ranges::copy(bytes, reinterpret_cast<char*>(tiles.data()));
  return tiles;
}

absl::StatusOr<std::vector<uint32_t>> DecodeTiles(const TiledNode& data, const TiledChunk& chunk) {
  const TiledNode& holder = chunk.holder;
  std::vector<uint32_t> tiles;
  if (!holder.is_xml() && MemberOf(holder.json(), "data").IsArray()) {
    for (const Json& tile : MemberOf(holder.json(), "data").GetArray()) {
      if (!tile.IsUint()) return BadTileError();
      tiles.push_back(tile.GetUint());
    }
    return tiles;
  }
  const absl::string_view text =
      holder.is_xml() ? holder.xml().child_value() : TextOf(MemberOf(holder.json(), "data"));
  const std::string encoding = data.Text("encoding");
  if (encoding == "base64") return FromBase64(text, data.Text("compression"), chunk.area.area());
  if (encoding == "csv") {
    for (const absl::string_view field : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
      if (!absl::SimpleAtoi(field, &tiles.emplace_back())) return BadTileError();
    }
  } else if (!encoding.empty()) {
    return Invalid("the layer's encoding ", Quoted(encoding), " is not csv or base64");
  }
  for (const pugi::xml_node& tile : holder.xml().children("tile")) {
    const char* const number = tile.attribute("gid").as_string("0");
    if (!absl::SimpleAtoi(number, &tiles.emplace_back())) return BadTileError();
  }
  return tiles;
}

}  // namespace

absl::StatusOr<TiledFile> TiledFile::Of(const TiledNode& map) {
  const std::string orientation = map.Text("orientation");
  TiledFile file = {.is_isometric = orientation == "isometric",
                    .is_infinite = map.Text("infinite") == "1" || map.Text("infinite") == "true",
                    .tile_size = {std::max(map.Number("tilewidth"), 1.0),
                                  std::max(map.Number("tileheight"), 1.0)}};
  GR_TRY(AddLayers({.node = map}, 0, file));
  if (file.layers.empty()) return Invalid("this is not a Tiled map with tiles or objects");
  if (orientation != "orthogonal" && !file.is_isometric) {
    return Invalid("the map's orientation is ", Quoted(orientation),
                   ", and only orthogonal and isometric maps are grids of squares");
  }
  std::map<std::string, int> uses;
  for (const TiledLayer& layer : file.layers) ++uses[layer.node.Text("name")];
  for (TiledLayer& layer : file.layers) {
    if (const std::string name = layer.node.Text("name"); uses[name] == 1) layer.name = name;
  }
  return file;
}

absl::StatusOr<std::vector<uint32_t>> TilesOf(const TiledLayer& layer, const TiledChunk& chunk) {
  GR_ASSIGN(std::vector<uint32_t> tiles, DecodeTiles(DataOf(layer.node), chunk));
  if (std::ssize(tiles) != chunk.area.area()) {
    return Invalid("the layer has ", tiles.size(), " tiles for a size of ", chunk.area.width(), "x",
                   chunk.area.height());
  }
  for (uint32_t& tile : tiles) tile &= ~kTileFlips;
  return tiles;
}

}  // namespace gridreach

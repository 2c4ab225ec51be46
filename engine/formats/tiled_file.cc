#include "formats/tiled_file.h"

#include <zlib.h>

#include <cstring>
#include <pugixml.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "text/fields.h"

namespace gridreach {
namespace {

constexpr int kDeepestGroup = 32;

absl::Status BadTileError() {
  return Invalid("the layer has a tile number that is not a whole number from 0");
}

absl::Status AddXmlLayers(const pugi::xml_node& parent, int depth,
                          std::vector<TiledLayer>& layers) {
  if (depth > kDeepestGroup)
    return OverLimit("groups are nested more than ", kDeepestGroup, " deep");
  for (const pugi::xml_node& node : parent.children("group"))
    GR_TRY(AddXmlLayers(node, depth + 1, layers));
  for (const pugi::xml_node& node : parent.children("layer")) {
    const pugi::xml_node data = node.child("data");
    TiledLayer& layer = layers.emplace_back(TiledLayer{node.attribute("name").value(),
                                                       data.attribute("encoding").value(),
                                                       data.attribute("compression").value()});
    const auto add = [&](const pugi::xml_node& sized, const pugi::xml_node& holder) {
      TiledChunk& chunk = layer.chunks.emplace_back(
          TiledChunk{holder.attribute("x").as_llong(), holder.attribute("y").as_llong(),
                     sized.attribute("width").as_llong(), sized.attribute("height").as_llong(),
                     holder.child_value()});
      for (const pugi::xml_node& tile : holder.children("tile")) {
        if (!absl::SimpleAtoi(tile.attribute("gid").as_string("0"), &chunk.tiles.emplace_back()))
          return BadTileError();
      }
      return absl::OkStatus();
    };
    if (!parent.root().child("map").attribute("infinite").as_bool()) GR_TRY(add(node, data));
    for (const pugi::xml_node& chunk : data.children("chunk")) GR_TRY(add(chunk, chunk));
  }
  return absl::OkStatus();
}

absl::Status AddJsonChunk(const Json& object, TiledLayer& layer) {
  const auto whole = [&](const char* name) {
    return MemberOf(object, name).IsInt64() ? MemberOf(object, name).GetInt64() : 0;
  };
  const Json& data = MemberOf(object, "data");
  TiledChunk& chunk = layer.chunks.emplace_back(TiledChunk{
      whole("x"), whole("y"), whole("width"), whole("height"), std::string(TextOf(data))});
  if (!data.IsArray()) return absl::OkStatus();
  layer.encoding.clear();
  for (const Json& tile : data.GetArray()) {
    if (!tile.IsUint()) return BadTileError();
    chunk.tiles.push_back(tile.GetUint());
  }
  return absl::OkStatus();
}

absl::Status AddJsonLayers(const Json& parent, int depth, std::vector<TiledLayer>& layers) {
  if (depth > kDeepestGroup)
    return OverLimit("groups are nested more than ", kDeepestGroup, " deep");
  if (!MemberOf(parent, "layers").IsArray()) return absl::OkStatus();
  for (const Json& object : MemberOf(parent, "layers").GetArray()) {
    const auto text = [&](const char* name) { return std::string(TextOf(MemberOf(object, name))); };
    GR_TRY(AddJsonLayers(object, depth + 1, layers));
    if (text("type") != "tilelayer") continue;
    TiledLayer& layer =
        layers.emplace_back(TiledLayer{text("name"), text("encoding"), text("compression")});
    if (const Json& chunks = MemberOf(object, "chunks"); chunks.IsArray()) {
      for (const Json& chunk : chunks.GetArray()) GR_TRY(AddJsonChunk(chunk, layer));
    } else {
      GR_TRY(AddJsonChunk(object, layer));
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

absl::StatusOr<std::vector<uint32_t>> FromBase64(const TiledLayer& layer, const TiledChunk& chunk) {
  std::string bytes;
  if (!absl::Base64Unescape(absl::StripAsciiWhitespace(chunk.text), &bytes)) {
    return Invalid("the layer's data is not valid base64");
  }
  if (layer.compression == "zlib" || layer.compression == "gzip") {
    GR_ASSIGN(bytes, Inflated(std::move(bytes), 4 * chunk.width * chunk.height));
  } else if (!layer.compression.empty()) {
    return Invalid("the layer is compressed with ", Quoted(layer.compression),
                   "; in Tiled, set the map's Tile Layer Format to CSV, zlib or gzip");
  }
  if (bytes.size() % 4 != 0) return Invalid("the layer's data is not as long as its size says");
  std::vector<uint32_t> tiles(bytes.size() / 4);
  std::ranges::copy(bytes, reinterpret_cast<char*>(tiles.data()));
  return tiles;
}

}  // namespace

absl::StatusOr<TiledFile> TiledFile::Of(const Document& document) {
  TiledFile file;
  if (!document.is_xml) {
    file.orientation = std::string(TextOf(MemberOf(document.json, "orientation")));
    file.is_infinite = MemberOf(document.json, "infinite").IsTrue();
    GR_TRY(AddJsonLayers(document.json, 0, file.layers));
    return file;
  }
  pugi::xml_document xml;
  const pugi::xml_parse_result parsed = xml.load_buffer(document.text.data(), document.text.size());
  if (!parsed)
    return Invalid("this is not valid XML, at byte ", parsed.offset, ": ", parsed.description());
  const pugi::xml_node map = xml.child("map");
  file.orientation = map.attribute("orientation").value();
  file.is_infinite = map.attribute("infinite").as_bool();
  GR_TRY(AddXmlLayers(map, 0, file.layers));
  return file;
}

absl::StatusOr<std::vector<uint32_t>> TilesOf(const TiledLayer& layer, const TiledChunk& chunk) {
  std::vector<uint32_t> tiles = chunk.tiles;
  if (layer.encoding == "base64") {
    GR_ASSIGN(tiles, FromBase64(layer, chunk));
  } else if (layer.encoding == "csv") {
    for (const absl::string_view field : absl::StrSplit(chunk.text, ',', absl::SkipWhitespace())) {
      if (!absl::SimpleAtoi(field, &tiles.emplace_back())) return BadTileError();
    }
  } else if (!layer.encoding.empty()) {
    return Invalid("the layer's encoding ", Quoted(layer.encoding), " is not csv or base64");
  }
  if (std::ssize(tiles) != chunk.width * chunk.height) {
    return Invalid("the layer has ", tiles.size(), " tiles for a size of ", chunk.width, "x",
                   chunk.height);
  }
  constexpr uint32_t kFlips = 0xf000'0000;
  for (uint32_t& tile : tiles) tile &= ~kFlips;
  return tiles;
}

}  // namespace gridreach

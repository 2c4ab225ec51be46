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

constexpr const char* kHasShape = "a collision shape";

// `value` is a property's, as text.
void Mark(absl::string_view name, absl::string_view value, int64_t tile, TileMarks& marks) {
  if (name.empty() || value == "false" || value == "0") return;
  marks[Quoted(name)].push_back(tile);
}

// `number(name)` gives a layer's or a group's attribute, and `tile` a tile's size in pixels.
template <typename Number>
Position Shifted(Position offset, const Number& number, Position tile) {
  return {offset.x + number("x") + number("offsetx") / std::max(tile.x, 1.0),
          offset.y + number("y") + number("offsety") / std::max(tile.y, 1.0)};
}

absl::Status ParseXml(const Document& document, pugi::xml_document& xml) {
  const pugi::xml_parse_result parsed = xml.load_buffer(document.text.data(), document.text.size());
  if (parsed) return absl::OkStatus();
  return Invalid("this is not valid XML, at byte ", parsed.offset, ": ", parsed.description());
}

void AddXmlMarks(const pugi::xml_node& tileset, int64_t first_tile, TileMarks& marks) {
  for (const pugi::xml_node& tile : tileset.children("tile")) {
    const int64_t number = first_tile + tile.attribute("id").as_uint();
    if (!tile.child("objectgroup").child("object").empty()) marks[kHasShape].push_back(number);
    for (const char* key : {"type", "class"}) Mark(tile.attribute(key).value(), "", number, marks);
    for (const pugi::xml_node& property : tile.child("properties").children("property")) {
      Mark(property.attribute("name").value(), property.attribute("value").value(), number, marks);
    }
  }
}

absl::Status AddXmlLayers(const pugi::xml_node& parent, int depth, Position offset,
                          TiledFile& file) {
  const pugi::xml_node map = parent.root().child("map");
  const auto offset_of = [&](const pugi::xml_node& node) {
    return Shifted(
        offset, [&](const char* name) { return node.attribute(name).as_double(); },
        {map.attribute("tilewidth").as_double(), map.attribute("tileheight").as_double()});
  };
  if (depth > kDeepestGroup)
    return OverLimit("groups are nested more than ", kDeepestGroup, " deep");
  for (const pugi::xml_node& node : parent.children("group"))
    GR_TRY(AddXmlLayers(node, depth + 1, offset_of(node), file));
  for (const pugi::xml_node& node : parent.children("objectgroup")) {
    if (!node.child("object").empty())
      file.object_layers.emplace_back(node.attribute("name").value());
  }
  for (const pugi::xml_node& node : parent.children("layer")) {
    const pugi::xml_node data = node.child("data");
    TiledLayer& layer = file.layers.emplace_back(
        TiledLayer{node.attribute("name").value(), data.attribute("encoding").value(),
                   data.attribute("compression").value(), offset_of(node)});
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
    if (!file.is_infinite) GR_TRY(add(node, data));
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

// None if it is no array.
std::span<const Json> ItemsOf(const Json& array) {
  return array.IsArray() ? std::span(array.Begin(), array.End()) : std::span<const Json>();
}

double NumberIn(const Json& object, const char* name) {
  return MemberOf(object, name).IsNumber() ? MemberOf(object, name).GetDouble() : 0;
}

int64_t TileNumberIn(const Json& object, const char* name) {
  return MemberOf(object, name).IsUint() ? MemberOf(object, name).GetUint() : 0;
}

void AddJsonMarks(const Json& tileset, int64_t first_tile, TileMarks& marks) {
  for (const Json& tile : ItemsOf(MemberOf(tileset, "tiles"))) {
    const int64_t number = first_tile + TileNumberIn(tile, "id");
    const Json& shapes = MemberOf(MemberOf(tile, "objectgroup"), "objects");
    if (!ItemsOf(shapes).empty()) marks[kHasShape].push_back(number);
    for (const char* key : {"type", "class"}) Mark(TextOf(MemberOf(tile, key)), "", number, marks);
    for (const Json& property : ItemsOf(MemberOf(tile, "properties"))) {
      const Json& value = MemberOf(property, "value");
      if (value.IsFalse() || (value.IsNumber() && value.GetDouble() == 0)) continue;
      Mark(TextOf(MemberOf(property, "name")), TextOf(value), number, marks);
    }
  }
}

absl::Status AddJsonLayers(const Json& map, const Json& parent, int depth, Position offset,
                           TiledFile& file) {
  if (depth > kDeepestGroup)
    return OverLimit("groups are nested more than ", kDeepestGroup, " deep");
  for (const Json& object : ItemsOf(MemberOf(parent, "layers"))) {
    const auto text = [&](const char* name) { return std::string(TextOf(MemberOf(object, name))); };
    const Position own = Shifted(offset, [&](const char* name) { return NumberIn(object, name); },
                                 {NumberIn(map, "tilewidth"), NumberIn(map, "tileheight")});
    GR_TRY(AddJsonLayers(map, object, depth + 1, own, file));
    if (!ItemsOf(MemberOf(object, "objects")).empty()) file.object_layers.push_back(text("name"));
    if (text("type") != "tilelayer") continue;
    TiledLayer& layer = file.layers.emplace_back(
        TiledLayer{text("name"), text("encoding"), text("compression"), own});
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
    for (const Json& tileset : ItemsOf(MemberOf(document.json, "tilesets"))) {
      const int64_t first = TileNumberIn(tileset, "firstgid");
      const std::string source(TextOf(MemberOf(tileset, "source")));
      if (!source.empty()) file.tileset_files.push_back({source, first});
      AddJsonMarks(tileset, first, file.marks);
    }
    GR_TRY(AddJsonLayers(document.json, document.json, 0, {}, file));
    return file;
  }
  pugi::xml_document xml;
  GR_TRY(ParseXml(document, xml));
  const pugi::xml_node map = xml.child("map");
  file.orientation = map.attribute("orientation").value();
  file.is_infinite = map.attribute("infinite").as_bool();
  for (const pugi::xml_node& tileset : map.children("tileset")) {
    const int64_t first = tileset.attribute("firstgid").as_uint();
    const std::string source = tileset.attribute("source").value();
    if (!source.empty()) file.tileset_files.push_back({source, first});
    AddXmlMarks(tileset, first, file.marks);
  }
  GR_TRY(AddXmlLayers(map, 0, {}, file));
  return file;
}

absl::Status AddMarks(const Document& tileset, int64_t first_tile, TileMarks& marks) {
  if (!tileset.is_xml) {
    AddJsonMarks(tileset.json, first_tile, marks);
    return absl::OkStatus();
  }
  pugi::xml_document xml;
  GR_TRY(ParseXml(tileset, xml));
  AddXmlMarks(xml.child("tileset"), first_tile, marks);
  return absl::OkStatus();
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

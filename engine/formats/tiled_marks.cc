#include "formats/tiled_marks.h"

#include "absl/strings/numbers.h"

namespace gridreach {
namespace {

// Before version 1.2, JSON had an object from names to values.
void AddPropertyObject(const Json& object, Marks& marks) {
  if (!object.IsObject()) return;
  for (const auto& [name, value] : object.GetObject()) {
    marks.properties[std::string(TextOf(name))] = SpellingOf(value);
  }
}

void AddTile(const TiledNode& tile, Marks& marks) {
  marks.Add(tile);
  const std::optional<TiledNode> shapes = tile.Child("objectgroup");
  if (shapes && !shapes->Children("object", "objects").empty()) {
    marks.properties.try_emplace(kCollisionMark, "true");
  }
}

Tileset TilesetOf(const TiledNode& node) {
  Tileset tileset = {.object_alignment = node.Text("objectalignment"),
                     .tile_size = {node.Number("tilewidth"), node.Number("tileheight")}};
  for (const TiledNode& tile : node.Children("tile", "tiles")) {
    AddTile(tile, tileset.tiles[tile.Whole("id")]);
  }
  // Before version 1.2, JSON had two objects, from tiles' numbers to these.
  const auto for_each_old = [&](const char* name, const auto& add) {
    if (node.is_xml() || !MemberOf(node.json(), name).IsObject()) return;
    for (const auto& [key, value] : MemberOf(node.json(), name).GetObject()) {
      if (uint32_t id = 0; absl::SimpleAtoi(TextOf(key), &id)) add(value, tileset.tiles[id]);
    }
  };
  for_each_old("tiles", [](const Json& tile, Marks& marks) { AddTile(TiledNode(tile), marks); });
  for_each_old("tileproperties", AddPropertyObject);
  return tileset;
}

}  // namespace

void Marks::Add(const TiledNode& node) {
  // Only version 1.9 calls the class of a tile or an object "class". A layer's "type" is its kind.
  const bool is_layer =
      node.Has("layers") || node.Has("objects") || node.Text("type") == "tilelayer";
  if (!is_layer && !node.Text("type").empty()) class_name = node.Text("type");
  if (!node.Text("class").empty()) class_name = node.Text("class");
  const TiledNode list = node.is_xml() ? TiledNode(node.xml().child("properties")) : node;
  for (const TiledNode& property : list.Children("property", "properties")) {
    // A value of several lines, or one that has members, is not spelled out.
    const bool is_plain =
        property.is_xml() ? property.Has("value") : !MemberOf(property.json(), "value").IsObject();
    properties[property.Text("name")] = is_plain ? property.Text("value") : "true";
  }
  if (!node.is_xml()) AddPropertyObject(MemberOf(node.json(), "properties"), *this);
}

void Marks::AddOuter(const Marks& layer) {
  properties.insert(layer.properties.begin(), layer.properties.end());
  if (!layer.class_name.empty()) properties.try_emplace(layer.class_name, "true");
}

std::vector<std::string> Marks::Words() const {
  std::vector<std::string> words;
  if (!class_name.empty()) words.push_back(class_name);
  for (const auto& [name, value] : properties) {
    if (name.empty()) continue;
    if (value != "false" && value != "0") words.push_back(name);
    words.push_back(absl::StrCat(name, "=", value));
  }
  return words;
}

absl::StatusOr<TiledNode> TiledLibrary::Open(const std::string& path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second.tree.root;
  GR_ASSIGN(std::unique_ptr<Document> document, Document::Read(path, Format::kTiled, run_.files));
  GR_ASSIGN(TiledTree tree, At(path, TiledTree::Of(*document)));
  if (ReadReport* report = run_.options.report) report->AddFile(path, Format::kAuto, run_.files);
  return files_.emplace(path, File{std::move(document), std::move(tree)}).first->second.tree.root;
}

absl::StatusOr<TiledLibrary::Tilesets> TiledLibrary::TilesetsOf(const TiledNode& owner,
                                                                const std::string& path,
                                                                bool needed) {
  std::vector<TiledNode> entries = owner.Children("tileset", "tilesets");
  if (!owner.is_xml() && owner.Has("tileset"))
    entries.emplace_back(MemberOf(owner.json(), "tileset"));
  Tilesets tilesets;
  for (const TiledNode& entry : entries) {
    const std::string source = entry.Text("source");
    absl::StatusOr<TiledNode> node = source.empty() ? entry : Open(PathBeside(path, source));
    if (absl::IsNotFound(node.status()) && !needed) node = entry;
    GR_TRY(node.status());
    const void* const key =
        node->is_xml() ? static_cast<const void*>(node->xml().internal_object()) : &node->json();
    if (!tilesets_.contains(key)) tilesets_[key] = TilesetOf(*node);
    tilesets[entry.Whole("firstgid")] = &tilesets_[key];
  }
  return tilesets;
}

std::pair<const Tileset&, Marks> FindTile(const TiledLibrary::Tilesets& tilesets, int64_t tile) {
  static const auto* const none = new Tileset;
  auto found = tilesets.upper_bound(tile);
  if (tile == 0 || found == tilesets.begin()) return {*none, {}};
  const auto& [first, tileset] = *--found;
  const auto marked = tileset->tiles.find(tile - first);
  return {*tileset, marked == tileset->tiles.end() ? Marks() : marked->second};
}

}  // namespace gridreach

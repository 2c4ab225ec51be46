#include "requests/viewer/tiles.h"

#include "gridreach/weak_points.h"

namespace gridreach::page {
namespace {

absl::StatusOr<TileSet> BuildTiles(const Index& index, const LayerChoice& layers) {
  TileOptions options = {.layers = {layers.regions, layers.terrain, layers.rooms}, .repeats = true};
  if (layers.cuts) {
    const std::optional<Query>& ends = layers.cuts_between;
    GR_ASSIGN(options.cuts, ends ? FindCuts(index, ends->from, ends->to) : FindCuts(index));
  }
  if (layers.field_source) {
    GR_ASSIGN(options.field, Field::Build(index, std::array{*layers.field_source}));
  }
  return TileSet::Build(index, std::move(options));
}

}  // namespace

absl::StatusOr<LayerChoice> LayerChoice::Of(const Call& call) {
  LayerChoice layers = {call.IsTrue("regions"), call.IsTrue("terrain"), call.IsTrue("rooms"),
                        call.IsTrue("cuts")};
  if (call.Has("cuts_from")) {
    GR_ASSIGN(layers.cuts_between.emplace().from, call.CellAt("cuts_from"));
    GR_ASSIGN(layers.cuts_between->to, call.CellAt("cuts_to"));
  }
  if (call.Has("field")) {
    GR_ASSIGN(layers.field_source, call.CellAt("field"));
  }
  return layers;
}

absl::StatusOr<TileSet> TileShelf::With(const LayerChoice& layers) {
  constexpr size_t kKept = 3;
  for (const auto& [kept_layers, tiles] : recent_) {
    if (kept_layers == layers) return tiles;
  }
  GR_ASSIGN(TileSet tiles, BuildTiles(index_, layers));
  recent_.emplace_front(layers, tiles);
  if (recent_.size() > kKept) recent_.pop_back();
  return tiles;
}

absl::Status AnswerTile(const Call& call, const TileSet& tiles) {
  Tile tile;
  GR_ASSIGN(const int64_t level, call.Whole("level"));
  tile.level = static_cast<int32_t>(std::clamp<int64_t>(level, INT32_MIN, INT32_MAX));
  GR_ASSIGN(tile.column, call.Whole("column"));
  GR_ASSIGN(tile.row, call.Whole("row"));
  GR_ASSIGN(tile.floor, call.Floor());
  GR_ASSIGN(const Picture picture, tiles.Draw(tile));
  call.out.Put("width", picture.width).Put("field_range", Measure{tiles.field_range()});
  call.bytes.assign(4 * picture.colours.size(), '\xff');
  static_assert(sizeof(Colour) == 3);
  for (size_t i = 0; i < picture.colours.size(); ++i) {
    std::memcpy(&call.bytes[4 * i], &picture.colours[i], sizeof(Colour));
  }
  return absl::OkStatus();
}

}  // namespace gridreach::page

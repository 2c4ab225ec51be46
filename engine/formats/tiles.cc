#include "formats/tiles.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {

absl::StatusOr<TileGrid> TileGrid::Make(absl::string_view free, absl::string_view blocked,
                                        const ReadOptions& options) {
  TileGrid grid;
  grid.own_obstacles_ = absl::StrJoin(absl::StrSplit(blocked, absl::ByLength(1)), ",");
  if (options.blocked.empty()) {
    for (const char tile : free) grid.Define({tile}, 1);
    for (const char tile : blocked) grid.Define({tile}, kWall);
  } else {
    grid.otherwise_ = 1;
    grid.bytes_.fill(1);
  }
  for (const std::string& tile : options.blocked) grid.Define(tile, kWall);
  for (const auto& [tile, cost] : options.costs) {
    if (!(cost > 0))
      return Invalid("the cost of ", Quoted(tile), " must be above 0; `blocked` makes walls");
    if (std::ranges::count(options.blocked, tile) > 0) {
      return Invalid(Quoted(tile), " is in both `blocked` and `costs`");
    }
    grid.Define(tile, cost);
    grid.has_costs_ |= cost != 1;
  }
  return grid;
}

absl::StatusOr<TileGrid> TileGrid::OfCharacters(absl::string_view free, absl::string_view blocked,
                                                const ReadOptions& options) {
  GR_ASSIGN(TileGrid grid, Make(free, blocked, options));
  for (const auto& [tile, meaning] : grid.words_) {
    if (std::ranges::count_if(tile, StartsTile) == 1) continue;
    return Invalid("this map's tiles are single characters, so ", Quoted(tile),
                   " matches none; put commas between tiles");
  }
  return grid;
}

void TileGrid::Define(const std::string& tile, double meaning) {
  words_[tile] = meaning;
  if (tile.size() == 1) bytes_[static_cast<uint8_t>(tile[0])] = meaning;
  if (const std::optional<double> number = ToNumber(tile)) numbers_[*number] = meaning;
}

void TileGrid::Add(double meaning) {
  row_.push_back(meaning == kWall ? 1 : 0);
  if (has_costs_) costs_.push_back(meaning == kWall ? 1 : meaning);
}

absl::Status TileGrid::AddTile(absl::string_view tile) {
  double meaning = tile.size() == 1 ? bytes_[static_cast<uint8_t>(tile[0])] : otherwise_;
  if (tile.size() != 1) {
    if (const auto word = words_.find(tile); word != words_.end()) meaning = word->second;
  }
  if (meaning == kUnknown) {
    return Invalid(
        "the tile ", Quoted(tile), " in column ", column() + 1,
        " is unknown; make such tiles passable, as with `costs=", absl::Utf8SafeCHexEscape(tile),
        "=1`, or list every obstacle, as with `blocked=", own_obstacles_, ",",
        absl::Utf8SafeCHexEscape(tile), "`");
  }
  Add(meaning);
  return absl::OkStatus();
}

absl::Status TileGrid::AddTiles(absl::string_view tiles) {
  if (!has_costs_) {
    const size_t first = row_.size();
    row_.resize(first + tiles.size());
    uint8_t* out = row_.data() + first;
    bool unknown = false;
    for (const char tile : tiles) {
      const double meaning = bytes_[static_cast<uint8_t>(tile)];
      *out++ = meaning < kUnknown ? 1 : 0;
      unknown |= meaning == kUnknown;
    }
    if (!unknown) return absl::OkStatus();
    row_.resize(first);
  }
  for (size_t i = 0; i < tiles.size(); ++i) GR_TRY(AddTile(tiles.substr(i, 1)));
  return absl::OkStatus();
}

void TileGrid::AddValue(absl::string_view text, std::optional<double> number) {
  if (number) {
    const auto known = numbers_.find(*number);
    Add(known == numbers_.end() ? 1 : known->second);
  } else {
    const auto known = words_.find(text);
    Add(known == words_.end() ? 1 : known->second);
  }
}

absl::Status TileGrid::EndRow() {
  if (has_costs_) GR_TRY(CheckTerrainSize(Rect::OfSize(column(), rows() + 1)));
  GR_TRY(raster_.AddRow(row_));
  row_.clear();
  return absl::OkStatus();
}

absl::StatusOr<Map> TileGrid::Finish() {
  GR_ASSIGN(Map map, raster_.Finish());
  if (has_costs_) GR_TRY(map.SetCosts(std::move(costs_)));
  return map;
}

}  // namespace gridreach

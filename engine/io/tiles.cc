#include "io/tiles.h"

#include "base/status.h"
#include "io/fields.h"
#include "map/checks.h"

namespace gridreach {

absl::StatusOr<TileGrid> TileGrid::Make(absl::string_view free, absl::string_view blocked,
                                        const ReadOptions& options) {
  TileGrid grid;
  if (options.blocked.empty()) {
    for (const char tile : free) grid.Define({tile}, 1);
    for (const char tile : blocked) grid.Define({tile}, kWall);
  } else {
    grid.otherwise_ = 1;
    grid.bytes_.fill(1);
  }
  for (const std::string& tile : options.blocked) grid.Define(tile, kWall);
  for (const auto& [tile, cost] : options.costs) {
    if (!(cost > 0)) return Invalid("the cost of ", Quoted(tile), " must be above 0");
    grid.Define(tile, cost);
    grid.has_costs_ |= cost != 1;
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
    return Invalid("the tile ", Quoted(tile), " in column ", column() + 1,
                   " is unknown; say what tiles mean with --blocked or --costs");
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

void TileGrid::AddNumber(double value) {
  const auto number = numbers_.find(value);
  Add(number == numbers_.end() ? 1 : number->second);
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

#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gridreach/io.h"
#include "map/raster.h"

namespace gridreach {

// A character of UTF-8 is one tile, however many bytes it has.
inline bool StartsTile(char byte) { return (byte & 0xc0) != 0x80; }

// Builds a map from rows of tiles, which are characters or a matrix's values. It applies the
// format's own tiles, `blocked` and `costs`.
class TileGrid {
 public:
  // `free` and `blocked` are the format's own tiles. With `blocked`, all that it omits are free.
  static absl::StatusOr<TileGrid> Make(absl::string_view free, absl::string_view blocked,
                                       const ReadOptions& options);

  // The same, for a format whose tiles are characters.
  static absl::StatusOr<TileGrid> OfCharacters(absl::string_view free, absl::string_view blocked,
                                               const ReadOptions& options);

  // Adds a tile to the current row. Fails if it has no meaning.
  absl::Status AddTile(absl::string_view tile);
  // Adds each byte as a tile.
  absl::Status AddTiles(absl::string_view tiles);
  // Adds a matrix's value. A number matches however it is spelled.
  void AddValue(absl::string_view text, std::optional<double> number);
  bool Knows(absl::string_view word) const { return words_.contains(word); }
  absl::Status EndRow();

  int32_t column() const { return static_cast<int32_t>(row_.size()); }
  int32_t rows() const { return raster_.rows(); }

  // Rows must have been equally wide.
  absl::StatusOr<Map> Finish();

 private:
  // A tile's meaning is its cost, or one of these.
  static constexpr double kWall = -1;
  static constexpr double kUnknown = 0;

  TileGrid() = default;
  void Define(const std::string& tile, double meaning);
  void Add(double meaning);

  std::string own_obstacles_;
  double otherwise_ = kUnknown;
  std::array<double, 256> bytes_{};
  std::map<std::string, double, std::less<>> words_;
  std::map<double, double> numbers_;
  bool has_costs_ = false;

  RasterBuilder raster_;
  std::vector<uint8_t> row_;
  std::vector<double> costs_;
};

}  // namespace gridreach

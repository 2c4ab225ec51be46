#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/map.h"
#include "map/raster.h"
#include "map/terrain.h"

namespace gridreach {

// A cell's meaning is its cost, or this.
inline constexpr double kWall = -1;

inline std::span<const uint8_t> BytesOf(absl::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

// Builds a map from the meanings of its cells, for every format that has one value a cell.
class GridBuilder {
 public:
  enum class Order : uint8_t {
    kByRows,
    kFromLastRow,  // The first row given has the highest y.
    kByColumns,    // Each "row" given is a column.
  };

  explicit GridBuilder(bool has_costs, Order order = Order::kByRows);

  // For a size that a header states: refuses it if it is past the limits.
  absl::Status Expect(int64_t width, int64_t height);

  // These add to the current row.
  void Add(double meaning) {
    if (column_ == row_.size()) row_.resize(2 * column_ + 64);
    row_[column_++] = meaning == kWall ? 1 : 0;
    if (has_costs_) row_costs_.push_back(meaning == kWall ? 1 : meaning);
  }
  void AddRun(double meaning, size_t count);
  // `meaning_of` is asked once about each byte that occurs in the whole grid.
  absl::Status AddBytes(std::span<const uint8_t> bytes,
                        absl::FunctionRef<absl::StatusOr<double>(uint8_t)> meaning_of);
  // Makes room for `count` cells of a grid that has no costs. Set each to 1 for a wall, or to 0.
  std::span<uint8_t> AddMask(size_t count) {
    if (row_.size() < column_ + count) row_.resize(2 * column_ + count);
    column_ += count;
    return std::span(row_).subspan(column_ - count, count);
  }
  absl::Status EndRow();

  // These add a whole row, of a grid that has no costs. Any byte but 0 is a wall.
  absl::Status AddMaskRow(std::span<const uint8_t> walls);
  absl::Status AddBitRow(std::span<const uint64_t> walls, int64_t width);

  int64_t column() const { return static_cast<int64_t>(column_); }
  int32_t rows() const { return rows_; }
  // Says that the error is about the next cell.
  absl::Status AtColumn(const absl::Status& error) const;

  // Rows must have been equally wide.
  absl::StatusOr<Map> Finish();

 private:
  struct ByteRange {
    uint8_t low = 0;
    uint8_t high = 0;
    uint8_t is_wall = 0;
  };

  void FindRanges();
  size_t Classify(std::span<const uint8_t> bytes, uint8_t* walls) const;
  void AddColumn(std::span<const uint8_t> walls);
  absl::Status TurnColumnsToRows();
  template <typename Cost>
  CostRaster InOrderOfRows(std::vector<Cost> costs) const;

  const bool has_costs_;
  const Order order_;
  RasterBuilder raster_;
  CostList costs_;
  int64_t expected_costs_ = 0;
  std::vector<double> row_costs_;
  std::vector<uint8_t> row_;  // Not 0 for a wall. It never shrinks.
  size_t column_ = 0;
  size_t width_ = 0;
  int32_t rows_ = 0;

  static constexpr uint8_t kUnseen = 2;
  std::array<uint8_t, 256> is_wall_{};  // Or kUnseen.
  std::array<double, 256> cost_of_{};
  std::vector<ByteRange> ranges_;  // Of the bytes that have been seen.

  // By columns: each eight of them, as one byte for each y.
  std::vector<std::vector<uint8_t>> strips_;
};

}  // namespace gridreach

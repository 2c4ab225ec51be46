#include "formats/grid_builder.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"

namespace gridreach {
namespace {

using SixteenBytes = uint8_t __attribute__((vector_size(16)));
using SixteenSigned = int8_t __attribute__((vector_size(16)));
using ByteBlock = std::array<SixteenBytes, 4>;

// Up to this many ranges of bytes, comparing with each beats a table.
constexpr size_t kMostCompared = 8;

// Ranges of bytes. Processors compare signed bytes, so each range is shifted to start at -128.
class ByteSet {
 public:
  void Add(uint8_t low, uint8_t high) {
    shifts_[size_] = SixteenBytes{} + static_cast<uint8_t>(128 - low);
    ends_[size_++] = SixteenSigned{} + static_cast<int8_t>(high - low - 128);
  }

  // All ones where `block` has a byte that is in no range, and elsewhere 0.
  ByteBlock Miss(const ByteBlock& block) const {
    ByteBlock missed;
    missed.fill(~SixteenBytes{});
    for (size_t i = 0; i < size_; ++i) {
      for (size_t k = 0; k < block.size(); ++k) {
        missed[k] &= std::bit_cast<SixteenBytes>(
            std::bit_cast<SixteenSigned>(block[k] + shifts_[i]) > ends_[i]);
      }
    }
    return missed;
  }

 private:
  std::array<SixteenBytes, kMostCompared> shifts_{};
  std::array<SixteenSigned, kMostCompared> ends_{};
  size_t size_ = 0;
};

// Marks the walls of whole blocks, until one has a byte that is in neither set. Returns how far.
size_t ClassifyBlocks(std::span<const uint8_t> bytes, const ByteSet& walls, const ByteSet& floors,
                      uint8_t* out) {
  size_t at = 0;
  for (ByteBlock block; at + sizeof block <= bytes.size(); at += sizeof block) {
    std::memcpy(block.data(), &bytes[at], sizeof block);
    const ByteBlock no_wall = walls.Miss(block);
    const ByteBlock no_floor = floors.Miss(block);
    SixteenBytes unknown = {};
    for (size_t k = 0; k < block.size(); ++k) unknown |= no_wall[k] & no_floor[k];
    const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(unknown);
    if ((low | high) != 0) break;
    std::memcpy(out + at, no_floor.data(), sizeof no_floor);
  }
  return at;
}

template <typename Cost>
std::vector<Cost> TransposedCosts(const std::vector<Cost>& costs, size_t rows, size_t columns) {
  constexpr size_t kTile = 16;  // Rows that are read together, to write whole cache lines.
  std::vector<Cost> turned(costs.size());
  for (size_t first = 0; first < rows; first += kTile) {
    for (size_t column = 0; column < columns; ++column) {
      for (size_t row = first; row < std::min(first + kTile, rows); ++row) {
        turned[column * rows + row] = costs[row * columns + column];
      }
    }
  }
  return turned;
}

}  // namespace

GridBuilder::GridBuilder(bool has_costs, Order order)
    : has_costs_(has_costs), order_(order), raster_(order == Order::kFromLastRow) {
  is_wall_.fill(kUnseen);
}

absl::Status GridBuilder::Expect(int64_t width, int64_t height) {
  GR_ASSIGN(const Rect bounds,
            BoundsOfSize(std::min(width, kMaxImageSide + 1), std::min(height, kMaxImageSide + 1)));
  // Columns are held until the last has come.
  const int64_t most = order_ == Order::kByColumns ? kMaxWrittenCells : kMaxImagePixels;
  if (std::max(width, height) > kMaxImageSide || bounds.area() > most) {
    return OverLimit("a grid of ", width, "x", height, " is past the limit of ", kMaxImageSide,
                     " cells a side and ", most, " in all");
  }
  if (has_costs_) {
    GR_TRY(CheckTerrainSize(bounds));
    expected_costs_ = bounds.area();
  }
  raster_.Expect(bounds);
  return absl::OkStatus();
}

absl::Status GridBuilder::AtColumn(const absl::Status& error) const {
  return At(absl::StrCat(order_ == Order::kByColumns ? "row " : "column ", column_ + 1), error);
}

// Stops at the first byte that has not been seen before. Returns how far it came.
size_t GridBuilder::Classify(std::span<const uint8_t> bytes, uint8_t* walls) const {
  size_t at = 0;
  if (ranges_.size() <= kMostCompared) {
    std::array<ByteSet, 2> sets;  // Of floors, and of walls.
    for (const ByteRange& range : ranges_) sets[range.is_wall].Add(range.low, range.high);
    at = ClassifyBlocks(bytes, sets[1], sets[0], walls);
  }
  for (; at < bytes.size() && is_wall_[bytes[at]] != kUnseen; ++at) walls[at] = is_wall_[bytes[at]];
  return at;
}

void GridBuilder::FindRanges() {
  ranges_.clear();
  for (int byte = 0; byte <= UINT8_MAX; ++byte) {
    if (is_wall_[byte] == kUnseen) continue;
    if (byte == 0 || is_wall_[byte - 1] != is_wall_[byte]) {
      ranges_.push_back({.low = static_cast<uint8_t>(byte), .is_wall = is_wall_[byte]});
    }
    ranges_.back().high = byte;
  }
}

void GridBuilder::AddRun(double meaning, size_t count) {
  std::ranges::fill(AddMask(count), meaning == kWall ? 1 : 0);
  if (has_costs_) row_costs_.resize(row_costs_.size() + count, meaning == kWall ? 1 : meaning);
}

absl::Status GridBuilder::AddBytes(std::span<const uint8_t> bytes,
                                   absl::FunctionRef<absl::StatusOr<double>(uint8_t)> meaning_of) {
  row_.resize(std::max(row_.size(), column_ + bytes.size()));
  for (std::span<const uint8_t> rest = bytes; !rest.empty();) {
    const size_t count = Classify(rest, &row_[column_]);
    column_ += count;
    rest = rest.subspan(count);
    if (rest.empty()) break;
    const absl::StatusOr<double> meaning = meaning_of(rest[0]);
    if (!meaning.ok()) return AtColumn(meaning.status());
    is_wall_[rest[0]] = *meaning == kWall ? 1 : 0;
    cost_of_[rest[0]] = *meaning == kWall ? 1 : *meaning;
    FindRanges();
  }
  if (has_costs_) {
    row_costs_.resize(row_costs_.size() + bytes.size());
    std::ranges::transform(bytes, row_costs_.end() - std::ssize(bytes),
                           [this](uint8_t byte) { return cost_of_[byte]; });
  }
  return absl::OkStatus();
}

absl::Status GridBuilder::EndRow() {
  if (has_costs_) {
    GR_ASSIGN(const Rect bounds, BoundsOfSize(column(), int64_t{rows_} + 1));
    GR_TRY(CheckTerrainSize(bounds));
    AppendCosts(costs_, row_costs_, expected_costs_);
    row_costs_.clear();
  }
  return AddMaskRow(std::span(row_).first(std::exchange(column_, 0)));
}

absl::Status GridBuilder::AddMaskRow(std::span<const uint8_t> walls) {
  assert(rows_ == 0 || width_ == walls.size());
  width_ = walls.size();
  if (order_ == Order::kByColumns) {
    AddColumn(walls);
  } else {
    GR_TRY(raster_.AddRow(walls));
  }
  ++rows_;
  return absl::OkStatus();
}

absl::Status GridBuilder::AddBitRow(std::span<const uint64_t> walls, int64_t width) {
  assert(order_ != Order::kByColumns && !has_costs_);
  ++rows_;
  return raster_.AddBits(walls, width);
}

void GridBuilder::AddColumn(std::span<const uint8_t> walls) {
  if (rows_ % 8 == 0) strips_.emplace_back(walls.size());
  uint8_t* const strip = strips_.back().data();
  const auto bit = static_cast<uint8_t>(1 << rows_ % 8);
  for (size_t y = 0; y < walls.size(); ++y) strip[y] |= walls[y] != 0 ? bit : 0;
}

absl::Status GridBuilder::TurnColumnsToRows() {
  static_assert(std::endian::native == std::endian::little);
  std::vector<uint64_t> row((strips_.size() + 7) / 8);
  auto* const bytes = reinterpret_cast<uint8_t*>(row.data());
  for (size_t y = 0; y < width_; ++y) {
    for (size_t i = 0; i < strips_.size(); ++i) bytes[i] = strips_[i][y];
    GR_TRY(raster_.AddBits(row, rows_));
  }
  strips_.clear();
  return absl::OkStatus();
}

template <typename Cost>
CostRaster GridBuilder::InOrderOfRows(std::vector<Cost> costs) const {
  if (order_ == Order::kByColumns) costs = TransposedCosts(costs, rows_, width_);
  for (int32_t y = 0; order_ == Order::kFromLastRow && y < rows_ / 2; ++y) {
    std::ranges::swap_ranges(std::span(costs).subspan(y * width_, width_),
                             std::span(costs).subspan((rows_ - 1 - y) * width_, width_));
  }
  return CostRaster(std::move(costs));
}

absl::StatusOr<Map> GridBuilder::Finish() {
  if (order_ == Order::kByColumns) GR_TRY(TurnColumnsToRows());
  GR_ASSIGN(Map map, raster_.Finish());
  if (!has_costs_) return map;
  const auto finish = [&](auto& costs) { return map.SetCosts(InOrderOfRows(std::move(costs))); };
  GR_TRY(std::visit(finish, costs_));
  return map;
}

}  // namespace gridreach

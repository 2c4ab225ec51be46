// A grid at one bit a cell.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/array.h"
#include "base/bits.h"
#include "base/buffer.h"
#include "gridreach/geometry.h"
#include "map/edges.h"

namespace gridreach {

// A row always has a spare bit past its end, which is 0, so no run of set bits joins two rows.
constexpr size_t WordsInRow(int64_t width) { return static_cast<size_t>(width) / 64 + 1; }

// Immutable, and cheap to copy.
struct Bitmap {
  Rect bounds;
  Array<uint64_t> words;  // Row by row. A cell's bit is set if it is free; bit 0 is the leftmost.

  static int64_t WordsFor(const Rect& bounds) {
    return static_cast<int64_t>(WordsInRow(bounds.width())) * bounds.height();
  }
  // `blocked` has a byte for each cell of `bounds`.
  static absl::StatusOr<Bitmap> OfMask(const Rect& bounds, std::span<const uint8_t> blocked);

  size_t stride() const { return WordsInRow(bounds.width()); }
  std::span<const uint64_t> Row(int32_t y) const {
    return words.subspan(static_cast<size_t>(y - bounds.y1) * stride(), stride());
  }
  // `p` must be inside the bounds.
  bool IsFree(Point p) const {
    const auto column = static_cast<size_t>(p.x - bounds.x1);
    return (Row(p.y)[column / 64] >> column % 64 & 1) != 0;
  }

  // The last of the rows from y to `last` that are all alike in the words of the columns x1 to x2.
  int32_t LastRowLike(int32_t y, int32_t last, int32_t x1, int32_t x2) const;
  // The free runs of row y, clipped to the columns x1 to x2. Valid until `scratch` changes.
  Edges FreeRuns(int32_t y, int32_t x1, int32_t x2, Buffer<int32_t>& scratch) const;
  // The blocked cells of `window`, which is inside the bounds: each run, extended down while it
  // stays the same. In order of y1, then x1.
  std::vector<Rect> Outline(const Rect& window) const;
  // Outline(bounds).size(), but far faster.
  int64_t CountOutline() const;

  // Whether words that came from a file are as many as the bounds need, with no spare bit set.
  bool IsValid() const;
};

// A Bitmap in the making.
class BitmapPainter {
 public:
  explicit BitmapPainter(const Rect& bounds);  // All free.
  explicit BitmapPainter(const Bitmap& bitmap);

  // These must be inside the bounds.
  void Block(Point cell) {
    const auto column = static_cast<size_t>(cell.x - bounds_.x1);
    Row(cell.y)[column / 64] &= ~(uint64_t{1} << column % 64);
  }
  void Block(const Rect& rect);
  // About how many words Block(rect) writes.
  static int64_t CostOf(const Rect& rect) { return rect.height() * (rect.width() / 64 + 1); }

  const Rect& bounds() const { return bounds_; }
  std::span<uint64_t> Row(int32_t y) {
    return {&words_[static_cast<size_t>(y - bounds_.y1) * stride_], stride_};
  }

  Bitmap Finish() && { return {bounds_, Array(std::move(words_))}; }

 private:
  Rect bounds_;
  size_t stride_;
  Buffer<uint64_t> words_;
};

// Fills WordsInRow(bytes.size()) words: a bit is set where its byte is 0.
void PackZeros(std::span<const uint8_t> bytes, uint64_t* words);

// Flips the first `width` bits of a row of WordsInRow(width) words, and clears the rest.
void InvertRow(std::span<uint64_t> row, int64_t width);

// The runs of set bits in `row`, between bits `first` and `last`, where bit 0 is column `x`.
// Valid until `scratch` changes.
Edges RunsOfBits(std::span<const uint64_t> row, size_t first, size_t last, int32_t x,
                 Buffer<int32_t>& scratch);

// How many runs of set bits in `row` have no equal in `above`. Both end in a spare bit.
int64_t CountNewRuns(std::span<const uint64_t> above, std::span<const uint64_t> row);

}  // namespace gridreach

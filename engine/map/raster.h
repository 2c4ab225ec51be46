#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "gridreach/map.h"
#include "map/bitmap.h"

namespace gridreach {

// Turns the rows of a grid into a map: a bitmap if it is full of detail, and
// otherwise its outline. It keeps only the words that differ from the row above, so memory follows
// the lesser of the outline and the area.
class RasterBuilder {
 public:
  // With `bottom_up`, the last row added is y = 0.
  explicit RasterBuilder(bool bottom_up = false) : bottom_up_(bottom_up) {}

  // Says that the rows will fill these bounds exactly. Once they have shown enough detail for a
  // bitmap, the rest then go straight into it.
  void Expect(const Rect& bounds) { expected_ = bounds; }

  // Any byte but 0 is blocked. The widest row sets the width; the rest of a shorter one is free.
  absl::Status AddRow(std::span<const uint8_t> blocked);
  // The same from bits: column x is bit x % 64 of word x / 64. Bits past `width` do not count.
  absl::Status AddBits(std::span<const uint64_t> blocked, int64_t width);

  int32_t rows() const { return rows_; }

  // Fails if there was no cell.
  absl::StatusOr<Map> Finish();

 private:
  using VisitRows = absl::FunctionRef<void(int32_t y1, int32_t y2, std::span<const uint64_t>)>;

  absl::Status BeginRow(int64_t width);
  absl::Status EndRow();
  void KeepChanges();
  absl::Status Replay(VisitRows visit);
  absl::Status StartPainting(const Rect& bounds);
  void PaintRow(int32_t number, std::span<const uint64_t> blocked);

  bool bottom_up_;
  std::optional<Rect> expected_;
  int64_t width_ = 0;
  int32_t rows_ = 0;
  int64_t obstacles_ = 0;
  std::vector<uint64_t> above_;  // A bit is set for a blocked cell.
  std::vector<uint64_t> row_;
  // For each group of 64 words in which a row differs from the one above: the row and the group in
  // one number, a bit for each word that differs, and those words.
  std::deque<uint64_t> changes_;
  std::optional<BitmapPainter> painter_;  // It takes the place of `changes_`.
};

}  // namespace gridreach

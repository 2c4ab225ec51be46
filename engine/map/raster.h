#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "gridreach/map.h"

namespace gridreach {

// Turns the rows of a grid of unknown size into a map: a bitmap if it is full of detail, and
// otherwise its outline. It keeps only the words that differ from the row above, so memory follows
// the lesser of the outline and the area.
class RasterBuilder {
 public:
  // Any byte but 0 is blocked. The widest row sets the width; the rest of a shorter one is free.
  absl::Status AddRow(std::span<const uint8_t> blocked);
  // The same from bits: column x is bit x % 64 of word x / 64. Bits past `width` do not count.
  absl::Status AddBits(std::span<const uint64_t> blocked, int64_t width);

  int32_t rows() const { return rows_; }

  // With `bottom_up`, the last row added is y = 0. Fails if there was no cell.
  absl::StatusOr<Map> Finish(bool bottom_up = false);

 private:
  using VisitRows = absl::FunctionRef<void(int32_t y1, int32_t y2, std::span<const uint64_t>)>;

  absl::Status BeginRow(int64_t width);
  absl::Status EndRow();
  absl::Status Replay(VisitRows visit);

  int64_t width_ = 0;
  int32_t rows_ = 0;
  int64_t obstacles_ = 0;
  std::vector<uint64_t> above_;  // A bit is set for a blocked cell.
  std::vector<uint64_t> row_;
  // For each group of 64 words in which a row differs from the one above: the row and the group in
  // one number, a bit for each word that differs, and those words.
  std::deque<uint64_t> changes_;
};

}  // namespace gridreach

#include "map/raster.h"

#include <algorithm>
#include <bit>

#include "base/progress.h"
#include "base/status.h"
#include "map/bitmap.h"
#include "map/checks.h"
#include "map/obstacles.h"

namespace gridreach {

absl::Status RasterBuilder::AddRow(std::span<const uint8_t> blocked) {
  const int64_t width = std::ssize(blocked);
  GR_TRY(BeginRow(width));
  PackZeros(blocked, row_.data());
  InvertRow(std::span(row_).first(WordsInRow(width)), width);
  return EndRow();
}

absl::Status RasterBuilder::AddBits(std::span<const uint64_t> blocked, int64_t width) {
  GR_TRY(BeginRow(width));
  std::ranges::copy(blocked.first((width + 63) / 64), row_.begin());
  row_[width / 64] &= ~BitsFrom(width);
  return EndRow();
}

// Makes room in row_, and clears what lies past `width`.
absl::Status RasterBuilder::BeginRow(int64_t width) {
  if (rows_ > kMaxCoordinate || width - 1 > kMaxCoordinate) {
    return BoundsOfSize(std::max(width_, width), int64_t{rows_} + 1).status();
  }
  if (rows_ % 64 == 63) GR_TRY(Checkpoint("read", rows_));
  width_ = std::max(width_, width);
  above_.resize(WordsInRow(width_));
  row_.resize(WordsInRow(width_));
  std::fill(row_.begin() + width / 64, row_.end(), 0);
  return absl::OkStatus();
}

absl::Status RasterBuilder::EndRow() {
  if (row_ != above_) {
    obstacles_ += CountNewRuns(above_, row_);
    for (size_t first = 0; first < row_.size(); first += 64) {
      uint64_t differing = 0;
      for (size_t i = first; i < std::min(first + 64, row_.size()); ++i) {
        differing |= uint64_t{row_[i] != above_[i]} << i % 64;
      }
      if (differing == 0) continue;
      changes_.insert(changes_.end(), {static_cast<uint64_t>(rows_) << 32 | first, differing});
      for (; differing != 0; differing &= differing - 1) {
        changes_.push_back(row_[first + std::countr_zero(differing)]);
      }
    }
    above_.swap(row_);
  }
  ++rows_;
  return CheckObstacleCount(obstacles_);
}

// Visits each stretch of equal rows, from the first. Uses the changes up.
absl::Status RasterBuilder::Replay(VisitRows visit) {
  const auto take = [&] {
    const uint64_t next = changes_.front();
    changes_.pop_front();
    return next;
  };
  const auto next_row = [&] {
    return changes_.empty() ? rows_ : static_cast<int32_t>(changes_.front() >> 32);
  };
  std::ranges::fill(row_, 0);
  for (int32_t y = 0, stretches = 1; y < rows_; y = next_row(), ++stretches) {
    if (stretches % 256 == 0) GR_TRY(Checkpoint("read", y, rows_));
    while (next_row() == y) {
      const auto first = static_cast<uint32_t>(take());
      for (uint64_t differing = take(); differing != 0; differing &= differing - 1) {
        row_[first + std::countr_zero(differing)] = take();
      }
    }
    visit(y, next_row() - 1, row_);
  }
  return absl::OkStatus();
}

absl::StatusOr<Map> RasterBuilder::Finish(bool bottom_up) {
  GR_ASSIGN(const Rect bounds, BoundsOfSize(width_, rows_));
  if (Obstacles::IsWorthKeeping(bounds, obstacles_)) {
    BitmapPainter painter(bounds);
    GR_TRY(Replay([&](int32_t y1, int32_t y2, std::span<const uint64_t> blocked) {
      for (int32_t y = y1; y <= y2; ++y) {
        const std::span<uint64_t> free = painter.Row(bottom_up ? bounds.y2 - y : y);
        for (size_t i = 0; i < free.size(); ++i) free[i] &= ~blocked[i];
      }
    }));
    return Obstacles::InBitmap(std::move(painter).Finish(), obstacles_).ToMap(bounds);
  }

  std::vector<Rect> outline;
  ReserveBig(outline, obstacles_);
  RunStacker stacker(outline);
  Buffer<int32_t> scratch;
  GR_TRY(Replay([&](int32_t y1, int32_t y2, std::span<const uint64_t> blocked) {
    stacker.AddRows(y1, y2, RunsOfBits(blocked, 0, bounds.x2, 0, scratch));
  }));
  assert(std::ssize(outline) == obstacles_);
  if (bottom_up) {
    for (Rect& r : outline) r = {r.x1, bounds.y2 - r.y2, r.x2, bounds.y2 - r.y1};
    SortRects(outline);
  }
  return Obstacles::OfSorted(outline).ToMap(bounds);
}

}  // namespace gridreach

#include "map/raster.h"

#include <algorithm>
#include <bit>

#include "base/progress.h"
#include "base/status.h"
#include "map/bitmap.h"
#include "map/checks.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

absl::Status WrongSizeError() { return Invalid("the rows do not fill the size that was stated"); }

}  // namespace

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
  if (expected_ && (rows_ > expected_->y2 || width != expected_->width())) return WrongSizeError();
  if (rows_ % 64 == 63) GR_TRY(Checkpoint("read", rows_));
  width_ = std::max(width_, width);
  above_.resize(WordsInRow(width_));
  row_.resize(WordsInRow(width_));
  std::fill(row_.begin() + width / 64, row_.end(), 0);
  return absl::OkStatus();
}

absl::Status RasterBuilder::EndRow() {
  if (painter_) PaintRow(rows_, row_);
  if (row_ != above_) {
    obstacles_ += CountNewRuns(above_, row_);
    if (!painter_) KeepChanges();
    above_.swap(row_);
  }
  ++rows_;
  GR_TRY(CheckObstacleCount(obstacles_));
  const bool is_time = !painter_ && expected_ && Obstacles::IsWorthKeeping(*expected_, obstacles_);
  return is_time ? StartPainting(*expected_) : absl::OkStatus();
}

void RasterBuilder::KeepChanges() {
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

absl::Status RasterBuilder::StartPainting(const Rect& bounds) {
  painter_.emplace(bounds);
  return Replay([&](int32_t y1, int32_t y2, std::span<const uint64_t> blocked) {
    for (int32_t y = y1; y <= y2; ++y) PaintRow(y, blocked);
  });
}

void RasterBuilder::PaintRow(int32_t number, std::span<const uint64_t> blocked) {
  const std::span<uint64_t> free =
      painter_->Row(bottom_up_ ? painter_->bounds().y2 - number : number);
  for (size_t i = 0; i < free.size(); ++i) free[i] &= ~blocked[i];
}

absl::StatusOr<Map> RasterBuilder::Finish() {
  GR_ASSIGN(const Rect bounds, BoundsOfSize(width_, rows_));
  if (expected_ && bounds != *expected_) return WrongSizeError();
  if (Obstacles::IsWorthKeeping(bounds, obstacles_)) {
    if (!painter_) GR_TRY(StartPainting(bounds));
    return Obstacles::InBitmap(std::move(*painter_).Finish(), obstacles_).ToMap(bounds);
  }

  std::vector<Rect> outline;
  ReserveBig(outline, obstacles_);
  RunStacker stacker(outline);
  Buffer<int32_t> scratch;
  GR_TRY(Replay([&](int32_t y1, int32_t y2, std::span<const uint64_t> blocked) {
    stacker.AddRows(y1, y2, RunsOfBits(blocked, 0, bounds.x2, 0, scratch));
  }));
  assert(std::ssize(outline) == obstacles_);
  if (bottom_up_) {
    for (Rect& r : outline) r = {r.x1, bounds.y2 - r.y2, r.x2, bounds.y2 - r.y1};
    SortRects(outline);
  }
  return Obstacles::OfSorted(outline).ToMap(bounds);
}

}  // namespace gridreach

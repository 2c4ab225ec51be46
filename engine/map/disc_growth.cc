#include "map/disc_growth.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/cpu.h"
#include "base/int128.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/flat_growth.h"
#include "map/obstacles.h"
#include "map/rects.h"

namespace gridreach {
namespace {

// Rounded down. It is exact, as doubles are not for a big radius, and the same on every processor.
int64_t SquareOf(double radius) {
  if (radius < 1) return 0;
  constexpr int kFractionBits = std::numeric_limits<double>::digits - 1;
  const int exponent = std::ilogb(radius);
  const auto digits = static_cast<uint64_t>(std::ldexp(radius, kFractionBits - exponent));
  return static_cast<int64_t>(Uint128{digits} * digits >> 2 * (kFractionBits - exponent));
}

// The outer corners of one quarter of the disc's stepped outline, from the widest row.
std::vector<Point> DiscCorners(double radius) {
  const int64_t limit = SquareOf(radius);
  std::vector<Point> corners;
  auto dx = static_cast<int64_t>(radius);
  for (int64_t dy = 0; dy * dy <= limit; ++dy) {
    while (dx * dx + dy * dy > limit) --dx;
    if (!corners.empty() && corners.back().x == dx) corners.pop_back();
    corners.push_back({static_cast<int32_t>(dx), static_cast<int32_t>(dy)});
  }
  return corners;
}

// Blocks the cells beside each blocked one, and at each end. `row` has a word to spare on each
// side.
void NarrowByOne(const uint64_t* row, uint64_t* out, size_t words) {
  for (size_t i = 0; i < words; ++i)
    out[i] = row[i] & (row[i] << 1 | row[i - 1] >> 63) & (row[i] >> 1 | row[i + 1] << 63);
}

}  // namespace

absl::Status GrowByDisc(std::span<const Rect> obstacles, double radius, const Rect& window,
                        std::vector<Rect>& grown, int threads) {
  constexpr double kCornersPerCell = 0.6;
  const int64_t square = SquareOf(radius);
  std::vector<Rect> tall;
  std::ranges::remove_copy_if(obstacles, std::back_inserter(tall),
                              [&](const Rect& rect) { return IsFlat(rect, square); });
  if (kCornersPerCell * radius * static_cast<double>(tall.size()) > kMaxObstacles)
    return RadiusLimitError(static_cast<int64_t>(radius));
  const std::vector<Point> corners = tall.empty() ? std::vector<Point>() : DiscCorners(radius);
  ReserveBig(grown, grown.size() + tall.size() * corners.size());
  Pacer pacer("grow", 1 << 18);
  for (const Rect& rect : tall) {
    for (const Point corner : corners) {
      if (const Rect wider = Widen(rect, corner.x, corner.y, window); !wider.empty())
        grown.push_back(wider);
    }
    GR_TRY(pacer.Add(std::ssize(corners)));
  }
  if (tall.size() == obstacles.size()) return absl::OkStatus();
  return GrowFlat(obstacles, square, window, threads, grown);
}

// Each row takes in those above and below it from the nearest outward, and is narrowed in between:
// so the nearest are narrowed most.
absl::StatusOr<Bitmap> GrowByDisc(const Bitmap& bitmap, double radius, int threads) {
  const std::vector<Point> corners = DiscCorners(radius);
  const Rect& bounds = bitmap.bounds;
  const size_t words = bitmap.stride();
  BitmapPainter painter(bounds);
  constexpr size_t kWordsPerSlice = 1 << 16;
  GR_TRY(ParallelFor("grow", bounds.height(), kWordsPerSlice / words + 1, threads, [&](Slice rows) {
    std::vector<uint64_t> scratch(2 * words + 3);
    for (size_t i = rows.begin; i < rows.end; ++i) {
      const int32_t y = bounds.y1 + static_cast<int32_t>(i);
      if (y - corners.back().y < bounds.y1 || y + corners.back().y > bounds.y2) {
        painter.Block({bounds.x1, y, bounds.x2, y});
        continue;
      }
      WithBestInstructions([&, row = &scratch[1], spare = &scratch[words + 2]] {
        uint64_t* now = row;
        uint64_t* other = spare;
        std::ranges::copy(bitmap.Row(y), now);
        for (int32_t k = 0, dy = 1; k < std::ssize(corners); ++k) {
          for (; dy <= corners[k].y; ++dy) {
            const uint64_t* above = bitmap.Row(y - dy).data();
            const uint64_t* below = bitmap.Row(y + dy).data();
            for (size_t w = 0; w < words; ++w) now[w] &= above[w] & below[w];
          }
          const int32_t next_dx = k + 1 < std::ssize(corners) ? corners[k + 1].x : 0;
          for (int32_t dx = corners[k].x; dx > next_dx; --dx, std::swap(now, other))
            NarrowByOne(now, other, words);
        }
        std::copy_n(now, words, painter.Row(y).data());
      });
    }
    return absl::OkStatus();
  }));
  return std::move(painter).Finish();
}

}  // namespace gridreach

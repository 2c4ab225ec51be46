#include "map/disc_growth.h"

#include <algorithm>
#include <cmath>

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/obstacles.h"
#include "map/rects.h"
#include "map/row_scanner.h"

namespace gridreach {
namespace {

int64_t SquareOf(double radius) {
  return static_cast<int64_t>(static_cast<long double>(radius) * radius);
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

absl::Status RadiusLimitError(double radius) {
  return OverLimit("a radius of ", static_cast<int64_t>(radius),
                   " cells grows the map past the limit of ", kMaxObstacles,
                   " obstacles; a square `agent` costs the same at any size");
}

// Runs on consecutive rows, each touching the last. Grown, they still have one run a row.
struct Stack {
  int32_t y = 0;
  std::vector<int32_t> lefts;  // Negated, so that both sides are maximised.
  std::vector<int32_t> rights;
};

// The side of a grown stack is the furthest that a disc on any of its rows reaches. A disc is
// convex, so a later row is never reached furthest from an earlier one: halving finds them all.
class StackGrower {
 public:
  StackGrower(double radius, const Rect& window)
      : reach_(static_cast<int32_t>(radius)), window_(window) {
    for (int64_t dy = 0; dy <= reach_; ++dy) {
      const auto square = static_cast<long double>(SquareOf(radius) - dy * dy);
      half_widths_.push_back(static_cast<int64_t>(std::sqrt(square) * kOneCell));
    }
  }

  void Grow(const Stack& stack, std::vector<Rect>& grown) {
    const auto last = static_cast<int32_t>(stack.lefts.size() - 1);
    const Rect area = Widen({window_.x1, stack.y, window_.x2, stack.y + last}, 0, reach_, window_);
    if (area.empty()) return;
    first_ = area.y1 - stack.y;
    lefts_.resize(area.height());
    rights_.resize(area.height());
    Solve(stack.lefts, first_, area.y2 - stack.y, 0, last, lefts_);
    Solve(stack.rights, first_, area.y2 - stack.y, 0, last, rights_);
    for (int32_t i = 0; i < area.height(); ++i) {
      Rect run = Clamped(-lefts_[i], area.y1 + i, rights_[i], area.y1 + i, window_);
      while (i + 1 < area.height() && lefts_[i + 1] == lefts_[i] && rights_[i + 1] == rights_[i])
        run.y2 = area.y1 + ++i;
      if (!run.empty()) grown.push_back(run);
    }
  }

 private:
  static constexpr int kFractionBits = 30;
  static constexpr int64_t kOneCell = int64_t{1} << kFractionBits;

  // Finds rows `top` to `bottom`, whose furthest discs are on rows `least` to `most`.
  void Solve(std::span<const int32_t> side, int32_t top, int32_t bottom, int32_t least,
             int32_t most, std::vector<int64_t>& out) const {
    while (top <= bottom) {
      const int32_t row = top + (bottom - top) / 2;
      std::pair<int64_t, int32_t> best = {INT64_MIN, 0};
      for (int32_t i = std::max(least, row - reach_); i <= std::min(most, row + reach_); ++i) {
        const int64_t x = side[i] * kOneCell + half_widths_[std::abs(row - i)];
        if (x > best.first) best = {x, i};
      }
      out[row - first_] = best.first >> kFractionBits;
      Solve(side, top, row - 1, least, best.second, out);
      top = row + 1;
      least = best.second;
    }
  }

  const int32_t reach_;
  const Rect window_;
  std::vector<int64_t> half_widths_;  // By dy, in fixed point.
  int32_t first_ = 0;
  std::vector<int64_t> lefts_;
  std::vector<int64_t> rights_;
};

// Calls visit(stack) for stacks that together cover the obstacles, which are sorted.
absl::Status ForEachStack(std::span<const Rect> obstacles,
                          absl::FunctionRef<absl::Status(const Stack&)> visit) {
  std::vector<Stack> open;
  std::vector<Stack> next;
  std::vector<int32_t> above;
  for (RowScanner rows(obstacles, obstacles[0].y1, kMaxCoordinate + 1); !rows.done();) {
    const RowScanner::Stretch row = rows.Next();
    MatchRows(above, row.blocked, 1, [&](size_t run, size_t first, size_t last) {
      while (first < last && open[first].lefts.empty()) ++first;
      Stack& stack =
          next.emplace_back(first < last ? std::exchange(open[first], {}) : Stack{row.y1});
      stack.lefts.insert(stack.lefts.end(), row.y2 - row.y1 + 1, -row.blocked[2 * run]);
      stack.rights.insert(stack.rights.end(), row.y2 - row.y1 + 1, row.blocked[2 * run + 1] - 1);
    });
    for (const Stack& ended : open) {
      if (!ended.lefts.empty()) GR_TRY(visit(ended));
    }
    open.swap(next);
    next.clear();
    above.assign(row.blocked.begin(), row.blocked.end());
  }
  return absl::OkStatus();
}

// Blocks the cells beside each blocked one, and at each end. `row` has a word to spare on each
// side.
void NarrowByOne(const uint64_t* row, uint64_t* out, size_t words) {
  for (size_t i = 0; i < words; ++i)
    out[i] = row[i] & (row[i] << 1 | row[i - 1] >> 63) & (row[i] >> 1 | row[i + 1] << 63);
}

}  // namespace

absl::Status GrowByDisc(std::span<const Rect> obstacles, double radius, const Rect& window,
                        std::vector<Rect>& grown) {
  constexpr double kMostRadiusForStacks = 1 << 20;  // Where their fixed point stays exact.
  constexpr double kCornersPerCell = 0.6;
  std::vector<Rect> lone;
  std::vector<Rect> flat;
  for (const Rect& rect : obstacles) {
    (radius <= kMostRadiusForStacks && static_cast<double>(rect.height()) <= radius ? flat : lone)
        .push_back(rect);
  }
  Pacer pacer("grow", 1 << 18);
  const auto check = [&](int64_t rows) {
    const double coming = kCornersPerCell * radius * static_cast<double>(lone.size());
    if (static_cast<double>(grown.size()) + coming > kMaxObstacles) return RadiusLimitError(radius);
    return pacer.Add(rows);
  };
  if (!flat.empty()) {
    if (!std::ranges::is_sorted(flat, {}, [](const Rect& r) { return KeyOf(r.low()); }))
      SortRects(flat);
    StackGrower grower(radius, window);
    GR_TRY(ForEachStack(flat, [&](const Stack& stack) {
      const auto is_straight = [](const auto& side) {
        return std::ranges::count(side, side[0]) == std::ssize(side);
      };
      if (is_straight(stack.lefts) && is_straight(stack.rights)) {
        lone.push_back({-stack.lefts[0], stack.y, stack.rights[0],
                        stack.y + static_cast<int32_t>(stack.lefts.size() - 1)});
      } else {
        grower.Grow(stack, grown);
      }
      return check(std::ssize(stack.lefts) + static_cast<int64_t>(radius));
    }));
  }
  GR_TRY(check(0));
  if (lone.empty()) return absl::OkStatus();
  const std::vector<Point> corners = DiscCorners(radius);
  ReserveBig(grown, grown.size() + lone.size() * corners.size());
  for (; !lone.empty(); lone.pop_back()) {
    for (const Point corner : corners) {
      if (const Rect wider = Widen(lone.back(), corner.x, corner.y, window); !wider.empty())
        grown.push_back(wider);
    }
    GR_TRY(pacer.Add(std::ssize(corners)));
  }
  return absl::OkStatus();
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

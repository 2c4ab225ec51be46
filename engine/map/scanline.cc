#include "map/scanline.h"

#include <algorithm>
#include <cmath>

#include "base/cpu.h"
#include "base/progress.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"
#include "map/run_merger.h"

namespace gridreach {
namespace {

// Where the line through a and b is at height y, which is between theirs.
double XAt(Position a, Position b, double y) {
  return y == b.y ? b.x : a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
}

// The least and the most x of a segment within row y, where a.y <= b.y.
std::pair<double, double> SpanIn(Position a, Position b, int32_t y) {
  const double first = a.y >= y ? a.x : XAt(a, b, y);
  const double last = b.y <= y + 1.0 ? b.x : XAt(a, b, y + 1.0);
  return {std::min(first, last), std::max(first, last)};
}

}  // namespace

struct Scanline::Side {
  Position low;
  Position high;
  // The rows that it reaches into.
  int32_t first;
  int32_t last;
};

int32_t Scanline::Column(double x) const {
  return static_cast<int32_t>(std::floor(std::clamp(x, bounds_.x1 - 1.0, bounds_.x2 + 1.0)));
}

int32_t Scanline::RowAt(double y) const {
  return static_cast<int32_t>(std::floor(std::clamp(y, bounds_.y1 - 1.0, bounds_.y2 + 1.0)));
}

absl::Status Scanline::ExpectRows(int64_t rows) {
  rows_expected_ += rows;
  if (rows_expected_ <= kMaxShapeRows) return absl::OkStatus();
  return OverLimit("the shapes' edges span more than the limit of ", kMaxShapeRows,
                   " rows; use a coarser `resolution`");
}

absl::Status Scanline::CheckProgress() {
  if (++rows_done_ % 4096 != 0) return absl::OkStatus();
  GR_TRY(CheckObstacleCount(std::ssize(rects_)));
  return Checkpoint("shapes", rows_done_);
}

template <typename RunOn>
absl::Status Scanline::AddConvex(int32_t y1, int32_t y2, const RunOn& run_on) {
  y1 = std::max(y1, bounds_.y1);
  y2 = std::min(y2, bounds_.y2);
  GR_TRY(ExpectRows(std::max<int64_t>(int64_t{y2} - y1, 0)));
  RunMerger merger(rects_);
  for (int32_t y = y1; y <= y2; ++y) {
    GR_TRY(CheckProgress());
    const auto [x1, x2] = run_on(y);
    if (std::max(x1, bounds_.x1) <= std::min(x2, bounds_.x2)) {
      merger.AddRun(std::max(x1, bounds_.x1), std::min(x2, bounds_.x2));
    }
    merger.EndRows(y, y);
  }
  merger.Finish();
  return absl::OkStatus();
}

absl::Status Scanline::AddSegment(Position a, Position b) {
  if (a.y > b.y) std::swap(a, b);
  const Rect box = {Column(std::min(a.x, b.x)), RowAt(a.y), Column(std::max(a.x, b.x)), RowAt(b.y)};
  if (!box.Overlaps(bounds_)) return absl::OkStatus();
  if (box.x1 == box.x2 || box.y1 == box.y2) {
    rects_.push_back(box.Intersection(bounds_));
    return absl::OkStatus();
  }
  return AddConvex(box.y1, box.y2, [&](int32_t y) {
    const auto [left, right] = SpanIn(a, b, y);
    return std::pair(Column(left), Column(right));
  });
}

absl::Status Scanline::AddDisc(Position centre, double radius, Cover cover) {
  const bool touched = cover == Cover::kTouched;
  if (touched) GR_TRY(AddSegment(centre, centre));
  return AddConvex(RowAt(centre.y - radius), RowAt(centre.y + radius), [&](int32_t y) {
    const double dy =
        std::abs((touched ? std::clamp<double>(centre.y, y, y + 1.0) : y + 0.5) - centre.y);
    if (dy > radius || (touched && dy == radius)) return std::pair(1, 0);
    const double half = std::sqrt((radius - dy) * (radius + dy));
    return touched
               ? std::pair(Column(centre.x - half), Column(std::ceil(centre.x + half) - 1))
               : std::pair(Column(std::ceil(centre.x - half - 0.5)), Column(centre.x + half - 0.5));
  });
}

// In order of their first rows.
std::vector<Scanline::Side> Scanline::SidesOf(std::span<const std::vector<Position>> rings) const {
  std::vector<Side> sides;
  for (const std::vector<Position>& ring : rings) {
    for (size_t i = 0; i < ring.size(); ++i) {
      Position low = ring[i];
      Position high = ring[i + 1 == ring.size() ? 0 : i + 1];
      if (low.y > high.y) std::swap(low, high);
      const Side side = {low, high, std::max(RowAt(low.y), bounds_.y1),
                         std::min(RowAt(std::ceil(high.y) - 1), bounds_.y2)};
      if (side.first <= side.last) sides.push_back(side);
    }
  }
  std::ranges::sort(sides, {}, &Side::first);
  return sides;
}

// Sets runs_ to the cells of row y whose centres are inside, and perhaps those that a side crosses.
void Scanline::FindRuns(std::span<const Side> sides, int32_t y, Cover cover) {
  const auto add = [&](int32_t x1, int32_t x2) {
    x1 = std::max(x1, bounds_.x1);
    x2 = std::min(x2, bounds_.x2);
    if (x1 <= x2) runs_.emplace_back(x1, x2);
  };
  crossings_.clear();
  runs_.clear();
  for (const Side& side : sides) {
    if (side.low.y < y + 0.5 && y + 0.5 <= side.high.y)
      crossings_.push_back(XAt(side.low, side.high, y + 0.5));
    if (cover != Cover::kTouched) continue;
    const auto [left, right] = SpanIn(side.low, side.high, y);
    add(Column(left), Column(std::ceil(right) - 1));
  }
  std::ranges::sort(crossings_);
  for (size_t i = 1; i < crossings_.size(); i += 2)
    add(Column(crossings_[i - 1] + 0.5), Column(crossings_[i] - 0.5));
  if (cover == Cover::kTouched) std::ranges::sort(runs_, {}, &std::pair<int32_t, int32_t>::first);
}

absl::Status Scanline::AddPolygon(std::span<const std::vector<Position>> rings, Cover cover) {
  const std::vector<Side> sides = SidesOf(rings);
  for (const Side& side : sides)
    GR_TRY(ExpectRows(side.low.x == side.high.x ? 0 : int64_t{side.last} - side.first));
  RunMerger merger(rects_);
  std::vector<Side> open;
  auto next = sides.begin();
  for (int32_t y = 0; next != sides.end() || !open.empty(); ++y) {
    GR_TRY(CheckProgress());
    if (open.empty()) y = next->first;
    for (; next != sides.end() && next->first == y; ++next) open.push_back(*next);
    WithBestInstructions([&] { FindRuns(open, y, cover); });
    for (const auto& [x1, x2] : runs_) merger.AddRun(x1, x2);
    // Between the ends of upright sides, all rows are alike.
    int32_t last = next == sides.end() ? bounds_.y2 : next->first - 1;
    for (const Side& side : open) {
      last = std::min(last,
                      side.low.x == side.high.x && side.first < y ? std::max(side.last - 1, y) : y);
    }
    merger.EndRows(y, last);
    y = last;
    std::erase_if(open, [&](const Side& side) { return side.last == y; });
  }
  merger.Finish();
  return absl::OkStatus();
}

}  // namespace gridreach

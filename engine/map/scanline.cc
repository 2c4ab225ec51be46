#include "map/scanline.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/cpu.h"
#include "base/progress.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "map/run_merger.h"

namespace gridreach {

Scanline::Scanline(const Rect& bounds, Position far_corner)
    : bounds_(bounds), last_inside_{far_corner.x - 1e-6, far_corner.y - 1e-6} {}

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
    const auto [left, right] = PolygonSide{a, b}.SpanBetween(y, y + 1.0);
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

// In order of their first rows, and then from the left.
std::vector<PolygonSide> Scanline::SidesOf(std::span<const std::vector<Position>> rings) const {
  std::vector<PolygonSide> sides;
  for (const std::vector<Position>& ring : rings) {
    for (size_t i = 0; i < ring.size(); ++i) {
      const Position from = ring[i];
      const Position to = ring[i + 1 == ring.size() ? 0 : i + 1];
      PolygonSide side = from.y > to.y ? PolygonSide{to, from, 1} : PolygonSide{from, to, -1};
      side.first = std::max(RowAt(side.low.y), bounds_.y1);
      side.last = std::min(RowAt(std::ceil(side.high.y) - 1), bounds_.y2);
      side.column = Column(side.low.x);
      if (side.first <= side.last) sides.push_back(side);
    }
  }
  std::vector<WideKey> order(sides.size());
  for (size_t i = 0; i < sides.size(); ++i)
    order[i] = {.low = i, .high = KeyOf({sides[i].column, sides[i].first})};
  Sort(order);
  std::vector<PolygonSide> sorted(sides.size());
  std::ranges::transform(order, sorted.begin(), [&](const WideKey& key) { return sides[key.low]; });
  return sorted;
}

void Scanline::AddRun(int32_t x1, int32_t x2) {
  x1 = std::max(x1, bounds_.x1);
  x2 = std::min(x2, bounds_.x2);
  if (x1 > x2) return;
  if (runs_.empty() || x1 > runs_.back().second + 1 || x2 + 1 < runs_.back().first) {
    runs_.emplace_back(x1, x2);
  } else {
    runs_.back() = {std::min(x1, runs_.back().first), std::max(x2, runs_.back().second)};
  }
}

// Adds the cells of row y whose centres are inside, and perhaps those that a side crosses. A centre
// beyond the far corner is tested just inside it.
void Scanline::FindRuns(std::span<const PolygonSide> sides, int32_t y, Cover cover) {
  const double middle = std::min(y + 0.5, last_inside_.y);
  crossings_.clear();
  for (const PolygonSide& side : sides) {
    if (side.low.y < middle && middle <= side.high.y) {
      const double x = side.XAt(middle);
      crossings_.push_back(x > last_inside_.x ? HUGE_VAL : x);
    }
  }
  if (!std::ranges::is_sorted(crossings_)) std::ranges::sort(crossings_);
  size_t next = 0;
  const auto add_insides_before = [&](double x) {
    for (; next + 1 < crossings_.size() && crossings_[next] <= x; next += 2)
      AddRun(Column(crossings_[next] + 0.5), Column(crossings_[next + 1] - 0.5));
  };
  for (const PolygonSide& side : sides.first(cover == Cover::kTouched ? sides.size() : 0)) {
    const auto [left, right] = side.SpanBetween(y, y + 1.0);
    add_insides_before(left - 1);
    AddRun(Column(left), Column(std::ceil(right) - 1));
  }
  add_insides_before(HUGE_VAL);
}

template <typename FindRunsIn>
absl::Status Scanline::AddRows(std::span<const PolygonSide> sides, const FindRunsIn& find_runs) {
  const auto is_upright = [](const PolygonSide& side) { return side.low.x == side.high.x; };
  for (const PolygonSide& side : sides) {
    GR_TRY(ExpectRows(is_upright(side) ? 0 : int64_t{side.last} - side.first));
  }
  RunMerger merger(rects_);
  std::vector<PolygonSide> open;
  std::vector<PolygonSide> merged;
  auto next = sides.begin();
  for (int32_t y = 0; next != sides.end() || !open.empty(); ++y) {
    GR_TRY(CheckProgress());
    if (open.empty()) y = next->first;
    // Sides stay about in order from the left, so what they give is quick to sort.
    const auto fresh = std::exchange(
        next,
        std::find_if(next, sides.end(), [&](const PolygonSide& side) { return side.first != y; }));
    if (fresh != next) {
      merged.resize(open.size() + (next - fresh));
      std::ranges::merge(open, std::span(fresh, next), merged.begin(), {}, &PolygonSide::column,
                         &PolygonSide::column);
      open.swap(merged);
    }
    runs_.clear();
    GR_TRY(find_runs(open, y));
    std::ranges::sort(runs_, {}, &std::pair<int32_t, int32_t>::first);
    for (const auto& [x1, x2] : runs_) merger.AddRun(x1, x2);
    // Between the ends of upright sides, all rows are alike.
    int32_t last_alike = next == sides.end() ? bounds_.y2 : next->first - 1;
    for (auto side = open.begin(); side != open.end() && last_alike > y; ++side) {
      const bool goes_on_alike = is_upright(*side) && side->first < y && y < side->last;
      last_alike = std::min(last_alike, goes_on_alike ? side->last - 1 : y);
    }
    merger.EndRows(y, last_alike);
    y = last_alike;
    std::erase_if(open, [&](const PolygonSide& side) { return side.last == y; });
  }
  return absl::OkStatus();
}

absl::Status Scanline::AddPolygon(std::span<const std::vector<Position>> rings, Cover cover) {
  return AddRows(SidesOf(rings), [&](std::span<const PolygonSide> open, int32_t y) {
    // Newer processors round down in one instruction.
    WithBestInstructions([&] { FindRuns(open, y, cover); });
    return absl::OkStatus();
  });
}

absl::Status Scanline::AddOutside(std::span<const std::vector<Position>> rings) {
  // A side that covers nothing, left of the map, makes every row one to visit.
  const double x = bounds_.x1 - 1.0;
  std::vector<PolygonSide> sides = SidesOf(rings);
  sides.insert(sides.begin(),
               {{x, 1.0 * bounds_.y1}, {x, bounds_.y2 + 1.0}, 0, bounds_.y1, bounds_.y2});
  return AddRows(sides, [&](std::span<const PolygonSide> open, int32_t y) {
    return FindGaps(open, y, std::min(y + 1.0, last_inside_.y), [&](double left, double right) {
      if (left < last_inside_.x) AddRun(Column(left), Column(std::ceil(right) - 1));
    });
  });
}

}  // namespace gridreach

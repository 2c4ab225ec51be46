// It takes a band of rows, with the obstacles that reach it. Each blocks some columns on *every*
// row of the band, and together those are the band's *sure* runs. An obstacle that stays inside a
// sure run even at its widest can add nothing, and is dropped. Each half of the band then does the
// same with those that are left, until none is. Then the sure runs are the whole of its rows.
//
//        .-----.     .---.
//    ---/=======\---/=====\---    the band's top          = is sure
//      | ======= | | ===== |
//    ---\=======/---\=====/---    and its bottom

#include "map/flat_growth.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/disc_widths.h"
#include "map/edges.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

// A band of so few rows is not halved again.
constexpr int32_t kFewRows = DiscWidths::kMostRowsAtOnce;
constexpr int32_t kRowsPerVector = 8;

// Joins runs into those of a row. None may be wholly left of an earlier one. The last is kept out
// of memory, as most runs only lengthen it.
class RunJoiner {
 public:
  // `space` has room for one run more than will come.
  explicit RunJoiner(int32_t* space) : first_(space), end_(space) {}

  void Add(int32_t begin, int32_t after) {
    if (begin > after_) {
      Store();
      begin_ = begin;
    }
    begin_ = std::min(begin_, begin);
    after_ = std::max(after_, after);
    for (; begin_ <= end_[-1]; end_ -= 2) begin_ = std::min(begin_, end_[-2]);
  }

  Edges Finish() {
    Store();
    return {first_ + 2, end_};
  }

 private:
  void Store() {
    *end_++ = begin_;
    *end_++ = after_;
  }

  int32_t* const first_;
  int32_t* end_;
  // The first that is stored is left of all, and stops the joining.
  int32_t begin_ = INT32_MIN;
  int32_t after_ = INT32_MIN;
};

class FlatGrower {
 public:
  // `count` is of the rectangles that all growers have made.
  FlatGrower(const DiscWidths& disc, const Rect& window, std::atomic<int64_t>& count,
             std::vector<Rect>& grown)
      : disc_(disc), window_(window), count_(count), grown_(grown), stacker_(grown) {}

  // They are in order of y1.
  absl::Status Grow(std::span<const Rect> coming) {
    const int32_t radius = disc_.radius();
    const int32_t rows = std::max(radius / 2, 4);  // A taller band has few sure runs.
    std::vector<Rect> near;
    for (int32_t top = window_.y1; top <= window_.y2; top += rows) {
      std::erase_if(near, [&](const Rect& r) { return r.y2 + radius < top; });
      if (near.empty() && coming.empty()) break;
      if (near.empty()) top = std::clamp(coming.front().y1 - radius, top, window_.y2);
      const Band band = {top, std::min(top + rows - 1, window_.y2)};
      size_t count = 0;
      while (count < coming.size() && coming[count].y1 - radius <= band.bottom) ++count;
      MergeIn(band, coming.first(count), near);
      coming = coming.subspan(count);
      GR_TRY(GrowBand(band, near, {}, 0));
    }
    return Count();
  }

 private:
  struct Scratch {
    Buffer<int32_t> sure;
    Buffer<Rect> unsure;
  };

  // Keeps `near` in order of x1.
  void MergeIn(Band band, std::span<const Rect> more, std::vector<Rect>& near) {
    keys_.clear();
    for (size_t i = 0; i < more.size(); ++i) {
      if (IsFlat(more[i], disc_.square()) && band.Nearest(more[i]) <= disc_.radius())
        keys_.push_back(uint64_t{ToOrdered(more[i].x1)} << 32 | i);
    }
    Sort(keys_);
    const ptrdiff_t old = std::ssize(near);
    for (const uint64_t key : keys_) near.push_back(more[static_cast<uint32_t>(key)]);
    std::ranges::inplace_merge(near, near.begin() + old, {}, &Rect::x1);
  }

  // `known` are the sure runs of a band that holds this one.
  absl::Status GrowBand(Band band, std::span<const Rect> near, Edges known, size_t depth) {
    GR_TRY(pacer_.Add(std::ssize(near) + std::ssize(known)));
    const Edges sure = SureRuns(band, near, known, scratch_[depth].sure);
    near = Unsure(band, near, sure, scratch_[depth].unsure);
    if (near.empty()) return AddRows(band, sure);
    constexpr size_t kManyEdges = 1 << 12;  // Each takes memory for every row.
    if (band.height() <= (sure.size() < kManyEdges ? kFewRows : kRowsPerVector))
      return GrowEachRow(band, near, sure);
    const int32_t middle =
        band.top + static_cast<int32_t>(std::bit_floor<uint32_t>(band.height() - 1));
    GR_TRY(GrowBand({band.top, middle - 1}, near, sure, depth + 1));
    return GrowBand({middle, band.bottom}, near, sure, depth + 1);
  }

  // An obstacle that starts in a sure run can only widen it, which is done for all rows at once.
  absl::Status GrowEachRow(Band band, std::span<const Rect> near, Edges sure) {
    const int32_t rows = (band.height() + kRowsPerVector - 1) / kRowsPerVector * kRowsPerVector;
    int32_t* const by_edge = GrowTo(by_edge_, rows * sure.size());
    strays_.clear();
    WithBestInstructions([&] {
      for (size_t i = 0; i < sure.size(); ++i) std::fill_n(by_edge + i * rows, rows, sure[i]);
      size_t run = 0;
      for (const Rect& r : near) {
        while (run < sure.size() && sure[run + 1] <= r.x1) run += 2;
        if (run == sure.size() || r.x1 < sure[run]) {
          strays_.push_back(r);
        } else {
          Widen(r, band.top, rows, by_edge + run * rows, by_edge + (run + 1) * rows);
        }
      }
    });
    int32_t* const widened = GrowTo(widened_, sure.size());
    for (int32_t y = band.top; y <= band.bottom; ++y) {
      for (size_t i = 0; i < sure.size(); ++i) widened[i] = by_edge[i * rows + (y - band.top)];
      GR_TRY(pacer_.Add(std::ssize(strays_) + std::ssize(sure)));
      GR_TRY(AddRows({y, y}, SureRuns({y, y}, strays_, {widened, sure.size()}, row_)));
    }
    return absl::OkStatus();
  }

  // Takes `r` into a run, whose edges on each row from `top` are `begins` and `afters`.
  void Widen(Rect r, int32_t top, int32_t rows, int32_t* __restrict begins,
             int32_t* __restrict afters) const {
    const int32_t* const of_first = disc_.From(top - r.y1);
    const int32_t* const of_last = disc_.From(top - r.y2);
    const int32_t radius = disc_.radius();
    for (int32_t i = 0; i < rows; ++i) {
      const int32_t level = (int{r.y1 <= top + i} & int{top + i <= r.y2}) != 0 ? radius : -1;
      const int32_t width = std::max({of_first[i], of_last[i], level});
      begins[i] = std::min(begins[i], r.x1 - width);
      afters[i] = std::max(afters[i], width < 0 ? INT32_MIN : r.x2 + width + 1);
    }
  }

  Edges SureRuns(Band band, std::span<const Rect> near, Edges known,
                 Buffer<int32_t>& scratch) const {
    RunJoiner runs(GrowTo(scratch, known.size() + 2 * near.size() + 2));
    const int32_t radius = disc_.radius();
    const int32_t* const widths = disc_.From(0);
    // Each run holds the x1 that it is in order of, so it is never wholly left of an earlier one.
    for (const Rect& r : near) {
      const int32_t dy = band.Furthest(r);
      if (dy > radius) continue;
      for (; !known.empty() && known[0] <= r.x1; known = known.subspan(2))
        runs.Add(known[0], known[1]);
      runs.Add(r.x1 - widths[dy], r.x2 + widths[dy] + 1);
    }
    for (; !known.empty(); known = known.subspan(2)) runs.Add(known[0], known[1]);
    return runs.Finish();
  }

  // Those of `near` that may block more of the band than its sure runs.
  std::span<const Rect> Unsure(Band band, std::span<const Rect> near, Edges sure,
                               Buffer<Rect>& scratch) const {
    const int32_t radius = disc_.radius();
    const int32_t* const widths = disc_.From(0);
    Rect* const first = GrowTo(scratch, near.size());
    Rect* end = first;
    for (auto r = near.begin(); r != near.end();) {
      while (!sure.empty() && sure[1] <= r->x1) sure = sure.subspan(2);
      if (sure.empty() || r->x1 < sure[0]) {
        if (band.Nearest(*r) <= radius) *end++ = *r;
        ++r;
        continue;
      }
      Rect* const members = end;
      const int32_t begin = sure[0];
      const int32_t after = sure[1];
      for (; r != near.end() && r->x1 < after; ++r) {
        const int32_t widest = widths[band.Nearest(*r)];
        *end = *r;
        end += int{widest >= 0} & (int{r->x1 - widest < begin} | int{r->x2 + widest >= after});
      }
      // The leaders hide none that is level with the band, so they pay only among many more.
      if (band.height() > kFewRows && end - members > band.height() + 8)
        end = DropHidden(band, {members, end}, begin, after);
    }
    return {first, end};
  }

  // `members` start in the sure run from `begin` to before `after`. Returns their new end.
  Rect* DropHidden(Band band, std::span<Rect> members, int32_t begin, int32_t after) const {
    const Leaders</*kRight=*/false> left(members, band, disc_);
    const Leaders</*kRight=*/true> right(members, band, disc_);
    return std::remove_if(members.data(), members.data() + members.size(), [&](const Rect& r) {
      const int32_t widest = disc_.InCells(band.Nearest(r));
      return (r.x1 - widest >= begin || left.Hide(r)) && (r.x2 + widest < after || right.Hide(r));
    });
  }

  absl::Status AddRows(Band band, Edges runs) {
    clipped_.clear();
    for (; !runs.empty(); runs = runs.subspan(2)) {
      if (runs[0] > window_.x2 || runs[1] <= window_.x1) continue;
      clipped_.push_back(std::max(runs[0], window_.x1));
      clipped_.push_back(std::min(runs[1], window_.x2 + 1));
    }
    stacker_.AddRows(band.top, band.bottom, clipped_);
    // Threads would contend for the count if each row added to it.
    constexpr int64_t kUncounted = 1 << 10;
    return std::ssize(grown_) - counted_ < kUncounted ? absl::OkStatus() : Count();
  }

  absl::Status Count() {
    count_ += std::ssize(grown_) - std::exchange(counted_, std::ssize(grown_));
    return count_ > kMaxObstacles ? RadiusLimitError(disc_.radius()) : absl::OkStatus();
  }

  const DiscWidths& disc_;
  const Rect window_;
  std::atomic<int64_t>& count_;
  const std::vector<Rect>& grown_;
  int64_t counted_ = std::ssize(grown_);
  RunStacker stacker_;
  std::array<Scratch, 32> scratch_;  // By depth.
  Buffer<int32_t> by_edge_;
  Buffer<int32_t> widened_;
  Buffer<int32_t> row_;
  std::vector<Rect> strays_;
  std::vector<uint64_t> keys_;
  std::vector<int32_t> clipped_;
  Pacer pacer_{"grow", 1 << 22};
};

// Parts of `window` that threads can grow apart. They do not depend on the number of threads, so
// neither does the outline. `obstacles` are in order of y1.
std::vector<Rect> StripsOf(const Rect& window, std::span<const Rect> obstacles, int32_t radius) {
  constexpr size_t kObstaclesPerStrip = 1 << 15;
  std::vector<Rect> strips = {window};
  for (size_t i = kObstaclesPerStrip; i < obstacles.size(); i += kObstaclesPerStrip) {
    const int32_t y = obstacles[i].y1;
    if (y <= strips.back().y1 + 4 * radius || y > window.y2) continue;
    strips.back().y2 = y - 1;
    strips.push_back({window.x1, y, window.x2, window.y2});
  }
  return strips;
}

}  // namespace

absl::Status RadiusLimitError(int64_t radius) {
  return OverLimit("a radius of ", radius, " cells grows the map past the limit of ", kMaxObstacles,
                   " obstacles; a square `agent` costs the same at any size");
}

absl::Status GrowFlat(std::span<const Rect> obstacles, int64_t square, const Rect& window,
                      int threads, std::vector<Rect>& grown) {
  std::vector<Rect> sorted;
  if (!std::ranges::is_sorted(obstacles, {}, &Rect::y1)) {
    sorted.assign(obstacles.begin(), obstacles.end());
    SortRects(sorted);
    obstacles = sorted;
  }
  const DiscWidths disc(square);
  const std::vector<Rect> strips = StripsOf(window, obstacles, disc.radius());
  std::atomic<int64_t> count = std::ssize(grown);
  if (strips.size() == 1) return FlatGrower(disc, window, count, grown).Grow(obstacles);
  std::vector<std::vector<Rect>> outlines(strips.size());
  GR_TRY(ParallelFor("grow", strips.size(), 1, threads, [&](Slice slice) {
    const Rect& strip = strips[slice.begin];
    const auto first =
        std::ranges::lower_bound(obstacles, strip.y1 - 2 * disc.radius(), {}, &Rect::y1);
    return FlatGrower(disc, strip, count, outlines[slice.begin]).Grow({first, obstacles.end()});
  }));
  ReserveBig(grown, static_cast<size_t>(count));
  for (std::vector<Rect>& outline : outlines) {
    grown.insert(grown.end(), outline.begin(), outline.end());
    outline = std::vector<Rect>();
  }
  return absl::OkStatus();
}

}  // namespace gridreach

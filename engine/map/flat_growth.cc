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
#include <cmath>

#include "base/progress.h"
#include "base/status.h"
#include "map/edges.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

// The rows from `top` to `bottom`.
struct Band {
  int32_t top;
  int32_t bottom;

  int32_t height() const { return bottom - top + 1; }
  // From the obstacle's rows to the nearest of these, and to the furthest.
  int32_t Nearest(const Rect& r) const { return std::max({r.y1 - bottom, top - r.y2, 0}); }
  int32_t Furthest(const Rect& r) const { return std::max({r.y1 - top, bottom - r.y2, 0}); }
};

// How far a disc reaches sideways, on each row from its centre's.
class DiscWidths {
 public:
  static constexpr int kFractionBits = 30;

  explicit DiscWidths(int64_t square) {
    for (int64_t dy = 0; dy * dy <= square; ++dy) {
      const double width = std::sqrt(static_cast<double>(square - dy * dy));
      widths_.push_back(static_cast<int64_t>(width * (1 << kFractionBits)));
    }
  }

  int32_t radius() const { return static_cast<int32_t>(widths_.size()) - 1; }
  int32_t InCells(int32_t dy) const { return static_cast<int32_t>(widths_[dy] >> kFractionBits); }
  int64_t InFixedPoint(int32_t dy) const { return widths_[dy]; }

 private:
  std::vector<int64_t> widths_;
};

// Along a smooth shore, many obstacles stick out of a sure run, but nearly all are behind others.
//
// A disc is convex, so going down, a lower obstacle only gains on a higher one. The one that
// reaches furthest on the band's top row therefore hides the higher ones all through the band.
// Likewise, the leader on the bottom row hides the lower ones.
template <bool kRight>
class Leaders {
 public:
  // Of `members`, which are all in one sure run.
  Leaders(std::span<const Rect> members, Band band, const DiscWidths& disc)
      : band_(band), disc_(disc) {
    for (const Rect& r : members) {
      if (band.Furthest(r) > disc.radius()) continue;
      if (const int64_t reach = Reach(r, band.top); reach > top_.reach) top_ = {reach, r};
      if (const int64_t reach = Reach(r, band.bottom); reach > bottom_.reach) bottom_ = {reach, r};
    }
  }

  // On this side. `r` must reach the band.
  bool Hide(const Rect& r) const {
    if (top_.reach == INT64_MIN) return false;
    return (IsAbove(r, top_.rect) && Reach(r, band_.top) < top_.reach) ||
           (IsAbove(bottom_.rect, r) && Reach(r, band_.bottom) < bottom_.reach);
  }

 private:
  struct Leader {
    int64_t reach = INT64_MIN;
    Rect rect;
  };

  static bool IsAbove(const Rect& a, const Rect& b) { return a.y1 <= b.y1 && a.y2 <= b.y2; }
  int64_t Reach(const Rect& r, int32_t y) const {
    return (int64_t{kRight ? r.x2 : -r.x1} << DiscWidths::kFractionBits) +
           disc_.InFixedPoint(Band{y, y}.Nearest(r));
  }

  const Band band_;
  const DiscWidths& disc_;
  Leader top_;
  Leader bottom_;
};

class FlatGrower {
 public:
  FlatGrower(int64_t square, const Rect& window, size_t most, std::vector<Rect>& grown)
      : square_(square),
        disc_(square),
        window_(window),
        most_(most),
        grown_(grown),
        stacker_(grown) {}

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
      MergeIn(coming.first(count), near);
      coming = coming.subspan(count);
      GR_TRY(GrowBand(band, near, {}, 0));
    }
    return absl::OkStatus();
  }

 private:
  struct Scratch {
    Buffer<int32_t> sure;
    Buffer<Rect> unsure;
  };

  // Keeps `near` in order of x1.
  void MergeIn(std::span<const Rect> more, std::vector<Rect>& near) {
    keys_.clear();
    for (size_t i = 0; i < more.size(); ++i) {
      if (IsFlat(more[i], square_)) keys_.push_back(uint64_t{ToOrdered(more[i].x1)} << 32 | i);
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
    if (band.height() == 1) return AddRows(band, sure);
    near = Unsure(band, near, sure, scratch_[depth].unsure);
    if (near.empty()) return AddRows(band, sure);
    constexpr int32_t kFewRows = 25;  // Dropping more would cost as much as it saves.
    const int32_t rows = band.height() <= kFewRows ? 1 : (band.height() + 1) / 2;
    for (int32_t top = band.top; top <= band.bottom; top += rows) {
      GR_TRY(GrowBand({top, std::min(top + rows - 1, band.bottom)}, near, sure, depth + 1));
    }
    return absl::OkStatus();
  }

  Edges SureRuns(Band band, std::span<const Rect> near, Edges known,
                 Buffer<int32_t>& scratch) const {
    int32_t* const first = GrowTo(scratch, known.size() + 2 * near.size());
    int32_t* end = first;
    // Each run holds the x1 that it is in order of, so it is never wholly left of an earlier one.
    const auto add = [&](int32_t begin, int32_t after) {
      for (; end != first && begin <= end[-1]; end -= 2) {
        begin = std::min(begin, end[-2]);
        after = std::max(after, end[-1]);
      }
      *end++ = begin;
      *end++ = after;
    };
    const int32_t radius = disc_.radius();
    for (const Rect& r : near) {
      if (band.Furthest(r) > radius) continue;
      const int32_t narrowest = disc_.InCells(band.Furthest(r));
      for (; !known.empty() && known[0] <= r.x1; known = known.subspan(2)) add(known[0], known[1]);
      add(r.x1 - narrowest, r.x2 + narrowest + 1);
    }
    for (; !known.empty(); known = known.subspan(2)) add(known[0], known[1]);
    return {first, end};
  }

  // Those of `near` that may block more of the band than its sure runs.
  std::span<const Rect> Unsure(Band band, std::span<const Rect> near, Edges sure,
                               Buffer<Rect>& scratch) const {
    const int32_t radius = disc_.radius();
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
      for (; r != near.end() && r->x1 < sure[1]; ++r) {
        if (band.Nearest(*r) > radius) continue;
        const int32_t widest = disc_.InCells(band.Nearest(*r));
        *end = *r;
        end += int{r->x1 - widest < sure[0]} | int{r->x2 + widest >= sure[1]};
      }
      // The leaders hide none that is level with the band, so they pay only among many more.
      if (end - members > band.height() + 8)
        end = DropHidden(band, {members, end}, sure[0], sure[1]);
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
    return grown_.size() > most_ ? OverLimit("too many obstacles") : absl::OkStatus();
  }

  const int64_t square_;
  const DiscWidths disc_;
  const Rect window_;
  const size_t most_;
  const std::vector<Rect>& grown_;
  RunStacker stacker_;
  std::array<Scratch, 32> scratch_;  // By depth.
  std::vector<uint64_t> keys_;
  std::vector<int32_t> clipped_;
  Pacer pacer_{"grow", 1 << 22};
};

}  // namespace

absl::Status GrowFlat(std::span<const Rect> obstacles, int64_t square, const Rect& window,
                      size_t most, std::vector<Rect>& grown) {
  std::vector<Rect> sorted;
  if (!std::ranges::is_sorted(obstacles, {}, &Rect::y1)) {
    sorted.assign(obstacles.begin(), obstacles.end());
    SortRects(sorted);
    obstacles = sorted;
  }
  return FlatGrower(square, window, most, grown).Grow(obstacles);
}

}  // namespace gridreach

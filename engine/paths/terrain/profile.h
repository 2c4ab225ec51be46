// Lengths along a line of cells, as linear pieces, and how they move across ground of one cost.
//
//   length
//     | \                      A profile has a length for every cell of a span. However long the
//     |   \          __--      span is, a few pieces describe it, since the length from any one
//     |     \ __ __--          cell bends only straight ahead and where its diagonals arrive.
//     +---------------------- cell
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "paths/terrain/step_costs.h"

namespace gridreach {

// The cells of a row or column from `first` to `last`.
struct Span {
  int32_t first = INT32_MAX;
  int32_t last = INT32_MIN;

  bool empty() const { return first > last; }
  bool Contains(int32_t cell) const { return first <= cell && cell <= last; }
  Span Within(Span other) const {
    return {std::max(first, other.first), std::min(last, other.last)};
  }
  Span Hull(Span other) const { return {std::min(first, other.first), std::max(last, other.last)}; }

  friend bool operator==(const Span&, const Span&) = default;
};

struct Piece {
  Span span;
  // At or past the lower end. So At only adds, and a small length is exact even on a steep piece.
  int32_t anchor;
  int32_t source;  // Which of the search's sources these lengths are from.
  double base;     // The length at the anchor.
  double slope;

  double At(int32_t cell) const { return base + slope * (cell - anchor); }
  Piece Within(Span part) const { return {span.Within(part), anchor, source, base, slope}; }
};

// Pieces in order, with no gaps.
using Profile = std::span<const Piece>;

inline Span SpanOf(Profile profile) {
  return {profile.front().span.first, profile.back().span.last};
}

// The pieces that meet `span`, which some must.
inline Profile Meeting(Profile profile, Span span) {
  assert(!SpanOf(profile).Within(span).empty());
  while (profile.front().span.last < span.first) profile = profile.subspan(1);
  while (profile.back().span.first > span.last) profile = profile.first(profile.size() - 1);
  return profile;
}

// A move from one line to a parallel one that shifts by s cells, up to `reach` either way, and
// costs base + slope·|s|.
struct Move {
  int64_t reach;
  double slope;
  double base;

  // By straight and diagonal steps, each of which gains a line.
  static Move Across(int32_t lines, double cost, const StepCosts& steps) {
    return {steps.diagonals ? lines : 0, cost * steps.diagonal - cost, cost * lines};
  }
  static Move Along(double cost) { return {int64_t{1} << 32, cost, 0}; }
};

// The cell of `piece` that gives the least length at the cell `target`, `lines` lines away, over
// ground of one cost.
inline int32_t BestCell(const Piece& piece, int32_t target, int32_t lines, double cost,
                        const StepCosts& steps) {
  // A cell downhill is worth its extra diagonal steps or, if it is steeper yet, straight ones too.
  const double fall = std::abs(piece.slope);
  const int64_t shift = fall > cost ? INT32_MAX : fall > cost * steps.diagonal - cost ? lines : 0;
  const int64_t best = piece.slope > 0 ? target - shift : target + shift;
  return static_cast<int32_t>(std::clamp<int64_t>(best, piece.span.first, piece.span.last));
}

// Makes profiles, each in time that follows the pieces. A result lasts until the next call, and no
// argument may be this builder's own result.
class ProfileBuilder {
 public:
  // An improvement must be by more than the rounding.
  explicit ProfileBuilder(Rounding rounding) : rounding_(rounding) {}

  // The least lengths at the cells of `to` that `move` reaches from the cells `from` of `profile`.
  Profile Spread(Profile profile, Span from, const Move& move, Span to);

  // The lengths where the diagonals from the cells `from` of `profile` meet a line at right angles
  // to it. The cell `corner` is on both, and is the cell `start` of the other line. Each cell of
  // `from` must be on the same side of it, and maps to as far from `start`, in the direction `way`.
  Profile Turn(Profile profile, Span from, int32_t corner, int32_t start, int way,
               double diagonal_cost);

  // The lower of the two at each cell of `old`, which spans all that `offer` does. `gain` becomes
  // the hull of the cells where that is `offer`. If there are none, the result is empty.
  Profile Lower(Profile old, Profile offer, Span& gain);

  // Whether Lower would find a gain.
  bool Improves(Profile old, Profile offer) const;

 private:
  bool Continues(const Piece& piece, const Piece& other) const;
  double Saving(const Piece& old, const Piece& offer, int32_t cell) const;
  void Start(size_t most_pieces);
  void Append(const Piece& piece);
  void LayOver(Profile convex);
  Profile result() const { return {pieces_.data(), end_}; }

  Rounding rounding_;
  std::vector<Piece> pieces_;
  Piece* end_ = nullptr;  // Of the result.
};

}  // namespace gridreach

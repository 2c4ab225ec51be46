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

// A Number is a double on terrain. On plain ground it may be an integer of Metric, and is exact.
template <typename Number>
struct BasicPiece {
  Span span;
  // At or past the lower end. So At only adds, and a small length is exact even on a steep piece.
  int32_t anchor;
  int32_t source;  // Which of the search's sources these lengths are from.
  Number base;     // The length at the anchor.
  Number slope;

  Number At(int32_t cell) const { return base + slope * (cell - anchor); }
  // The end that has the least length, and the other.
  int32_t foot() const { return slope < 0 ? span.last : span.first; }
  int32_t head() const { return slope < 0 ? span.first : span.last; }
  BasicPiece Within(Span part) const { return {span.Within(part), anchor, source, base, slope}; }
};

// Pieces in order, with no gaps.
template <typename Number>
using BasicProfile = std::span<const BasicPiece<Number>>;

template <typename Number>
Span SpanOf(BasicProfile<Number> profile) {
  return {profile.front().span.first, profile.back().span.last};
}

// The pieces that meet `span`, which some must.
template <typename Number>
BasicProfile<Number> Meeting(BasicProfile<Number> profile, Span span) {
  assert(!SpanOf(profile).Within(span).empty());
  while (profile.front().span.last < span.first) profile = profile.subspan(1);
  while (profile.back().span.first > span.last) profile = profile.first(profile.size() - 1);
  return profile;
}

// The least length at the cells of `span`, some of which the profile must have.
template <typename Number>
Number LeastIn(BasicProfile<Number> profile, Span span) {
  profile = Meeting(profile, span);
  const auto least_of = [span](const auto& piece) { return piece.At(piece.Within(span).foot()); };
  Number least = least_of(profile.front());
  for (const auto& piece : profile.subspan(1)) least = std::min(least, least_of(piece));
  return least;
}

// A move from one line to a parallel one that shifts by s cells, up to `reach` either way, and
// costs base + slope·|s|.
template <typename Number>
struct BasicMove {
  int64_t reach;
  Number slope;
  Number base;

  // By straight and diagonal steps, each of which gains a line.
  static BasicMove Across(int32_t lines, const Pace<Number>& pace) {
    return {pace.diagonals ? lines : 0, pace.slant, pace.straight * lines};
  }
  static BasicMove Along(Number cost) { return {int64_t{1} << 32, cost, 0}; }
};

// The cell of `piece` that gives the least length at the cell `target`, `lines` lines away, over
// ground of one cost.
template <typename Number>
int32_t BestCell(const BasicPiece<Number>& piece, int32_t target, int32_t lines,
                 const Pace<Number>& pace) {
  // A cell downhill is worth its extra diagonal steps or, if it is steeper yet, straight ones too.
  const Number fall = std::max(piece.slope, -piece.slope);
  const int64_t shift = fall > pace.straight ? INT32_MAX : fall > pace.slant ? lines : 0;
  const int64_t best = piece.slope > 0 ? target - shift : target + shift;
  return static_cast<int32_t>(std::clamp<int64_t>(best, piece.span.first, piece.span.last));
}

// Makes profiles, each in time that follows the pieces. A result lasts until the next call, and no
// argument may be this builder's own result.
template <typename Number>
class BasicProfileBuilder {
 public:
  using Piece = BasicPiece<Number>;
  using Profile = BasicProfile<Number>;
  using Move = BasicMove<Number>;

  // An improvement must be by more than the rounding.
  explicit BasicProfileBuilder(Rounding rounding) : rounding_(rounding) {}

  // The least lengths at the cells of `to` that `move` reaches from the cells `from` of `profile`.
  [[gnu::flatten]] Profile Spread(Profile profile, Span from, const Move& move, Span to);

  // The lengths where the diagonals from the cells `from` of `profile` meet a line at right angles
  // to it. The cell `corner` is on both, and is the cell `start` of the other line. Each cell of
  // `from` must be on the same side of it, and maps to as far from `start`, in the direction `way`.
  Profile Turn(Profile profile, Span from, int32_t corner, int32_t start, int way,
               Number diagonal_cost);

  // The lower of the two at each cell of `old`, which spans all that `offer` does. `gain` becomes
  // the hull of the cells where that is `offer`. If there are none, the result is empty.
  [[gnu::flatten]] Profile Lower(Profile old, Profile offer, Span& gain);

  // Whether Lower would find a gain.
  bool Improves(Profile old, Profile offer) const;

 private:
  bool Continues(const Piece& piece, const Piece& other) const;
  Number Saving(const Piece& old, const Piece& offer, int32_t cell) const;
  void Start(size_t most_pieces);
  void Append(const Piece& piece);
  void LayOver(Profile convex);
  Profile result() const { return {pieces_.data(), end_}; }

  Rounding rounding_;
  std::vector<Piece> pieces_;
  Piece* end_ = nullptr;  // Of the result.
};

extern template class BasicProfileBuilder<double>;
extern template class BasicProfileBuilder<Narrow>;
extern template class BasicProfileBuilder<Wide>;

using Piece = BasicPiece<double>;
using Profile = BasicProfile<double>;
using Move = BasicMove<double>;
using ProfileBuilder = BasicProfileBuilder<double>;

}  // namespace gridreach

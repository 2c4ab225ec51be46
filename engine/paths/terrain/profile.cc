#include "paths/terrain/profile.h"

#include <array>
#include <cmath>
#include <type_traits>

namespace gridreach {
namespace {

// A linear function is `at_first` and `at_last` at the ends of `span`, and is above 0 at just one
// of them. Gives the last cell that is on the same side of 0 as the first.
template <typename Number>
int32_t LastBeforeCrossing(Span span, Number at_first, Number at_last) {
  if constexpr (std::is_floating_point_v<Number>) {
    const double cells = at_first / (at_first - at_last) * (span.last - span.first);
    return std::min(span.first + static_cast<int32_t>(cells), span.last - 1);
  } else {
    const Number fall = (at_first - at_last) / (span.last - span.first);
    return span.first + static_cast<int32_t>((at_first > 0 ? at_first - 1 : at_first) / fall);
  }
}

// Calls visit(old piece, offered piece, span) for each span where neither profile bends, until it
// returns false. Returns false if it did.
template <typename Number, typename Visit>
bool ForEachOverlap(BasicProfile<Number> old, BasicProfile<Number> offer, const Visit& visit) {
  assert(SpanOf(old).Within(SpanOf(offer)) == SpanOf(offer));
  const auto* held = old.data();
  while (held->span.last < offer.front().span.first) ++held;
  for (const auto* offered = offer.data(); offered != offer.data() + offer.size();) {
    const Span span = held->span.Within(offered->span);
    if (!visit(*held, *offered, span)) return false;
    held += held->span.last == span.last ? 1 : 0;
    offered += offered->span.last == span.last ? 1 : 0;
  }
  return true;
}

// What `move` makes of one piece, within `to`: a convex profile. The cells that the piece's own
// slope serves best lie straight ahead, or as far uphill as the move can shift.
template <typename Number>
BasicProfile<Number> Image(const BasicPiece<Number>& piece, const BasicMove<Number>& move, Span to,
                           std::array<BasicPiece<Number>, 3>& image) {
  size_t size = 0;
  const auto cut = [&](int64_t first, int64_t last) {
    first = std::max<int64_t>(first, to.first);
    last = std::min<int64_t>(last, to.last);
    return first > last ? Span{} : Span{static_cast<int32_t>(first), static_cast<int32_t>(last)};
  };
  const auto add_fan = [&](int32_t from, int64_t first, int64_t last, Number slope) {
    const Span span = cut(first, last);
    if (!span.empty())
      image[size++] = {span, from, piece.source, piece.At(from) + move.base, slope};
  };
  const auto add_shifted = [&](int64_t shift) {
    const Span span = cut(piece.span.first + shift, piece.span.last + shift);
    if (span.empty()) return;
    const int32_t anchor = piece.slope < 0 ? span.last : span.first;
    const Number cost = move.base + move.slope * static_cast<Number>(std::abs(shift));
    image[size++] = {span, anchor, piece.source,
                     piece.At(static_cast<int32_t>(anchor - shift)) + cost, piece.slope};
  };
  const auto [first, last] = piece.span;
  if (piece.slope > move.slope || first == last) {
    add_fan(first, first - move.reach, first - 1, -move.slope);
    add_fan(first, first, first + move.reach - (first == last ? 0 : 1), move.slope);
    if (first != last) add_shifted(move.reach);
  } else if (piece.slope < -move.slope) {
    add_shifted(-move.reach);
    add_fan(last, last - move.reach + 1, last, -move.slope);
    add_fan(last, last + 1, last + move.reach, move.slope);
  } else {
    add_fan(first, first - move.reach, first - 1, -move.slope);
    add_shifted(0);
    add_fan(last, last + 1, last + move.reach, move.slope);
  }
  return {image.data(), size};
}

}  // namespace

// Whether `other` is on the line of `piece`, but for rounding.
template <typename Number>
inline bool BasicProfileBuilder<Number>::Continues(const Piece& piece, const Piece& other) const {
  const auto agree = [&](int32_t cell) {
    const Number length = other.At(cell);
    const Number error = piece.At(cell) - length;
    if constexpr (std::is_floating_point_v<Number>) {
      return std::abs(error) <= rounding_.Of(length) / 8;
    } else {
      return error == 0;
    }
  };
  return agree(other.span.last) && agree(other.span.first);
}

// What `offer` saves on `old` at a cell, beyond the rounding.
template <typename Number>
inline Number BasicProfileBuilder<Number>::Saving(const Piece& old, const Piece& offer,
                                                  int32_t cell) const {
  const Number length = old.At(cell);
  return length - rounding_.Of(length) - offer.At(cell);
}

template <typename Number>
void BasicProfileBuilder<Number>::Start(size_t most_pieces) {
  if (pieces_.size() < most_pieces) pieces_.resize(2 * most_pieces);
  end_ = pieces_.data();
}

// Joining pieces that are in line keeps profiles short: the many equal paths of a grid would
// otherwise leave a seam each.
template <typename Number>
inline void BasicProfileBuilder<Number>::Append(const Piece& piece) {
  if (end_ != pieces_.data()) {
    Piece& last = end_[-1];
    assert(last.span.last + 1 == piece.span.first);
    if (last.source == piece.source) {
      if (Continues(last, piece)) {
        last.span.last = piece.span.last;
        if (last.slope < 0) {
          last.anchor = piece.span.last;
          last.base = piece.At(piece.span.last);
        }
        return;
      }
      if (last.span.first == last.span.last && Continues(piece, last)) {
        const int32_t cell = last.span.first;
        last = piece.slope < 0 ? piece : Piece{{}, cell, piece.source, last.At(cell), piece.slope};
        last.span = {cell, piece.span.last};
        return;
      }
    }
  }
  *end_++ = piece;
}

// `convex` is the image of a piece further along than any so far. Shortest ways need not cross, so
// if it is lowest at one cell, it is at all those after.
template <typename Number>
inline void BasicProfileBuilder<Number>::LayOver(Profile convex) {
  // Takes back the cells where `convex` is lower, from the last one down.
  const int32_t start = convex.front().span.first;
  for (const Piece* laid = &convex.back(); end_ != pieces_.data() && end_[-1].span.last >= start;) {
    Piece& last = end_[-1];
    while (laid->span.first > last.span.last) --laid;
    const Span both = last.span.Within(laid->span);
    const Number saved_last = last.At(both.last) - laid->At(both.last);
    if (saved_last <= 0) break;
    const Number saved_first = last.At(both.first) - laid->At(both.first);
    if (saved_first <= 0) {
      last.span.last = LastBeforeCrossing(both, saved_first, saved_last);
      break;
    }
    last.span.last = both.first - 1;
    if (last.span.empty()) --end_;
  }
  const int32_t first_vacant = end_ == pieces_.data() ? start : end_[-1].span.last + 1;
  for (const Piece& piece : convex) {
    if (piece.span.last >= first_vacant) Append(piece.Within({first_vacant, INT32_MAX}));
  }
}

template <typename Number>
BasicProfile<Number> BasicProfileBuilder<Number>::Spread(Profile profile, Span from,
                                                         const Move& move, Span to) {
  Start(3 * profile.size());
  std::array<Piece, 3> storage;
  for (const Piece& whole : profile) {
    const Piece piece = whole.Within(from);
    if (piece.span.empty()) continue;
    if (const Profile image = Image(piece, move, to, storage); !image.empty()) LayOver(image);
  }
  return result();
}

template <typename Number>
BasicProfile<Number> BasicProfileBuilder<Number>::Turn(Profile profile, Span from, int32_t corner,
                                                       int32_t start, int way,
                                                       Number diagonal_cost) {
  profile = Meeting(profile, from);
  Start(profile.size());
  const int away = from.first < corner ? -1 : 1;
  for (size_t i = 0; i < profile.size(); ++i) {
    const Piece piece = profile[away == way ? i : profile.size() - 1 - i].Within(from);
    const int32_t nearest = away > 0 ? piece.span.first : piece.span.last;
    const int32_t depth = std::abs(nearest - corner);
    const int32_t low = start + way * depth;
    const int32_t high = low + way * (piece.span.last - piece.span.first);
    *end_++ = {{std::min(low, high), std::max(low, high)},
               low,
               piece.source,
               piece.At(nearest) + diagonal_cost * depth,
               way * (diagonal_cost + away * piece.slope)};
  }
  return result();
}

template <typename Number>
BasicProfile<Number> BasicProfileBuilder<Number>::Lower(Profile old, Profile offer, Span& gain) {
  Start(3 * (old.size() + offer.size()));
  gain = {};
  const Piece* uncopied = old.data();
  int32_t next = old.front().span.first;  // The first cell that the result lacks.
  const auto keep_until = [&](int32_t last) {
    for (; next <= last; next = end_[-1].span.last + 1) {
      while (uncopied->span.last < next) ++uncopied;
      Append(uncopied->Within({next, last}));
    }
  };
  ForEachOverlap(old, offer, [&](const Piece& held, const Piece& offered, Span span) {
    const Number at_first = Saving(held, offered, span.first);
    const Number at_last = Saving(held, offered, span.last);
    if (at_first <= 0 && at_last <= 0) return true;
    if (at_last <= 0) span.last = LastBeforeCrossing(span, at_first, at_last);
    if (at_first <= 0) span.first = LastBeforeCrossing(span, at_first, at_last) + 1;
    keep_until(span.first - 1);
    Append(offered.Within(span));
    next = span.last + 1;
    gain = gain.Hull(span);
    return true;
  });
  if (!gain.empty()) keep_until(old.back().span.last);
  return result();
}

template <typename Number>
bool BasicProfileBuilder<Number>::Improves(Profile old, Profile offer) const {
  return !ForEachOverlap(old, offer, [&](const Piece& held, const Piece& offered, Span span) {
    return Saving(held, offered, span.first) <= 0 && Saving(held, offered, span.last) <= 0;
  });
}

template class BasicProfileBuilder<double>;
template class BasicProfileBuilder<Narrow>;
template class BasicProfileBuilder<Wide>;

}  // namespace gridreach

// How lengths cross a patch to one of its sides.
#pragma once

#include <algorithm>
#include <cstdint>

#include "paths/terrain/patch_graph.h"
#include "paths/terrain/profile.h"

namespace gridreach {

// The cells that one of a search's sources has in one patch.
struct SourcePart {
  Rect cells;
  int32_t source;
};

// The lines from `side` of `rect` to the nearest of `cells`, which are inside it.
inline int32_t DepthOf(const Rect& cells, const Rect& rect, Side side) {
  return std::abs(side.Line(cells) - side.Line(rect));
}

// Scratch space. Each call gives lengths along `side` of `rect`, which last until the next.
template <typename Number>
class Crossing {
 public:
  using Profile = BasicProfile<Number>;

  explicit Crossing(Rounding rounding) : first_(rounding), second_(rounding) {}

  // From some cells inside, where the length is `start`. It spans the whole side.
  Profile FromSource(const SourcePart& part, Number start, const Rect& rect, Side side,
                     const Pace<Number>& pace) {
    const Span places = side.Places(part.cells);
    const BasicPiece<Number> piece = {places, places.first, part.source, start, 0};
    const Span whole = side.Places(rect);
    const Move across = Move::Across(DepthOf(part.cells, rect, side), pace);
    const Profile ahead = first_.Spread({&piece, 1}, whole, across, whole);
    return second_.Spread(ahead, whole, Move::Along(pace.straight), whole);
  }

  // From the cells `gain` of another side. It is empty if they have nothing to add.
  //
  // Steps along the near side must be in `profile` already, and steps in a patch can come in any
  // order. So the far side needs only steps that gain a line, and the other two only diagonal steps
  // towards them, and then steps along them.
  Profile FromSide(Side near, Profile profile, Span gain, const Rect& rect, Side side,
                   const Pace<Number>& pace) {
    const Span whole = near.Places(rect);
    const int32_t start = near.Line(rect);
    const int32_t end = near.opposite().Line(rect);
    const Move across = Move::Across(std::abs(end - start), pace);
    if (side.number() == near.opposite().number()) {
      return first_.Spread(Meeting(profile, gain), gain, across, whole);
    }
    const auto reach =
        static_cast<int32_t>(std::min<int64_t>(across.reach, whole.last - whole.first));
    const Span from = gain.Within(side.inward() < 0 ? Span{whole.last - reach, whole.last}
                                                    : Span{whole.first, whole.first + reach});
    if (from.empty()) return {};
    const Profile turned = first_.Turn(profile, from, side.Line(rect), start, near.inward(),
                                       pace.straight + pace.slant);
    const Span to = SpanOf(turned).Hull({end, end});
    return second_.Spread(turned, to, Move::Along(pace.straight), to);
  }

 private:
  using Move = BasicMove<Number>;

  BasicProfileBuilder<Number> first_;
  BasicProfileBuilder<Number> second_;
};

}  // namespace gridreach

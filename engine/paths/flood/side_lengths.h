#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "paths/terrain/patch_graph.h"

namespace gridreach {

// The profiles of the four sides of a patch, packed: a flood keeps them for every patch. Each is
// empty or spans its whole side.
template <typename Number>
class SideLengths {
 public:
  using Piece = BasicPiece<Number>;
  using Unpacked = std::array<std::vector<Piece>, 4>;

  size_t size() const { return pieces_.size(); }
  size_t bytes() const { return pieces_.capacity() * sizeof(Packed); }

  void Assign(const Unpacked& sides) {
    pieces_.clear();
    pieces_.reserve(sides[0].size() + sides[1].size() + sides[2].size() + sides[3].size());
    for (size_t i = 0; i < sides.size(); ++i) {
      for (const Piece& piece : sides[i])
        pieces_.push_back({piece.At(piece.foot()), piece.slope, piece.span.last, piece.source});
      ends_[i] = static_cast<uint32_t>(pieces_.size());
    }
  }

  // Calls visit(piece) for those that meet `span`, in order. `rect` is the patch's.
  template <typename Visit>
  void ForEachPiece(const Rect& rect, Side side, Span span, const Visit& visit) const {
    const Packed* const begin =
        pieces_.data() + (side.number() == 0 ? 0 : ends_[side.number() - 1]);
    const Packed* const end = pieces_.data() + ends_[side.number()];
    const Packed* packed = std::ranges::lower_bound(begin, end, span.first, {}, &Packed::last);
    int32_t first = packed == begin ? side.Places(rect).first : packed[-1].last + 1;
    for (; packed != end && first <= span.last; ++packed) {
      const int32_t foot = packed->slope < 0 ? packed->last : first;
      visit(Piece{{first, packed->last}, foot, packed->source, packed->least, packed->slope});
      first = packed->last + 1;
    }
  }

  // The same pieces, in `out`.
  BasicProfile<Number> Read(const Rect& rect, Side side, Span span, std::vector<Piece>& out) const {
    out.clear();
    ForEachPiece(rect, side, span, [&](const Piece& piece) { out.push_back(piece); });
    return out;
  }

 private:
  struct Packed {
    Number least;
    Number slope;
    int32_t last;
    int32_t source;
  };

  std::vector<Packed> pieces_;
  std::array<uint32_t, 4> ends_{};
};

}  // namespace gridreach

// The least length at a cell of a patch, from the many places where a path may enter or start.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "base/buffer.h"
#include "base/sort.h"
#include "paths/terrain/patch_graph.h"
#include "spatial/box_tree.h"

namespace gridreach {

// Cells of a patch whose lengths are known: a piece of one of its sides, or a source.
template <typename Number>
struct Origin {
  BasicPiece<Number> piece;  // It runs as `side` does,
  Span lines;                // on each of these lines.
  Side side;

  // The cell of it that gives the least length at `target`.
  Point BestFor(Point target, const Pace<Number>& pace) const {
    const int32_t line = std::clamp(side.Line(target), lines.first, lines.last);
    return side.Cell(BestCell(piece, side.Place(target), std::abs(side.Line(target) - line), pace),
                     line);
  }
  Number LengthAt(Point target, const Pace<Number>& pace) const {
    const Point cell = BestFor(target, pace);
    return piece.At(side.Place(cell)) + pace.Length(target.x - cell.x, target.y - cell.y);
  }
};

// The least of some lengths, and its source.
template <typename Number>
struct Least {
  Number length = 0;
  int32_t source = -1;  // If there is none.

  void Offer(const Origin<Number>& origin, Point target, const Pace<Number>& pace) {
    const Number offer = origin.LengthAt(target, pace);
    source = offer < length ? origin.piece.source : source;
    length = std::min(length, offer);
  }
};

// A quadtree of origins, searched by branch and bound.
//
// Over open ground, the length from q to p is the greatest of t(p) - t(q), for a few linear
// functions t: one for each eighth of the compass, and one for each axis. A node keeps the least
// length(q) - t(q) for each, which bounds its lengths at any p. Unlike a box, that is exact for a
// node that lies in one eighth as seen from p, so a line of sources that tie costs no more than
// one.
template <typename Number>
class OriginTree {
 public:
  // The origins, of which there must be some, are inside `rect`.
  OriginTree(std::span<const Origin<Number>> origins, const Rect& rect, const Pace<Number>& pace,
             Rounding rounding)
      : corner_(rect.low()), pace_(pace), rounding_(rounding) {
    if constexpr (std::is_floating_point_v<Number>) {
      bound_error_ = 1e-15 * pace.straight * static_cast<double>(rect.width() + rect.height());
    }
    Buffer<WideKey> keys(origins.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      const auto& [piece, lines, side] = origins[i];
      keys[i] = {.low = i, .high = ZKeyOf(side.Cell(piece.span.first, lines.first))};
    }
    Sort(keys);
    ReserveBig(origins_, keys.size());
    for (const WideKey key : keys) origins_.push_back(origins[key.low]);
    ReserveBig(nodes_, 3 * keys.size() / kLeafSize);
    nodes_.emplace_back();
    Build(0, keys, 0);
  }

  size_t bytes() const {
    return origins_.size() * sizeof origins_[0] + nodes_.size() * sizeof nodes_[0];
  }

  void Lower(Least<Number>& least, Point target) const {
    Search(nodes_[0], target, TermsAt(target), least);
  }

 private:
  static constexpr size_t kLeafSize = 12;
  using Terms = std::array<Number, 12>;

  struct Node {
    Terms least;
    uint32_t first;  // Of a leaf's origins, or of two children.
    uint32_t count;  // 0 unless it is a leaf.
  };

  Terms TermsAt(Point cell) const {
    const Number x = pace_.straight * (cell.x - corner_.x);
    const Number y = pace_.straight * (cell.y - corner_.y);
    const Number u = pace_.slant * (cell.x - corner_.x);
    const Number v = pace_.slant * (cell.y - corner_.y);
    return {x + v, x - v, -x + v, -x - v, y + u, y - u, -y + u, -y - u, x, -x, y, -y};
  }

  Terms LeastOf(Point cell, Number length) const {
    Terms terms = TermsAt(cell);
    for (Number& term : terms) term = length - term;
    return terms;
  }

  static void LowerTo(Terms& least, const Terms& other) {
    for (size_t i = 0; i < least.size(); ++i) least[i] = std::min(least[i], other[i]);
  }

  // It is at a corner, as both the lengths and the terms are linear.
  Terms LeastOf(const Origin<Number>& origin) const {
    const auto at = [&](int32_t place, int32_t line) {
      return LeastOf(origin.side.Cell(place, line), origin.piece.At(place));
    };
    const Span places = origin.piece.span;
    Terms least = at(places.first, origin.lines.first);
    if (places.last != places.first) LowerTo(least, at(places.last, origin.lines.first));
    if (origin.lines.last == origin.lines.first) return least;
    LowerTo(least, at(places.first, origin.lines.last));
    LowerTo(least, at(places.last, origin.lines.last));
    return least;
  }

  // Makes node `id` of the origins that have `keys`, which start at place `first`.
  void Build(size_t id, std::span<const WideKey> keys, size_t first) {
    if (keys.size() <= kLeafSize) {
      Terms least = LeastOf(origins_[first]);
      for (size_t i = 1; i < keys.size(); ++i) LowerTo(least, LeastOf(origins_[first + i]));
      nodes_[id] = {least, static_cast<uint32_t>(first), static_cast<uint32_t>(keys.size())};
      return;
    }
    const uint64_t bit = std::bit_floor(keys.front().high ^ keys.back().high);
    const auto is_before = [bit](WideKey key) { return (key.high & bit) == 0; };
    const size_t half =
        bit == 0 ? keys.size() / 2 : std::ranges::partition_point(keys, is_before) - keys.begin();
    const size_t child = nodes_.size();
    nodes_.resize(child + 2);
    Build(child, keys.first(half), first);
    Build(child + 1, keys.subspan(half), first + half);
    nodes_[id] = {nodes_[child].least, static_cast<uint32_t>(child), 0};
    LowerTo(nodes_[id].least, nodes_[child + 1].least);
  }

  static Number BoundOf(const Node& node, const Terms& terms) {
    Number bound = node.least[0] + terms[0];
    for (size_t i = 1; i < terms.size(); ++i) bound = std::max(bound, node.least[i] + terms[i]);
    return bound;
  }

  bool MayLower(Number bound, Number length) const {
    return bound - bound_error_ + rounding_.Of(bound) < length;
  }

  void Search(const Node& node, Point target, const Terms& terms, Least<Number>& least) const {
    if (node.count > 0) {
      for (const Origin<Number>& origin : std::span(origins_).subspan(node.first, node.count))
        least.Offer(origin, target, pace_);
      return;
    }
    const Node* const children = &nodes_[node.first];
    const std::array bounds = {BoundOf(children[0], terms), BoundOf(children[1], terms)};
    const size_t nearer = bounds[1] < bounds[0] ? 1 : 0;
    for (const size_t i : {nearer, 1 - nearer}) {
      if (MayLower(bounds[i], least.length)) Search(children[i], target, terms, least);
    }
  }

  Point corner_;  // Terms are 0 here, which keeps them small.
  Pace<Number> pace_;
  Rounding rounding_;
  Number bound_error_ = 0;  // The most that a bound can be too high.
  std::vector<Origin<Number>> origins_;
  std::vector<Node> nodes_;
};

}  // namespace gridreach

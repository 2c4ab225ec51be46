#include "paths/sparse/envelope.h"

namespace gridreach {

// The columns, of those in both bowls, where `cone` is below `old`. There the two differ by a
// constant, then change places at two slants a column between the apexes, then differ by a constant
// again: so they cross at most once.
template <typename Cost>
Run EnvelopeMerger<Cost>::SpanBelow(const Cone<Cost>& cone, const Cone<Cost>& old) const {
  const int32_t x1 = std::max(cone.l, old.l);
  const int32_t x2 = std::min(cone.r, old.r);
  if (x1 > x2) return {x1, x2};
  const Cost left_lead = old.At(x1, metric_) - cone.At(x1, metric_);
  const Cost right_lead = old.At(x2, metric_) - cone.At(x2, metric_);
  if (left_lead > 0 && right_lead > 0) return {x1, x2};
  if (left_lead > 0) {
    return {x1, std::max(x1, cone.m) + static_cast<int32_t>((left_lead - 1) / (2 * metric_.slant))};
  }
  if (right_lead > 0) {
    return {std::min(x2, cone.m) - static_cast<int32_t>((right_lead - 1) / (2 * metric_.slant)),
            x2};
  }
  return {x1, x1 - 1};
}

// Going in from `end` of its bowl, the first column where `cone` is below `rival`, which lies
// beyond that end. There must be one.
template <typename Cost>
int32_t EnvelopeMerger<Cost>::FirstWin(const Cone<Cost>& cone, const Cone<Cost>& rival,
                                       int32_t end) const {
  const int32_t inward = rival.m < end ? 1 : -1;
  const Cost lag_at_apex = cone.g - rival.At(cone.m, metric_);
  if (lag_at_apex >= 0) {
    const Cost steps = lag_at_apex / (metric_.straight - metric_.slant) + 1;
    return cone.m + inward * static_cast<int32_t>(steps);
  }
  const Cost lag = cone.At(end, metric_) - rival.At(end, metric_);
  return end + inward * static_cast<int32_t>(lag / (metric_.straight + metric_.slant) + 1);
}

// Appends columns x1 to x2 of a bowl to pieces_, and trims whatever the flanks of its neighbour or
// its own make needless. A *flank* is the part of a cone on one side of its bowl.
template <typename Cost>
void EnvelopeMerger<Cost>::Push(const Cone<Cost>& cone, int32_t x1, int32_t x2, bool is_new) {
  if (x1 > x2) return;
  Cone<Cost> next = cone.Clip({x1, x2}, metric_);
  while (!pieces_.empty()) {
    Cone<Cost>& last = pieces_.back().cone;
    if (Covers(last, next, next.l)) {
      if (Covers(last, next, next.r)) return;
      next = next.Clip({FirstWin(next, last, next.l), next.r}, metric_);
    } else if (Covers(next, last, last.r)) {
      if (Covers(next, last, last.l)) {
        pieces_.pop_back();
        continue;
      }
      last = last.Clip({last.l, FirstWin(last, next, last.r)}, metric_);
    }
    break;
  }
  pieces_.push_back({next, is_new});
}

// Makes one cone of two, if together they have the shape of one. This heals the split behind each
// small obstacle; without it, cones would multiply with every obstacle passed.
template <typename Cost>
bool EnvelopeMerger<Cost>::Join(Cone<Cost>& left, const Cone<Cost>& right) const {
  if (left.r + 1 != right.l) return false;
  const Cost step = right.At(right.l, metric_) - left.At(left.r, metric_);
  if (step == -metric_.slant && left.m == left.r) {
    left.m = right.m;
    left.g = right.g;
  } else if (step != metric_.slant || right.m != right.l) {
    return false;
  }
  left.r = right.r;
  if (left.known_to == Cone<Cost>::kAll) {
    left.known_to = right.known_to;
  } else if (right.known_to != Cone<Cost>::kAll && right.known_to != left.known_to) {
    left.known_to = Cone<Cost>::kNone;
  }
  return true;
}

// envelope[first] is the first cone that gives a value in the bowl of `cone`.
template <typename Cost>
bool EnvelopeMerger<Cost>::Merge(std::vector<Cone<Cost>>& envelope, size_t first,
                                 const Cone<Cost>& cone) {
  // Take in the cones that the flanks of the new one reach under, and one more on each side.
  while (first > 0 && Covers(cone, envelope[first], envelope[first].l)) --first;
  pieces_.clear();
  int32_t x = cone.l;  // The new bowl is dealt with up to here.
  size_t last = first;
  for (bool more = true; more && last < envelope.size(); ++last) {
    const Cone<Cost>& old = envelope[last];
    more = old.r < cone.r || Covers(cone, old, old.r);
    Run won = SpanBelow(cone, old);
    // If it wins nowhere, an empty range after `old` keeps all of `old`.
    if (won.x1 > won.x2) won = {old.r + 1, old.r};
    if (old.l < won.x1) {
      Push(cone, x, std::min(cone.r, old.l - 1), true);
      Push(old, old.l, won.x1 - 1, false);
      x = std::max(x, won.x1);
    }
    if (won.x2 < old.r) {
      Push(cone, x, won.x2, true);
      Push(old, won.x2 + 1, old.r, false);
      x = old.r + 1;
    }
  }
  Push(cone, x, cone.r, true);

  if (std::ranges::none_of(pieces_, &Piece::is_new)) return false;

  size_t count = 1;
  for (size_t i = 1; i < pieces_.size(); ++i) {
    if (!Join(pieces_[count - 1].cone, pieces_[i].cone)) pieces_[count++] = pieces_[i];
  }
  if (count > last - first) {
    envelope.insert(envelope.begin() + last, count - (last - first), cone);
  } else {
    envelope.erase(envelope.begin() + first + count, envelope.begin() + last);
  }
  for (size_t i = 0; i < count; ++i) envelope[first + i] = pieces_[i].cone;
  return true;
}

template class EnvelopeMerger<Narrow>;
template class EnvelopeMerger<Wide>;

}  // namespace gridreach

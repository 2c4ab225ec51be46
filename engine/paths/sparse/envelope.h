// An envelope is the best known distances along a row: the least of some cones, kept left to right
// with disjoint cores. Each cone is the least throughout its own core, so between two cores only
// those two cones matter.

#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "paths/graph/cone.h"

namespace gridreach {

// The cones of an envelope that give its values from x1 to x2.
template <typename Cost>
std::span<const Cone<Cost>> ConesOver(std::span<const Cone<Cost>> envelope, int32_t x1,
                                      int32_t x2) {
  if (envelope.size() <= 2) return envelope;
  // From the last core that starts by x1 to the first that lasts until x2.
  const auto first = std::partition_point(envelope.begin() + 1, envelope.end(),
                                          [&](const Cone<Cost>& cone) { return cone.l <= x1; }) -
                     1;
  auto last = first;
  while (last->r < x2 && last + 1 != envelope.end()) ++last;
  return {first, last + 1};
}

// Merges cones into envelopes. It holds only scratch space.
template <typename Cost>
class EnvelopeMerger {
 public:
  explicit EnvelopeMerger(const Metric<Cost>& metric) : metric_(metric) {}

  // Lowers `envelope` to `cone` wherever that is less. Returns whether it was anywhere, and if so
  // clips `cone` to the span where it was.
  bool Lower(std::vector<Cone<Cost>>& envelope, Cone<Cost>& cone) {
    if (envelope.empty()) {
      envelope.push_back(cone);
      return true;
    }
    const auto rivals = ConesOver<Cost>(envelope, cone.l, cone.r);
    for (const Cone<Cost>& rival : rivals) {
      // A cone is straight between these points and its rival is convex, so they settle it.
      if (rival.At(cone.m, metric_) <= cone.g && Covers(rival, cone, cone.l) &&
          Covers(rival, cone, cone.r)) {
        return false;
      }
    }
    return Merge(envelope, rivals.data() - envelope.data(), cone);
  }

 private:
  struct Piece {
    Cone<Cost> cone;
    bool is_new;
  };

  bool Covers(const Cone<Cost>& rival, const Cone<Cost>& cone, int32_t x) const {
    return rival.At(x, metric_) <= cone.At(x, metric_);
  }

  bool Merge(std::vector<Cone<Cost>>& envelope, size_t first, Cone<Cost>& cone);
  Run SpanBelow(const Cone<Cost>& cone, const Cone<Cost>& old) const;
  void Push(const Cone<Cost>& cone, int32_t x1, int32_t x2, bool is_new);
  int32_t FirstWin(const Cone<Cost>& cone, const Cone<Cost>& rival, int32_t end) const;
  bool Join(Cone<Cost>& left, const Cone<Cost>& right) const;

  Metric<Cost> metric_;
  std::vector<Piece> pieces_;
};

extern template class EnvelopeMerger<Narrow>;
extern template class EnvelopeMerger<Wide>;

}  // namespace gridreach

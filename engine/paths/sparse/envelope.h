// An envelope is the best known distances along a row: the least of some cones, kept left to right
// with disjoint bowls. Each cone is the least throughout its own bowl, so between two bowls only
// those two cones matter.

#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "paths/graph/cone.h"

namespace gridreach {

// The cones of an envelope that give its values from x1 to x2.
template <typename Cost>
[[gnu::always_inline]] inline std::span<const Cone<Cost>> ConesOver(
    std::span<const Cone<Cost>> envelope, int32_t x1, int32_t x2) {
  if (envelope.size() <= 2) return envelope;
  // From the last bowl that starts by x1 to the first that lasts until x2.
  const auto first = std::partition_point(envelope.begin() + 1, envelope.end(),
                                          [&](const Cone<Cost>& cone) { return cone.l <= x1; }) -
                     1;
  auto last = first;
  while (last->r < x2 && last + 1 != envelope.end()) ++last;
  return {first, last + 1};
}

// The envelope of every node of a core.
template <typename Cost>
struct Envelopes {
  std::vector<uint32_t> starts;  // Node n's is from starts[n] to before starts[n + 1].
  std::vector<Cone<Cost>> cones;

  std::span<const Cone<Cost>> operator[](size_t node) const {
    return {cones.data() + starts[node], cones.data() + starts[node + 1]};
  }
  size_t bytes() const { return starts.size() * sizeof starts[0] + cones.size() * sizeof cones[0]; }
};

// The least sum of an envelope and a cone, anywhere on their row. At most `infinity`.
template <typename Cost>
[[gnu::always_inline]] inline Cost Meet(std::span<const Cone<Cost>> envelope,
                                        const Cone<Cost>& cone, const Metric<Cost>& metric) {
  Cost least = metric.infinity;
  for (const Cone<Cost>& own : ConesOver(envelope, cone.l, cone.r)) {
    least = std::min(least, cone.Meet(own, metric));
  }
  return least;
}

// Merges cones into envelopes. It holds only scratch space.
template <typename Cost>
class EnvelopeMerger {
 public:
  explicit EnvelopeMerger(const Metric<Cost>& metric) : metric_(metric) {}

  // A quick test that `cone` is nowhere below `envelope`. It misses those that only several cones
  // together cover.
  [[gnu::always_inline]] bool IsCovered(std::span<const Cone<Cost>> envelope,
                                        const Cone<Cost>& cone) const {
    for (const Cone<Cost>& rival : ConesOver(envelope, cone.l, cone.r)) {
      // A cone is straight between these points and its rival is convex, so they settle it.
      if (rival.At(cone.m, metric_) <= cone.g && Covers(rival, cone, cone.l) &&
          Covers(rival, cone, cone.r)) {
        return true;
      }
    }
    return false;
  }

  // Lowers `envelope` to `cone` wherever that is less. Returns whether it was anywhere.
  bool Lower(std::vector<Cone<Cost>>& envelope, const Cone<Cost>& cone) {
    if (envelope.empty()) {
      envelope.push_back(cone);
      return true;
    }
    return Merge(envelope, ConesOver<Cost>(envelope, cone.l, cone.l).data() - envelope.data(),
                 cone);
  }

 private:
  struct Piece {
    Cone<Cost> cone;
    bool is_new;
  };

  [[gnu::always_inline]] bool Covers(const Cone<Cost>& rival, const Cone<Cost>& cone,
                                     int32_t x) const {
    return rival.At(x, metric_) <= cone.At(x, metric_);
  }

  bool Merge(std::vector<Cone<Cost>>& envelope, size_t first, const Cone<Cost>& cone);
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

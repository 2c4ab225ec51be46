#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compress/run.h"
#include "gridreach/geometry.h"

namespace gridreach {

// Counts the obstacles over each stretch between two interesting columns: a segment tree. However
// much the obstacles hide each other, a change costs O(log n), and so does each free run found.
// Obstacles one row tall are left out, since the sweep handles them faster itself.
class CoverTree {
 public:
  CoverTree(const Rect& bounds, std::span<const Rect> obstacles);

  static bool IsTall(const Rect& obstacle) { return obstacle.y1 != obstacle.y2; }

  // `obstacle` is the place of a tall obstacle in the constructor's list.
  void Add(size_t obstacle) { Change(obstacle, 1); }
  void Remove(size_t obstacle) { Change(obstacle, -1); }

  // Starts to load what a coming change to this obstacle will need.
  // Unless it is inlined, GCC sees no effect and drops the call.
  [[gnu::always_inline]] void Prefetch(size_t obstacle) const {
    for (const size_t leaf : {spans_[obstacle].begin, spans_[obstacle].end - 1}) {
      __builtin_prefetch(&edges_[leaf]);
      for (size_t node = leaves_ + leaf, level = 0; level < 3; ++level, node /= 2) {
        __builtin_prefetch(&counts_[node]);
        __builtin_prefetch(&covers_[node]);
      }
    }
  }

  // Appends the parts of `run` that no obstacle covers, by AppendRun.
  void FindFree(Run run, std::vector<Run>& free) const { FindFree(1, 0, leaves_, run, free); }

 private:
  enum class Cover : uint8_t { kNone, kSome, kAll };
  struct Leaves {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  void Change(size_t obstacle, int32_t delta);
  bool Refresh(size_t node);
  void FindFree(size_t node, size_t begin, size_t end, Run run, std::vector<Run>& free) const;

  size_t leaves_ = 1;            // A power of two. Node n has children 2n and 2n + 1.
  std::vector<int32_t> edges_;   // Leaf i is the columns from edges_[i] to before edges_[i + 1].
  std::vector<Leaves> spans_;    // By obstacle.
  std::vector<int32_t> counts_;  // Obstacles that cover all of a node but not all of its parent.
  std::vector<Cover> covers_;
};

}  // namespace gridreach

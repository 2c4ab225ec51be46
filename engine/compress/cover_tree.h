#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "compress/run.h"

namespace gridreach {

// Counts the obstacles over each column: a segment tree, in which a word holds 64 sibling nodes.
// However much the obstacles hide each other, a change costs O(log n), and so does each free run
// found.
class CoverTree {
 public:
  explicit CoverTree(size_t columns);

  void Add(Run run) { Change<true>(run); }
  void Remove(Run run) { Change<false>(run); }

  // Appends the parts of `run` that no obstacle covers, by AppendRun.
  void FindFree(Run run, std::vector<Run>& free) const { FindFree(depth_ - 1, 0, run, free); }

 private:
  // Each has a bit for each of 64 nodes.
  struct Word {
    // A node counts the obstacles that cover all of it, but not all of its parent. This is the
    // lowest bit of each count.
    uint64_t odd = 0;
    uint64_t several = 0;  // The count is above 1.
    uint64_t full_below = 0;
    uint64_t some_below = 0;

    uint64_t full() const { return odd | several | full_below; }
    uint64_t some() const { return odd | several | some_below; }
  };

  template <bool kAdd>
  void Change(Run run);
  template <bool kAdd>
  void Count(size_t level, size_t place, uint64_t nodes);
  void FindFree(size_t level, size_t place, Run run, std::vector<Run>& free) const;

  size_t depth_ = 0;
  std::array<size_t, 6> level_starts_{};  // In words_, from the leaves up.
  std::vector<Word> words_;
  std::vector<std::vector<uint64_t>> higher_bits_;  // Of the counts: by bit, and then as words_.
};

}  // namespace gridreach

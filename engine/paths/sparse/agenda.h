#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/bit_tree.h"
#include "base/min_heap.h"
#include "paths/graph/core.h"

namespace gridreach {

// A cone that waits: to reach its node, or to go on along that node's row to the edges on one side.
template <typename Cost>
struct Waiting {
  NodeId node;
  int8_t dx;  // 0 if it waits to reach the node. Otherwise the side: -1 for left, and 1 for right.
  bool down;
  Cone<Cost> cone;
};

// Decides which node to expand next, and that matters more than anything else in the search.
//
// Strict best-first order expands a wide row again for every cone that reaches it. Row order lets
// cones arrive together and join, but with no bound it floods the map. So work goes in *phases*:
// the cones whose keys are within `slack` of the least are swept down and up in row order until
// none is left, and the rest wait in a heap. The slack follows how the last phase went. A phase's
// first two sweeps go outward from where the search began, as most cones do.
template <typename Cost>
class Agenda {
 public:
  // Starts a search over `nodes` nodes, in which a straight step costs `step`.
  void Reset(size_t nodes, Cost step, NodeId origin, bool down_first) {
    due_.Reset(nodes);
    last_node_ = static_cast<NodeId>(nodes - 1);
    heap_.clear();
    waiting_.clear();
    step_ = step;
    origin_ = origin;
    down_first_ = down_first;
    StartSweep(0);
    slack_ = 0;
    bound_ = -1;
    firsts_ = repeats_ = total_ = 0;
    ++phase_;
  }

  // A key is a lower bound on the paths through a cone. Those above this must wait.
  Cost bound() const { return bound_; }
  // Changes with each phase.
  uint32_t phase() const { return phase_; }
  size_t bytes() const { return waiting_.size() * (sizeof(Entry) + sizeof waiting_[0]); }

  void Defer(Cost key, const Waiting<Cost>& cone) {
    heap_.push({key, static_cast<uint32_t>(waiting_.size())});
    waiting_.push_back(cone);
  }

  // The node has news, to be sent on in this phase.
  void MarkDue(NodeId node) { due_.Insert(node); }

  // The next node of this phase, or kNoId.
  NodeId Next() {
    if (due_.empty()) return kNoId;
    while ((cursor_ = down() ? due_.Next<true>(cursor_) : due_.Next<false>(cursor_)) ==
           BitTree::kNone) {
      StartSweep(sweep_ + 1);
    }
    due_.Erase(cursor_);
    return cursor_;
  }

  // Counts an expansion. A repeat is one of a node that this phase has expanded before.
  void Count(bool repeat) {
    ++(repeat ? repeats_ : firsts_);
    // A sweep that is going round in circles takes no more cones.
    if (slack_ > 0 && bound_ >= 0 && repeats_ > kMostRepeatsPerFirst * firsts_ + kFreeRepeats) {
      bound_ = -1;
      slack_ /= 2;
    }
  }

  // Starts the next phase, and calls admit(cone) for each cone that was waiting for it. Returns
  // false if no key is below `cutoff`.
  template <typename Admit>
  bool StartPhase(Cost cutoff, const Admit& admit) {
    if (heap_.empty() || heap_.top().key >= cutoff) return false;
    const Cost least = heap_.top().key;
    total_ += firsts_;
    if (2 * repeats_ > firsts_) {
      slack_ /= 2;
    } else if (total_ > 0 && firsts_ <= total_ / kSmallShare + kSmallPhase) {
      // A phase that was a small part of the work so far can grow without overshooting by much.
      slack_ = std::min(std::max(2 * slack_, step_), least);
    }
    bound_ = std::min(least + slack_, cutoff - 1);
    firsts_ = repeats_ = 0;
    ++phase_;
    StartSweep(0);
    while (!heap_.empty() && heap_.top().key <= bound_) {
      const Waiting<Cost> cone = waiting_[heap_.top().place];
      heap_.pop();
      admit(cone);
    }
    return true;
  }

 private:
  struct Entry {
    Cost key;
    uint32_t place;  // In waiting_.
  };

  // Tuned on the MovingAI maps, the world and blocks.
  static constexpr int64_t kMostRepeatsPerFirst = 2;
  static constexpr int64_t kFreeRepeats = 64;
  static constexpr int64_t kSmallShare = 4;
  static constexpr int64_t kSmallPhase = 16;

  bool down() const { return (sweep_ % 2 == 0) == down_first_; }

  void StartSweep(uint32_t sweep) {
    sweep_ = sweep;
    const NodeId end = down() ? 0 : last_node_;
    cursor_ = sweep < 2 ? origin_ : end;
  }

  BitTree due_;
  MinHeap<Entry> heap_;
  std::vector<Waiting<Cost>> waiting_;
  NodeId last_node_ = 0;
  NodeId origin_ = 0;
  NodeId cursor_ = 0;
  uint32_t sweep_ = 0;  // Of this phase.
  bool down_first_ = true;
  uint32_t phase_ = 0;
  Cost step_ = 1;
  Cost slack_ = 0;
  Cost bound_ = -1;
  int64_t firsts_ = 0;
  int64_t repeats_ = 0;
  int64_t total_ = 0;
};

}  // namespace gridreach

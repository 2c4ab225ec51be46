#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/min_heap.h"
#include "paths/terrain/patch_graph.h"

namespace gridreach {

// Decides which patch takes the next turn.
//
// With many fronts, strict order of length would jump all over the map, and wait for memory at
// every step. So the patches are in blocks, which are close on the map as they are in the list. The
// block with the least key takes several turns running, at the price of a few that are too early.
template <typename Number>
class TurnQueue {
 public:
  struct Turn {
    Number key;
    PatchId patch;
  };

  explicit TurnQueue(size_t patches) : blocks_(patches / kPatchesPerBlock + 1) {}

  void Push(const Turn& turn) {
    MinHeap<Turn>& block = BlockOf(turn);
    if (&block != current_ && (block.empty() || turn.key < block.top().key)) firsts_.push(turn);
    block.push(turn);
  }

  std::optional<Turn> Pop() {
    if (current_ == nullptr || current_->empty() || turns_left_ == 0) ChooseBlock();
    if (current_ == nullptr) return std::nullopt;
    --turns_left_;
    const Turn turn = current_->top();
    current_->pop();
    return turn;
  }

 private:
  static constexpr size_t kPatchesPerBlock = 1024;
  static constexpr int kTurnsRunning = 1024;

  MinHeap<Turn>& BlockOf(const Turn& turn) { return blocks_[turn.patch / kPatchesPerBlock]; }

  void ChooseBlock() {
    if (current_ != nullptr && !current_->empty()) firsts_.push(current_->top());
    current_ = nullptr;
    turns_left_ = kTurnsRunning;
    for (; current_ == nullptr && !firsts_.empty(); firsts_.pop()) {
      MinHeap<Turn>& block = BlockOf(firsts_.top());
      if (!block.empty() && block.top().key == firsts_.top().key) current_ = &block;
    }
  }

  std::vector<MinHeap<Turn>> blocks_;
  MinHeap<Turn> firsts_;  // The first turn of each block but the current, and some that were.
  MinHeap<Turn>* current_ = nullptr;
  int turns_left_ = 0;
};

}  // namespace gridreach

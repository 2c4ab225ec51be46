#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "paths/sparse/row_set.h"

namespace gridreach {

// Decides which row to expand next, and that matters more than anything else in the search.
//
// Strict best-first order expands a wide row again for every cone that reaches it. Row order lets
// cones arrive together and join, but with no bound it floods the map. So work goes in *phases*:
// the rows whose keys are within `slack` of the least are swept down and up in row order until none
// is left, and the rest wait in a heap. The slack follows how the last phase went.
template <typename Cost>
class Agenda {
 public:
  // Starts a search over `rows` rows, in which a straight step costs `step`.
  void Reset(size_t rows, Cost step, bool down_first) {
    if (in_phase_) {
      for (RowId row = 0; (row = due_.Next<true>(row)) != RowSet::kNone;) due_.Erase(row);
    }
    due_.Reserve(rows);
    last_row_ = static_cast<RowId>(rows - 1);
    waiting_.clear();
    step_ = step;
    down_first_ = down_first;
    in_phase_ = false;
    slack_ = 0;
    bound_ = -1;
    firsts_ = repeats_ = total_ = 0;
  }

  // Call whenever a row's key falls. A key is a lower bound on paths through the row's news.
  void Add(RowId row, Cost key) {
    if (key <= bound_) {
      due_.Insert(row);
    } else {
      waiting_.emplace_back(key, row);
      std::ranges::push_heap(waiting_, std::greater(), &Entry::first);
    }
  }

  // Counts an expansion. A repeat is one of a row that this phase has expanded before.
  void Count(bool repeat) { ++(repeat ? repeats_ : firsts_); }
  // Changes with each phase.
  uint32_t phase() const { return phase_; }
  size_t bytes() const { return waiting_.size() * sizeof(Entry); }

  // The next row, or kNone when no key is below `best`. key_of(row) is the row's present key.
  template <typename KeyOf>
  RowId Next(Cost best, const KeyOf& key_of) {
    if (slack_ > 0 && repeats_ > 2 * firsts_ + 64) Abandon(key_of);
    while (true) {
      for (int turns = 0; in_phase_ && turns < 2; ++turns) {
        const RowId row = down_ ? due_.Next<true>(cursor_) : due_.Next<false>(cursor_);
        if (row != RowSet::kNone) {
          due_.Erase(row);
          return cursor_ = row;
        }
        Head(!down_);
      }
      if (!StartPhase(best, key_of)) return RowSet::kNone;
    }
  }

 private:
  using Entry = std::pair<Cost, RowId>;

  void Head(bool down) {
    down_ = down;
    cursor_ = down ? 0 : last_row_;
  }

  Entry Pop() {
    std::ranges::pop_heap(waiting_, std::greater(), &Entry::first);
    const Entry entry = waiting_.back();
    waiting_.pop_back();
    return entry;
  }

  // The sweep is going round in circles: puts its rows back.
  template <typename KeyOf>
  void Abandon(const KeyOf& key_of) {
    bound_ = -1;
    slack_ /= 2;  // And StartPhase halves it again.
    for (RowId row = 0; (row = due_.Next<true>(row)) != RowSet::kNone;) {
      due_.Erase(row);
      Add(row, key_of(row));
    }
  }

  template <typename KeyOf>
  bool StartPhase(Cost best, const KeyOf& key_of) {
    const auto is_current = [&](const Entry& entry) { return entry.first == key_of(entry.second); };
    while (!waiting_.empty() && !is_current(waiting_.front())) Pop();
    in_phase_ = !waiting_.empty() && waiting_.front().first < best;
    if (!in_phase_) return false;

    const Cost least = waiting_.front().first;
    total_ += firsts_;
    if (2 * repeats_ > firsts_) {
      slack_ /= 2;
    } else if (total_ > 0 && firsts_ <= total_ / 4 + 16) {
      // A phase that was a small part of the work so far can grow without overshooting by much.
      slack_ = std::min(std::max(2 * slack_, step_), least);
    }
    bound_ = least + slack_;
    firsts_ = repeats_ = 0;
    ++phase_;
    Head(down_first_);
    while (!waiting_.empty() && waiting_.front().first <= bound_) {
      if (const Entry entry = Pop(); is_current(entry)) due_.Insert(entry.second);
    }
    return true;
  }

  RowSet due_;
  std::vector<Entry> waiting_;  // A row's entry goes stale when its key changes.
  RowId last_row_ = 0;
  RowId cursor_ = 0;
  bool down_ = true;
  bool down_first_ = true;
  bool in_phase_ = false;
  uint32_t phase_ = 0;
  Cost step_ = 1;
  Cost slack_ = 0;
  Cost bound_ = -1;
  int64_t firsts_ = 0;
  int64_t repeats_ = 0;
  int64_t total_ = 0;
};

}  // namespace gridreach

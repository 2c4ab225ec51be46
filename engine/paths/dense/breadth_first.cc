#include "paths/dense/breadth_first.h"

#include <bit>

#include "base/progress.h"

namespace gridreach {

absl::StatusOr<int64_t> BreadthFirst::Find(Point from, Point to) {
  constexpr size_t kCheckpointCells = 1 << 18;
  for (const CellId cell : reached_) ways_in_[cell] = 0;
  reached_.assign(1, grid_.IdOf(from));
  ways_in_[reached_[0]] = 1;
  std::array<CellId, 8> offsets;
  for (size_t i = 0; i < offsets.size(); ++i) offsets[i] = grid_.Offset(kHeadings[i]);
  const CellId goal = grid_.IdOf(to);
  int64_t steps = 0;
  for (size_t head = 0, level_end = 0; ways_in_[goal] == 0; ++head) {
    if (head == reached_.size()) return InconsistentIndexError();
    if ((head + 1) % kCheckpointCells == 0) GR_TRY(Checkpoint("search", std::ssize(reached_)));
    if (head == level_end) {
      level_end = reached_.size();
      ++steps;
    }
    const CellId cell = reached_[head];
    for (unsigned moves = grid_.moves()[cell]; moves != 0; moves &= moves - 1) {
      const int heading = std::countr_zero(moves);
      const CellId next = cell + offsets[heading];
      if (ways_in_[next] != 0) continue;
      reached_.push_back(next);
      ways_in_[next] = static_cast<uint8_t>(heading + 1);
    }
  }
  work_ += std::ssize(reached_);
  return steps;
}

absl::StatusOr<Waypoints> BreadthFirst::WayTo(Point goal) const {
  return grid_.WayTo(goal, grid_.StepsFor(Direction::kOutward), [&](CellId cell, int /*out*/) {
    return cell == reached_[0] ? -1 : ways_in_[cell] - 1;
  });
}

}  // namespace gridreach

#include "compress/cover_tree.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/sort.h"

namespace gridreach {

CoverTree::CoverTree(const Rect& bounds, std::span<const Rect> obstacles) {
  // Each side is its column, then its obstacle, then whether it is the right side.
  std::vector<uint64_t> sides;
  sides.reserve(2 * std::ranges::count_if(obstacles, IsTall));
  for (size_t i = 0; i < obstacles.size(); ++i) {
    if (!IsTall(obstacles[i])) continue;
    sides.push_back(uint64_t{ToOrdered(obstacles[i].x1)} << 32 | i << 1);
    sides.push_back(uint64_t{ToOrdered(obstacles[i].x2 + 1)} << 32 | i << 1 | 1);
  }
  Sort(sides);

  if (!sides.empty()) spans_.resize(obstacles.size());
  edges_.reserve(std::bit_ceil(sides.size() + 1) + 1);
  edges_.push_back(bounds.x1);
  for (const uint64_t side : sides) {
    if (FromOrdered(side >> 32) != edges_.back()) edges_.push_back(FromOrdered(side >> 32));
    Leaves& span = spans_[static_cast<uint32_t>(side) >> 1];
    ((side & 1) == 0 ? span.begin : span.end) = static_cast<uint32_t>(edges_.size() - 1);
  }
  leaves_ = std::bit_ceil(edges_.size());
  edges_.resize(leaves_ + 1, bounds.x2 + 1);
  counts_.resize(2 * leaves_);
  covers_.resize(2 * leaves_);
}

// Returns whether the node's cover changed.
bool CoverTree::Refresh(size_t node) {
  Cover cover = Cover::kNone;
  if (counts_[node] > 0) {
    cover = Cover::kAll;
  } else if (node < leaves_) {
    cover = covers_[2 * node] == covers_[2 * node + 1] ? covers_[2 * node] : Cover::kSome;
  }
  return std::exchange(covers_[node], cover) != cover;
}

void CoverTree::Change(size_t obstacle, int32_t delta) {
  const auto count = [&](size_t node) {
    counts_[node] += delta;
    while (node != 0 && Refresh(node)) node /= 2;
  };
  size_t begin = leaves_ + spans_[obstacle].begin;
  size_t end = leaves_ + spans_[obstacle].end;
  for (; begin < end; begin /= 2, end /= 2) {
    if (begin % 2 == 1) count(begin++);
    if (end % 2 == 1) count(--end);
  }
}

void CoverTree::FindFree(size_t node, size_t begin, size_t end, Run run,
                         std::vector<Run>& free) const {
  while (covers_[node] == Cover::kSome) {
    const size_t middle = (begin + end) / 2;
    const int32_t edge = edges_[middle];
    if (run.x1 < edge && edge <= run.x2) {
      FindFree(2 * node, begin, middle, {run.x1, edge - 1}, free);
      run.x1 = edge;
    }
    const bool right = edge <= run.x1;
    node = 2 * node + (right ? 1 : 0);
    begin = right ? middle : begin;
    end = right ? end : middle;
  }
  if (covers_[node] == Cover::kNone) AppendRun(free, run);
}

}  // namespace gridreach

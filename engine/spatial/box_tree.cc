#include "spatial/box_tree.h"

#include <array>
#include <bit>
#include <cstdlib>
#include <queue>
#include <tuple>

#include "base/buffer.h"
#include "base/int128.h"
#include "base/sort.h"
#include "map/obstacles.h"
#include "map/rects.h"

namespace gridreach {
namespace {

// Moves bit i to bit 2i.
uint64_t Spread(uint64_t bits) {
  bits = (bits | bits << 16) & 0x0000'ffff'0000'ffff;
  bits = (bits | bits << 8) & 0x00ff'00ff'00ff'00ff;
  bits = (bits | bits << 4) & 0x0f0f'0f0f'0f0f'0f0f;
  bits = (bits | bits << 2) & 0x3333'3333'3333'3333;
  return (bits | bits << 1) & 0x5555'5555'5555'5555;
}

// A Hilbert curve visits the four quarters of a square, and within each it is the same curve,
// perhaps mirrored in a diagonal or two. That is its *turn*.
struct HilbertStep {
  uint8_t place;  // Among 16 by 16.
  uint8_t turn;
};

constexpr HilbertStep StepOf(unsigned turn, unsigned x, unsigned y) {
  constexpr unsigned kSwapped = 1;
  constexpr unsigned kFlipped = 2;
  unsigned place = 0;
  for (int bit = 3; bit >= 0; --bit) {
    const unsigned flip = turn / kFlipped;
    const unsigned right = (((turn & kSwapped) != 0 ? y : x) >> bit & 1) ^ flip;
    const unsigned below = (((turn & kSwapped) != 0 ? x : y) >> bit & 1) ^ flip;
    place = place << 2 | (3 * right ^ below);
    if (below == 0) turn ^= kSwapped | right * kFlipped;
  }
  return {static_cast<uint8_t>(place), static_cast<uint8_t>(turn)};
}

// How far along the curve a point is. Unlike a Z curve, it never jumps, so any stretch of it is
// compact.
uint64_t HilbertPlace(uint32_t x, uint32_t y) {
  static constexpr auto kSteps = [] {
    std::array<HilbertStep, 1024> steps{};
    for (unsigned i = 0; i < steps.size(); ++i) steps[i] = StepOf(i >> 8, i >> 4 & 15, i & 15);
    return steps;
  }();
  uint64_t place = 0;
  unsigned turn = 0;
  for (int shift = 28; shift >= 0; shift -= 4) {
    const HilbertStep step = kSteps[turn << 8 | (x >> shift & 15) << 4 | (y >> shift & 15)];
    place = place << 8 | step.place;
    turn = step.turn;
  }
  return place;
}

}  // namespace

uint64_t ZKeyOf(Point cell) { return Spread(ToOrdered(cell.y)) << 1 | Spread(ToOrdered(cell.x)); }

std::vector<uint32_t> SpatialOrder(std::span<const Rect> boxes) {
  Buffer<WideKey> keys(boxes.size());
  for (size_t i = 0; i < boxes.size(); ++i) {
    const Rect& box = boxes[i];
    // About log2 of the box's width over its height, in steps of 3.
    const auto log2 = [](int64_t side) { return static_cast<int>(std::bit_width<uint64_t>(side)); };
    const int shape = (log2(box.width()) - log2(box.height())) / 3 * 3;
    const uint64_t place = HilbertPlace(ToOrdered((box.x1 + box.x2) / 2) >> std::max(shape, 0),
                                        ToOrdered((box.y1 + box.y2) / 2) >> std::max(-shape, 0));
    keys[i] = {.low = place << 32 | i, .high = uint64_t{ToOrdered(shape)} << 32 | place >> 32};
  }
  Sort(keys);
  std::vector<uint32_t> order(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) order[i] = static_cast<uint32_t>(keys[i].low);
  return order;
}

BoxTree::BoxTree(std::vector<Rect> boxes) {
  levels_.push_back(std::move(boxes));
  while (levels_.back().size() > kFanOut) {
    const std::vector<Rect>& below = levels_.back();
    std::vector<Rect> level((below.size() + kFanOut - 1) / kFanOut);
    for (size_t i = 0; i < below.size(); ++i) {
      level[i / kFanOut] = i % kFanOut == 0 ? below[i] : level[i / kFanOut].Hull(below[i]);
    }
    levels_.push_back(std::move(level));
  }
}

BoxTree BoxTree::Of(std::span<const Rect> boxes) {
  std::vector<Rect> ordered;
  ReserveBig(ordered, boxes.size());
  std::vector<uint32_t> sources = SpatialOrder(boxes);
  for (const uint32_t i : sources) ordered.push_back(boxes[i]);
  BoxTree tree(std::move(ordered));
  tree.sources_ = std::move(sources);
  return tree;
}

// Best first. A node's nearest cell ranks no worse than any beneath it, so the first box out wins.
Point BoxTree::Closest(Point target, size_t begin, size_t end,
                       const std::optional<Globe>& globe) const {
  // The remoteness, the cell, the level, the place.
  using Candidate = std::tuple<Uint128, CellKey, size_t, size_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
  const auto push_children = [&](size_t level, size_t parent) {
    const size_t shift = level * kFanOutBits;
    const size_t last = std::min(parent * kFanOut + kFanOut - 1, (end - 1) >> shift);
    for (size_t i = std::max(parent * kFanOut, begin >> shift); i <= last; ++i) {
      const Rect& box = levels_[level][i];
      const Point cell = globe ? globe->ClosestIn(box, target) : ClosestCellIn(box, target);
      queue.emplace(Remoteness(globe, cell, target), KeyOf(cell), level, i);
    }
  };
  push_children(levels_.size() - 1, 0);
  while (true) {
    const auto [distance, cell, level, place] = queue.top();
    if (level == 0) return CellOf(cell);
    queue.pop();
    push_children(level - 1, place);
  }
}

}  // namespace gridreach

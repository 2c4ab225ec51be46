#include "compress/cover_tree.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/bits.h"

namespace gridreach {

CoverTree::CoverTree(size_t columns) {
  size_t words = 0;
  size_t nodes = columns;
  do {
    level_starts_.at(depth_++) = words;
    nodes = nodes / 64 + 1;  // Each word of this level is a node of the next.
    words += nodes;
  } while (nodes > 1);
  words_.resize(words);
}

// Adds 1 to the counts of `nodes`, or takes it away, all at once by their binary digits.
template <bool kAdd>
void CoverTree::Count(size_t level, size_t place, uint64_t nodes) {
  const size_t index = level_starts_[level] + place;
  Word& word = words_[index];
  assert(kAdd || (nodes & ~(word.odd | word.several)) == 0);
  uint64_t carry = nodes & (kAdd ? word.odd : ~word.odd);
  word.odd ^= nodes;
  if (carry != 0) {
    word.several = 0;
    for (size_t bit = 0; bit < higher_bits_.size() || carry != 0; ++bit) {
      if (bit == higher_bits_.size()) higher_bits_.emplace_back(words_.size());
      uint64_t& digits = higher_bits_[bit][index];
      const uint64_t next = carry & (kAdd ? digits : ~digits);
      digits ^= carry;
      word.several |= digits;
      carry = next;
    }
  }
  for (const Word* child = &word; ++level < depth_; place /= 64) {
    Word& parent = words_[level_starts_[level] + place / 64];
    const uint64_t own = uint64_t{1} << place % 64;
    parent.full_below = (parent.full_below & ~own) | (~child->full() == 0 ? own : 0);
    parent.some_below = (parent.some_below & ~own) | (child->some() != 0 ? own : 0);
    child = &parent;
  }
}

template <bool kAdd>
void CoverTree::Change(Run run) {
  auto first = static_cast<size_t>(run.x1);
  auto last = static_cast<size_t>(run.x2);
  for (size_t level = 0; first <= last; ++level) {
    if (first / 64 == last / 64)
      return Count<kAdd>(level, first / 64, BitsFrom(first) & BitsUpTo(last));
    Count<kAdd>(level, first / 64, BitsFrom(first));
    Count<kAdd>(level, last / 64, BitsUpTo(last));
    // The words between those two are whole nodes of the level above.
    first = first / 64 + 1;
    last = last / 64 - 1;
  }
}

void CoverTree::FindFree(size_t level, size_t place, Run run, std::vector<Run>& free) const {
  while (true) {
    const size_t shift = 6 * level;
    const Word& word = words_[level_starts_[level] + place];
    const size_t first = static_cast<size_t>(run.x1) >> shift;
    const size_t last = static_cast<size_t>(run.x2) >> shift;
    uint64_t open = ~word.full() & BitsFrom(first) & BitsUpTo(last);
    if (first == last && (open & word.some()) != 0) {
      --level;
      place = first;
      continue;
    }
    while (open != 0) {
      const auto node = static_cast<size_t>(std::countr_zero(open));
      const auto clear = static_cast<size_t>(std::countr_one((open & ~word.some()) >> node));
      const size_t end = node + std::max<size_t>(clear, 1);
      const Run part = {
          std::max(run.x1, static_cast<int32_t>((64 * place + node) << shift)),
          static_cast<int32_t>(std::min<size_t>(run.x2, ((64 * place + end) << shift) - 1))};
      clear > 0 ? AppendRun(free, part) : FindFree(level - 1, 64 * place + node, part, free);
      open &= ~BitsUpTo(end - 1);
    }
    return;
  }
}

template void CoverTree::Change<true>(Run run);
template void CoverTree::Change<false>(Run run);

}  // namespace gridreach

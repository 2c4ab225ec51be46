// The pivots that are worth turning at, along each side that beams have entered.
//
//   price
//     | \   /\      /     Moving along the side, a pivot's price makes a V. One that is inside
//     |  \ /  \    /      another's V is needless, and is not kept. So at any place, the best
//     |   v    \  /       of them is the nearest on the left or the nearest on the right.
//     |         \/
//     +-------------- place

#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

namespace gridreach {

// A length, and the turns that were made on the way. They are never added, as the sum could lose
// the smaller.
struct Effort {
  double length;
  int32_t turns;

  bool IsNoDearerThan(const Effort& other, double toll) const {
    return length - other.length <= toll * (other.turns - turns);
  }
};

// Holds all the lists of a search in one array.
class PivotLists {
 public:
  struct Entry {
    double length;
    int32_t turns;
    int32_t place;

    Effort At(int32_t other, double cost) const {
      return {length + cost * std::abs(other - place), turns};
    }
  };
  // All zeros is an empty one.
  struct List {
    uint32_t first;
    uint32_t size;
  };

  // Ends every list.
  void clear() { entries_.clear(); }
  size_t size() const { return entries_.size(); }

  // The one or two that may be best at `place`, unless the list is empty.
  std::span<const Entry> Beside(List list, int32_t place) const {
    const std::span<const Entry> all(entries_.data() + list.first, list.size);
    if (all.size() <= 2) return all;
    return all.subspan(std::clamp<size_t>(CountBefore(all, place), 1, all.size() - 1) - 1, 2);
  }

  // Returns false if `entry` is needless. A step along the side costs `cost`, and a turn `toll`.
  bool Add(List& list, const Entry& entry, double cost, double toll) {
    if (list.size == 0) {
      for (size_t i = 0; i < kLeastRoom; ++i) entries_.push_back(entry);
      list = {static_cast<uint32_t>(entries_.size() - kLeastRoom), 1};
      return true;
    }
    const auto serves = [&](const Entry& one, const Entry& other) {
      return one.At(other.place, cost).IsNoDearerThan({other.length, other.turns}, toll);
    };
    for (const Entry& other : Beside(list, entry.place)) {
      if (serves(other, entry)) return false;
    }
    const std::span<const Entry> old(entries_.data() + list.first, list.size);
    size_t from = CountBefore(old, entry.place);
    size_t to = from;
    while (from > 0 && serves(entry, old[from - 1])) --from;
    while (to < old.size() && serves(entry, old[to])) ++to;
    Replace(list, from, to, entry);
    return true;
  }

 private:
  static constexpr size_t kLeastRoom = 2;

  static size_t CountBefore(std::span<const Entry> list, int32_t place) {
    return std::ranges::lower_bound(list, place, {}, &Entry::place) - list.begin();
  }

  // A list has room for its size, rounded up to a power of two.
  void Replace(List& list, size_t from, size_t to, const Entry& entry) {
    if (from == to && list.size >= kLeastRoom && std::has_single_bit(list.size)) {
      const size_t first = entries_.size();
      entries_.resize(first + 2 * size_t{list.size});
      std::copy_n(entries_.data() + list.first, list.size, entries_.data() + first);
      list.first = static_cast<uint32_t>(first);
    }
    Entry* const all = entries_.data() + list.first;
    if (from == to) {
      std::copy_backward(all + to, all + list.size, all + list.size + 1);
    } else {
      std::copy(all + to, all + list.size, all + from + 1);
    }
    all[from] = entry;
    list.size = static_cast<uint32_t>(list.size + 1 - (to - from));
  }

  std::vector<Entry> entries_;
};

}  // namespace gridreach

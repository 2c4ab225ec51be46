// Growing Abseil's hash tables so that they survive std::bad_alloc.
//
// A table that resizes itself notes its new capacity before it allocates. If the allocation throws,
// it goes on to use, and to free, memory that it does not have. Insertion, reserve() and copying
// all do this; only construction with a capacity is safe. So a table that can be big never resizes
// itself: ReserveFor comes before each insertion, and SafeCopy replaces copying.
#pragma once

#include <cstddef>
#include <iterator>
#include <utility>

namespace gridreach {

// An empty table that takes `size` elements without resizing. Abseil fills tables to 7/8.
template <typename Table>
Table TableFor(size_t size) {
  return Table(size + size / 7 + 1);
}

// Lets `table`, from which nothing was ever erased, take `more` elements without resizing. If this
// throws, the table is unchanged, provided that its elements copy without throwing.
template <typename Table>
void ReserveFor(Table& table, size_t more = 1) {
  if ((table.size() + more) * 8 <= table.capacity() * 7) return;
  auto bigger = TableFor<Table>(table.size() + more);
  bigger.insert(std::make_move_iterator(table.begin()), std::make_move_iterator(table.end()));
  table = std::move(bigger);
}

template <typename Table>
Table SafeCopy(const Table& table) {
  auto copy = TableFor<Table>(table.size());
  copy.insert(table.begin(), table.end());
  return copy;
}

}  // namespace gridreach

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>

namespace gridreach {

// A count of items to allocate, from one that was worked out in 64 bits. Where sizes have 32, a
// cast would wrap, and the array would be too short. This throws, as the allocation should.
inline size_t ToSize(int64_t count) {
  if (count < 0 || count > PTRDIFF_MAX) throw std::bad_alloc();
  return static_cast<size_t>(count);
}

// A limit on a number of items, from one in 64 bits that may be more than memory could hold.
inline size_t ClampToSize(int64_t limit) {
  return static_cast<size_t>(std::clamp<int64_t>(limit, 0, PTRDIFF_MAX));
}

}  // namespace gridreach

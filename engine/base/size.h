#pragma once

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

}  // namespace gridreach

#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace gridreach {

// Asks the system for big pages under memory that is about to be filled, if there is enough of it.
// Faulting in small pages can take longer than the work that fills them.
void AdviseHugePages(void* memory, size_t bytes);

template <typename T>
struct BufferAllocator : std::allocator<T> {
  static_assert(std::is_trivially_copyable_v<T>);

  BufferAllocator() = default;
  template <typename U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(size_t count) {
    T* items = std::allocator<T>::allocate(count);
    AdviseHugePages(items, count * sizeof(T));
    return items;
  }
  void construct(T* /*item*/) {}
};

// A vector for big arrays of plain data. Items that are given no value are left unset.
template <typename T>
using Buffer = std::vector<T, BufferAllocator<T>>;

// reserve(), with big pages.
template <typename T>
void ReserveBig(std::vector<T>& items, size_t count) {
  items.reserve(count);
  AdviseHugePages(items.data(), count * sizeof(T));
}

// assign(), likewise.
template <typename T>
void AssignBig(std::vector<T>& items, size_t count, const T& value = {}) {
  ReserveBig(items, count);
  items.assign(count, value);
}

}  // namespace gridreach

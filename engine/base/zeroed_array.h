#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace gridreach {

// How much of an array will be used.
enum class Usage : bool { kPart, kWhole };

struct FreeZeroed {
  void operator()(void* memory) const;
  size_t mapped_bytes = 0;  // 0 if it came from the heap.
};

// Throws std::bad_alloc, as `new` does.
std::unique_ptr<void, FreeZeroed> AllocateZeroed(size_t count, size_t item_size, Usage usage);

// An array of zeros that costs only the pages that are touched, so that a search can keep something
// for every cell or patch, and a short one still be cheap.
template <typename T>
class ZeroedArray {
 public:
  static_assert(std::is_trivial_v<T>);

  ZeroedArray() = default;
  explicit ZeroedArray(size_t size, Usage usage = Usage::kPart)
      : memory_(AllocateZeroed(size, sizeof(T), usage)) {}

  bool empty() const { return memory_ == nullptr; }
  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  T& operator[](size_t i) { return data()[i]; }
  const T& operator[](size_t i) const { return data()[i]; }

 private:
  std::unique_ptr<void, FreeZeroed> memory_;
};

}  // namespace gridreach

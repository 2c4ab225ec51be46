#include "support/allocations.h"

#include <cstdlib>
#include <new>

namespace gridreach {
namespace {

thread_local int64_t allocations_left = -1;  // Until one fails. Below 0, none does.

void* AllocateOrNull(size_t bytes) noexcept {
  const bool fails = allocations_left >= 0 && allocations_left-- == 0;
  return fails ? nullptr : std::malloc(bytes == 0 ? 1 : bytes);
}

void* AllocateOrThrow(size_t bytes) {
  void* const memory = AllocateOrNull(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

bool FailAllocation(int64_t n, const std::function<void()>& work) {
  allocations_left = n;
  try {
    work();
  } catch (const std::bad_alloc&) {
    if (allocations_left >= 0) throw;
  }
  const bool failed = allocations_left < 0;
  allocations_left = -1;
  return failed;
}

}  // namespace gridreach

// A sanitizer brings its own of each, so all that can be paired with each other are replaced.
void* operator new(size_t bytes) { return gridreach::AllocateOrThrow(bytes); }
void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return gridreach::AllocateOrNull(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept {
  std::free(memory);
}

#include "base/zeroed_array.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

#include "base/buffer.h"

namespace gridreach {
namespace {

// Clearing this much costs about what mapping it and touching a few pages does. calloc alone would
// not do: glibc's clears blocks of up to 32 MB that it has used before.
constexpr size_t kLeastMapped = size_t{1} << 20;

}  // namespace

void FreeZeroed::operator()(void* memory) const {
  if (bytes < kLeastMapped) {
    std::free(memory);
  } else {
    munmap(memory, bytes);
  }
}

std::unique_ptr<void, FreeZeroed> AllocateZeroed(size_t bytes, Usage usage) {
  if (bytes < kLeastMapped) {
    void* const memory = std::calloc(bytes + 1, 1);  // No bytes might give null.
    if (memory == nullptr) throw std::bad_alloc();
    return {memory, {bytes}};
  }
  void* const memory =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  if (usage == Usage::kWhole) AdviseHugePages(memory, bytes);
  return {memory, {bytes}};
}

}  // namespace gridreach

#include "base/zeroed_array.h"

#ifdef GRIDREACH_MMAP
#include <sys/mman.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <new>

#include "base/buffer.h"

namespace gridreach {

void FreeZeroed::operator()(void* memory) const {
#ifdef GRIDREACH_MMAP
  if (mapped_bytes > 0) {
    munmap(memory, mapped_bytes);
    return;
  }
#endif
  std::free(memory);
}

std::unique_ptr<void, FreeZeroed> AllocateZeroed(size_t count, size_t item_size,
                                                 [[maybe_unused]] Usage usage) {
  if (count > PTRDIFF_MAX / item_size) throw std::bad_alloc();
#ifdef GRIDREACH_MMAP
  // Clearing this much costs about what mapping it and touching a few pages does. calloc alone
  // would not do: glibc's clears blocks of up to 32 MB that it has used before.
  constexpr size_t kLeastMapped = size_t{1} << 20;
  if (const size_t bytes = count * item_size; bytes >= kLeastMapped) {
    void* const pages =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    if (usage == Usage::kWhole) AdviseHugePages(pages, bytes);
    return {pages, {bytes}};
  }
#endif
  void* const memory = std::calloc(std::max<size_t>(count, 1), item_size);  // 0 might give null.
  if (memory == nullptr) throw std::bad_alloc();
  return {memory, {}};
}

}  // namespace gridreach

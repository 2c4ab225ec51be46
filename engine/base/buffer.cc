#include "base/buffer.h"

#ifdef GRIDREACH_MMAP
#include <sys/mman.h>
#endif

namespace gridreach {

void AdviseHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#if defined(GRIDREACH_MMAP) && defined(MADV_HUGEPAGE)
  constexpr size_t kHugePage = size_t{1} << 21;
  if (bytes < 2 * kHugePage || std::align(kHugePage, kHugePage, memory, bytes) == nullptr) return;
  madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // Only advice, so it may fail.
#endif
}

}  // namespace gridreach

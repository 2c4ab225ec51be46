#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace gridreach {

// `threads`, or the number of cores if that is 0 or less. Always 1 in a build without threads.
int ThreadCount(int threads);

struct Slice {
  size_t begin = 0;
  size_t end = 0;
  size_t worker = 0;  // Below ThreadCount(threads). One worker runs one slice at a time.

  size_t size() const { return end - begin; }
};

// Cuts [0, count) into slices of `grain`, and runs `work` on each, on the calling thread and up to
// `threads` - 1 others. Returns the error of the first slice that fails, as one thread would.
// Progress is reported under the name `stage`, unless that is null.
absl::Status ParallelFor(const char* stage, size_t count, size_t grain, int threads,
                         absl::FunctionRef<absl::Status(Slice)> work);

}  // namespace gridreach

// Makes memory run out on purpose.

#pragma once

#include <cstdint>
#include <functional>

namespace gridreach {

// Runs `work` while this thread's allocation number `n`, from 0, throws std::bad_alloc. Returns
// whether it came to that one. The exception may leave `work`, and ends here.
bool FailAllocation(int64_t n, const std::function<void()>& work);

}  // namespace gridreach

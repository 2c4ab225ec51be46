// The program is built for any x86-64. Its hottest loops are compiled a second time for processors
// with AVX2 and the bit instructions, and one of the two is chosen as it runs.

#pragma once

#include <concepts>

namespace gridreach {

// Starts to fetch memory that will soon be read. GCC takes the builtin alone to have no effect, and
// deletes a loop or a function that does nothing else.
[[gnu::always_inline]] inline void Prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

// `a` if the condition holds, and otherwise `b`, for one that is too random to predict. The
// compiler cannot see that the mask has only two values, so it cannot turn this back into a branch.
template <std::unsigned_integral T>
[[gnu::always_inline]] inline T Select(bool condition, T a, T b) {
  T mask = T{0} - T{condition};
  asm("" : "+r"(mask));
  return b ^ ((a ^ b) & mask);
}

#if defined(__x86_64__) && !defined(__AVX2__)

template <typename Loop>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto RunWithAvx2(const Loop& loop) {
  return loop();
}

// Returns loop(). All that `loop` calls is inlined if it can be, so it should be small.
template <typename Loop>
auto WithBestInstructions(const Loop& loop) {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return RunWithAvx2(loop);
  return loop();
}

#else

template <typename Loop>
auto WithBestInstructions(const Loop& loop) {
  return loop();
}

#endif

}  // namespace gridreach

// The program is built for any x86-64. Its hottest loops are compiled a second time for processors
// with AVX2 and the bit instructions, and one of the two is chosen as it runs.

#pragma once

namespace gridreach {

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

#pragma once

#include <cstdint>

namespace gridreach {

// The bits of a word from `bit` up, and those up to and including it. `bit` is taken modulo 64.
constexpr uint64_t BitsFrom(uint64_t bit) { return ~uint64_t{0} << bit % 64; }
constexpr uint64_t BitsUpTo(uint64_t bit) { return ~uint64_t{0} >> (63 - bit % 64); }

}  // namespace gridreach

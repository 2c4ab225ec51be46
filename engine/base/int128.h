// Integers of 128 bits. They are the compiler's own where it has them, as on every 64-bit target
// and in WebAssembly. Abseil's stand in elsewhere, and convert to other types only by a cast.

#pragma once

#include "absl/numeric/int128.h"

namespace gridreach {

#ifdef __SIZEOF_INT128__
using Int128 = __int128_t;
using Uint128 = __uint128_t;
#else
using Int128 = absl::int128;
using Uint128 = absl::uint128;
#endif

}  // namespace gridreach

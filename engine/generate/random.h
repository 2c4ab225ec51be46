#pragma once

#include <cstdint>

#include "base/int128.h"
#include "gridreach/geometry.h"

namespace gridreach {

// SplitMix64. The standard leaves distributions and argument order to the compiler, so make each
// draw a statement or a braced element of its own.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Bits() {
    uint64_t z = state_ += 0x9e37'79b9'7f4a'7c15;
    z = (z ^ z >> 30) * 0xbf58'476d'1ce4'e5b9;
    z = (z ^ z >> 27) * 0x94d0'49bb'1331'11eb;
    return z ^ z >> 31;
  }
  int64_t Below(int64_t count) {
    return static_cast<int64_t>(Bits() * static_cast<Uint128>(count) >> 64);
  }
  int32_t Between(int32_t least, int32_t most) {
    return static_cast<int32_t>(least + Below(int64_t{most} - least + 1));
  }
  Point Within(const Rect& area) { return {Between(area.x1, area.x2), Between(area.y1, area.y2)}; }

 private:
  uint64_t state_;
};

}  // namespace gridreach

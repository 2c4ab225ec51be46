#pragma once

#include <algorithm>
#include <type_traits>

namespace gridreach {

// How far apart two sums of terrain costs may be, and still count as the same steps in another
// order. A search that took rounding for a gain would pass ties round for ever. But it must not
// hide a small share of the cheapest step, for as long as a double can show that.
class Rounding {
 public:
  explicit Rounding(double cheapest_step) : grain_(cheapest_step / 1024) {}

  double Of(double length, double share = 1e-13) const {
    return std::min(length * share, std::max(grain_, length * 0x1p-51));
  }
  // Integer costs are exact.
  template <typename Cost, typename = std::enable_if_t<!std::is_floating_point_v<Cost>>>
  static Cost Of(Cost /*cost*/) {
    return 0;
  }

 private:
  double grain_;
};

}  // namespace gridreach

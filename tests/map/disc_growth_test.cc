#include "map/disc_growth.h"

#include <cmath>

#include "support/testing.h"

namespace gridreach {
namespace {

// The square of a rounded root may round back to the whole number, from either side.
TEST(DiscGrowth, ACellOnTheRimIsDecidedExactly) {
  int rounded_up = 0;
  for (int32_t x = 1; x < 30; ++x) {
    for (int32_t y = 1; y <= x; ++y) {
      const double square = x * x + y * y;
      const double radius = std::sqrt(square);
      const bool is_inside = std::fma(radius, radius, -square) >= 0;
      if (!is_inside && radius * radius == square) ++rounded_up;
      std::vector<Rect> grown;
      Ok(GrowByDisc(std::array{Rect{}}, radius, {-99, -99, 99, 99}, grown));
      const auto holds_it = [&](const Rect& rect) { return rect.Contains(Point{x, y}); };
      EXPECT_EQ(std::ranges::any_of(grown, holds_it), is_inside) << x << ',' << y;
    }
  }
  EXPECT_GT(rounded_up, 0);
}

}  // namespace
}  // namespace gridreach

#include "map/raster.h"

#include "map/obstacles.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// Too big to be a bitmap from the start, so it becomes one part of the way down, or never.
SOAK_TEST(RasterBuilder, KeepsEveryCellWhetherOrNotItKnowsTheSize) {
  Dice dice(Seed());
  for (const int count : {40, 6000}) {
    const Rect bounds = Rect::OfSize(dice.Between(1500, 1700), 1000);
    std::vector<uint8_t> mask(bounds.area());
    for (int i = 0; i < count; ++i)
      mask[dice.Between(0, static_cast<int32_t>(mask.size()) - 1)] = 1;
    const bool bottom_up = dice.OneIn(2);
    for (const bool knows_size : {false, true}) {
      RasterBuilder raster(bottom_up);
      if (knows_size) raster.Expect(bounds);
      for (int32_t i = 0; i <= bounds.y2; ++i) {
        const int64_t y = bottom_up ? bounds.y2 - i : i;
        Ok(raster.AddRow(std::span(mask).subspan(y * bounds.width(), bounds.width())));
      }
      const Map map = Ok(raster.Finish());
      EXPECT_EQ(Obstacles::Of(map).bitmap() != nullptr, count > 40);
      std::vector<uint8_t> kept(mask.size());
      Ok(map.ToMask(bounds, kept));
      EXPECT_TRUE(kept == mask);
    }
  }
}

TEST(RasterBuilder, RefusesRowsThatDoNotFillTheStatedSize) {
  const std::array<uint8_t, 3> row = {1, 0, 1};
  RasterBuilder raster;
  raster.Expect(Rect::OfSize(3, 2));
  EXPECT_THAT(ErrorOf(raster.AddRow(std::span(row).first(2))), HasSubstr("stated"));
  Ok(raster.AddRow(row));
  EXPECT_THAT(ErrorOf(raster.Finish()), HasSubstr("stated"));
  Ok(raster.AddRow(row));
  EXPECT_THAT(ErrorOf(raster.AddRow(row)), HasSubstr("stated"));
  EXPECT_EQ(PictureOf(Ok(raster.Finish())), "#.#/#.#");
}

}  // namespace
}  // namespace gridreach

#include "gridreach/tile_set.h"

#include <thread>

#include "gridreach/weak_points.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// Walls, lumps, pockets and scattered cells, which gather round `middle`.
std::vector<Rect> Clutter(Point middle, int32_t reach, Dice& dice) {
  const Rect area = {middle.x - reach, middle.y - reach, middle.x + reach, middle.y + reach};
  std::vector<Rect> rects;
  for (int i = 0; i < 300; ++i) {
    const auto [x, y] = dice.In(area);
    const int32_t size = dice.Between(1, reach / 4 + 1);
    if (i % 20 == 0) rects.push_back({x, y, x + size, y + size});
    if (i % 20 == 1) rects.push_back({x - size, y, x + size, y});
    if (i % 20 == 2) rects.push_back({x, y - size, x, y + size});
    if (i % 20 == 3)
      rects.insert(
          rects.end(),
          {{x, y, x + 2, y}, {x, y + 2, x + 2, y + 2}, {x, y, x, y + 2}, {x + 2, y, x + 2, y + 2}});
    rects.push_back(Rect::OfCell(dice.In(area)));
  }
  return rects;
}

// Moving the map's corner moves the seams, and must change no pixel. So the pixels round a point
// where four tiles meet are compared with the middle of one tile.
SOAK_TEST(TileSet, TilesMeetWithoutSeams) {
  constexpr int32_t kHalf = kTileSide / 2;
  Dice dice(Seed());
  for (const int32_t level : {-4, -1, 0, 1, 2, 3, 7, 21}) {
    const auto half_side = static_cast<int32_t>(std::ldexp(kHalf, level));
    const std::vector<Rect> rects = Clutter({0, 0}, half_side / 4 + 2, dice);
    const std::vector<Zone> zones = {
        {rects[0], 5}, {rects[2], 0.3}, {{-9, -9, half_side / 3, 9}, 2}};
    const Layers layers = {.rooms = dice.OneIn(2)};
    const auto tiles_from = [&](int32_t low) {
      Map map({low, low, 2 * half_side - 1, 2 * half_side - 1});
      map.BlockAll(rects);
      Ok(map.legend().AddZones(map.bounds(), zones));
      const Index index = Ok(Index::Build(map));
      return Ok(TileSet::Build(index, {.layers = layers, .cuts = Ok(FindCuts(index))}));
    };
    const Picture whole = Ok(tiles_from(-half_side).Draw({level, 0, 0}));
    const TileSet tiles = tiles_from(-2 * half_side);
    // Enough times that the engine stops scanning, and uses its trees.
    for (int i = 0; i < 24; ++i) {
      const Point tile = {i % 2, i / 2 % 2};
      const Picture part = Ok(tiles.Draw({level, tile.x, tile.y}));
      if (i >= 4 && i < 20) continue;
      const Rect quarter = {tile.x * kHalf, tile.y * kHalf, tile.x * kHalf + kHalf - 1,
                            tile.y * kHalf + kHalf - 1};
      for (const auto [x, y] : CellsOf(quarter.Intersection({64, 64, 191, 191}))) {
        const int32_t in_part = (y + kHalf) % kTileSide * kTileSide + (x + kHalf) % kTileSide;
        ASSERT_TRUE(part.colours[in_part] == whole.colours[y * kTileSide + x])
            << "level " << level << " at " << Point{x, y};
      }
    }
  }
}

TEST(TileSet, ShowsOneCellAtEitherEndOfTheCoordinateRange) {
  Map map(Rect::Open());
  map.Block(map.bounds().high());
  const TileSet tiles = Ok(TileSet::Build(Ok(Index::Build(map))));
  const int64_t last = map.bounds().width() - 1;
  EXPECT_THAT(Ok(tiles.Draw({kFinestTileLevel, last, last})).symbols, testing::Each('#'));
  EXPECT_THAT(Ok(tiles.Draw({kFinestTileLevel, last - 1, last})).symbols, testing::Each('.'));
  EXPECT_THAT(Ok(tiles.Draw({kFinestTileLevel, 0, 0})).symbols, testing::Each('.'));
  const Picture corner = Ok(tiles.Draw({0, last / kTileSide, last / kTileSide}));
  EXPECT_EQ(corner.width, kTileSide - 1);
  EXPECT_EQ(corner.symbols.back(), '#');
  EXPECT_EQ(Ok(tiles.Draw({kCoarsestTileLevel, 0, 0})).height, kTileSide / 2);
}

TEST(TileSet, RefusesTilesThatAreNotThere) {
  const TileSet tiles = Ok(TileSet::Build(IndexOf("../..")));
  EXPECT_THAT(ErrorOf(tiles.Draw({0, 1, 0})), HasSubstr("outside"));
  EXPECT_THAT(ErrorOf(tiles.Draw({0, 0, -1})), HasSubstr("outside"));
  EXPECT_THAT(ErrorOf(tiles.Draw({0, INT64_MAX, 0})), HasSubstr("outside"));
  EXPECT_THAT(ErrorOf(tiles.Draw({kCoarsestTileLevel + 1, 0, 0})), HasSubstr("level"));
}

TEST(TileSet, ThreadsDrawTheSameTile) {
  const Map map = Ok(Generate("rings", {.width = 2000, .height = 2000, .count = 5000}));
  const Picture expected = Ok(Ok(TileSet::Build(Ok(Index::Build(map)))).Draw({2, 1, 0}));
  const TileSet tiles = Ok(TileSet::Build(Ok(Index::Build(map))));
  const auto draw = [&] {
    for (int i = 0; i < 12; ++i) EXPECT_TRUE(Ok(tiles.Draw({2, 1, 0})).colours == expected.colours);
  };
  std::thread other(draw);
  draw();
  other.join();
}

}  // namespace
}  // namespace gridreach

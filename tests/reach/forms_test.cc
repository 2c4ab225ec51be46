// Bits, runs and rooms give the same answers, on any number of threads.

#include "compress/specks.h"
#include "map/bitmap.h"
#include "reach/forms/form.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

Bitmap BitmapOf(const Map& map) {
  BitmapPainter painter(map.bounds());
  for (const Rect& rect : map.ToRects()) painter.Block(rect);
  return std::move(painter).Finish();
}

// Nothing if the form declines the map.
std::optional<Index> InForm(Form::Kind kind, const Map& map, const Model& model) {
  const auto index = std::make_shared<IndexData>();
  static_cast<IndexSource&>(*index) = {map.bounds(), model, {}, Obstacles::Of(map)};
  index->solid = index->obstacles;
  if (kind == Form::Kind::kRooms) Ok(BuildRooms(*index, WithoutSpecks(map.bounds(), index->solid)));
  if (kind == Form::Kind::kRuns && !Ok(BuildRuns(*index, map.ToRects()))) return std::nullopt;
  if (kind == Form::Kind::kBits && !Ok(BuildBits(*index, BitmapOf(map)))) return std::nullopt;
  return IndexData::Share(index);
}

void CheckLabels(const Index& index, const Oracle& oracle, Dice& dice) {
  const Rect bounds = index.bounds();
  const Rect window =
      dice.OneIn(2) ? bounds : Rect::OfCorners(dice.Near(bounds), dice.Near(bounds));
  std::vector<int32_t> ids(window.area());
  Ok(index.Labels(window, ids));
  const std::vector<Point> cells = CellsOf(window);
  ASSERT_THAT(Ok(index.RegionIds(cells)), testing::ElementsAreArray(ids));
  const std::span<const Region> regions = Ok(index.Regions());
  std::vector<int64_t> sizes(regions.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    ASSERT_EQ(ids[i] < 0 ? -1 : oracle.RegionOf(regions[ids[i]].sample), oracle.RegionOf(cells[i]))
        << cells[i];
    ASSERT_EQ(index.Reach(cells[i], cells[0]), oracle.Reach(cells[i], cells[0]));
    if (ids[i] >= 0) ++sizes[ids[i]];
  }
  for (size_t i = 0; i < regions.size() && window == bounds; ++i) {
    ASSERT_EQ(regions[i].cells, sizes[i]);
    ASSERT_TRUE(i == 0 || std::pair(-sizes[i - 1], KeyOf(regions[i - 1].sample)) <
                              std::pair(-sizes[i], KeyOf(regions[i].sample)));
  }
}

SOAK_TEST(Forms, EachAgreesWithFloodFillAlsoWhenSaved) {
  std::map<Form::Kind, int> counts;
  ForManyScenes({.side = 30, .count = 200}, [&](const Scene& scene, Dice& dice) {
    // Wide enough for runs to cross words.
    const Map map = Stretch(scene.map.bounds(), dice.Between(1, 8), dice)(scene.map);
    const Oracle oracle(map, scene.model);
    for (const Form::Kind kind : {Form::Kind::kRooms, Form::Kind::kRuns, Form::Kind::kBits}) {
      const std::optional<Index> index = InForm(kind, map, scene.model);
      if (!index) continue;
      ++counts[kind];
      SCOPED_TRACE(static_cast<int>(kind));
      CheckLabels(dice.OneIn(2) ? *index : Ok(DecodeIndex(EncodeIndex(*index))), oracle, dice);
    }
  });
  for (const auto& [kind, count] : counts) EXPECT_GT(count, 20);
  EXPECT_EQ(counts.size(), 3);
}

SOAK_TEST(Forms, RunsAgreeWithFloodFillOnRowsOfManyRuns) {
  Dice dice(Seed());
  for (int round = 0; round < 20; ++round) {
    Map map({-300, -2, dice.Between(0, 600), 2});
    const Rect crowded = Rect::OfCorners({dice.In(map.bounds()).x, -2}, map.bounds().high());
    for (int i = 0; i < 1200; ++i) map.Block(dice.In(dice.OneIn(2) ? crowded : map.bounds()));
    const Index index = InForm(Form::Kind::kRuns, map, {}).value();
    CheckLabels(dice.OneIn(2) ? index : Ok(DecodeIndex(EncodeIndex(index))), Oracle(map, {}), dice);
  }
}

SOAK_TEST(Forms, LabelRegularPatternsWithFlaws) {
  Dice dice(Seed());
  for (int round = 0; round < 20; ++round) {
    Map map({-5, -3, dice.Between(50, 200), 12});
    const Point slope = dice.In({0, 0, 1, 1});
    const int period = dice.Between(2, 3);
    for (const Point p : CellsOf(map.bounds())) {
      if ((slope.x * p.x + slope.y * p.y) % period == 0) map.Block(p);
    }
    for (int i = dice.Between(0, 3); i > 0; --i) map.Block(dice.In(map.bounds()));
    for (const Form::Kind kind : {Form::Kind::kRooms, Form::Kind::kRuns, Form::Kind::kBits}) {
      if (const auto index = InForm(kind, map, {})) CheckLabels(*index, Oracle(map, {}), dice);
    }
  }
}

TEST(Forms, RankRegionsOfMoreThan32BitsOfCells) {
  // The first has exactly 2^32 cells but for its speck, and the third has 2^32 + 2^16.
  Map map(Rect::OfSize(1 << 16, (1 << 17) + 4));
  map.Block({5, 5});
  for (const int32_t y : {1 << 16, (1 << 16) + 2}) map.Block(Rect{0, y, (1 << 16) - 1, y});
  const std::vector<Point> points = {{0, 0}, {0, (1 << 16) + 1}, {0, 1 << 17}};
  EXPECT_THAT(Ok(Ok(Index::Build(map)).RegionIds(points)), ElementsAre(1, 2, 0));
}

SOAK_TEST(Forms, AMaskWithAMoverAgreesWithFloodFill) {
  ForManyScenes({.side = 90, .movers = true, .count = 100}, [](const Scene& scene, Dice& dice) {
    const Rect bounds = scene.map.bounds();
    std::vector<uint8_t> mask(bounds.area());
    Ok(scene.map.ToMask(bounds, mask));
    const Map map = Ok(Map::FromMask(mask, bounds.width(), bounds.height()));
    ASSERT_EQ(PictureOf(map), PictureOf(scene.map));
    CheckLabels(Ok(Index::Build(map, scene.model)), Oracle(map, scene.model), dice);
  });
}

SOAK_TEST(Forms, ARadiusGrowsShapesAsTheOracleDoes) {
  Dice dice(Seed());
  for (int round = 0; round < 30; ++round) {
    Map map({-40, -30, 50, 45});
    const auto anywhere = [&] {
      return Position{dice.Between(-400, 500) / 10.0, dice.Between(-300, 450) / 10.0};
    };
    Ok(BlockShape(map, Disc{anywhere(), dice.Between(0, 120) / 10.0}));
    Ok(BlockShape(map, Polygon{{{anywhere(), anywhere(), anywhere(), anywhere()}}},
                  Cover::kCentre));
    const Model model = {.radius = dice.Between(1, 40) / 4.0};
    CheckLabels(Ok(Index::Build(map, model)), Oracle(map, model), dice);
  }
}

TEST(Threads, BuildTheSameIndexInEachForm) {
  const std::vector<std::tuple<const char*, GenerateOptions, Form::Kind>> cases = {
      {"scatter", {2200, 2200, 300'000}, Form::Kind::kBits},
      {"city", {.count = 300}, Form::Kind::kRuns},
      {"scatter", {30'000, 30'000, 200'000}, Form::Kind::kRooms},
      {"blocks", {.count = 30'000}, Form::Kind::kRooms}};
  for (const auto& [name, options, kind] : cases) {
    const Map map = Ok(Generate(name, options));
    for (const Diagonal rule : {Diagonal::kNever, Diagonal::kSqueeze}) {
      const Index one = Ok(Index::Build(map, {rule}, kDefaultMaxRooms, 1));
      const Index three = Ok(Index::Build(map, {rule}, kDefaultMaxRooms, 3));
      EXPECT_EQ(IndexData::Of(one).form->kind(), kind) << name;
      EXPECT_TRUE(EncodeIndex(one) == EncodeIndex(three)) << name;
      const RoomGraph& whole = Ok(IndexData::Of(one).Derived<MapRooms>())->graph;
      const RoomGraph& banded = Ok(IndexData::Of(three).Derived<MapRooms>())->graph;
      EXPECT_TRUE(whole.rooms == banded.rooms) << name;
      EXPECT_TRUE(std::ranges::equal(whole.doors, banded.doors, [](Door a, Door b) {
        return a.upper == b.upper && a.lower == b.lower;
      })) << name;
      EXPECT_EQ(one.region_count(), LabelRegions(whole.rooms.size(), whole.doors).count) << name;
    }
  }
}

}  // namespace
}  // namespace gridreach

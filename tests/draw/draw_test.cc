#include "absl/strings/str_replace.h"
#include "gridreach/weak_points.h"
#include "support/files.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

Colour ColourAt(const Picture& picture, Point pixel) {
  return picture.colours.at(pixel.y * picture.width + pixel.x);
}

int Brightness(const Picture& picture, Point pixel) {
  const Colour colour = ColourAt(picture, pixel);
  return (colour.red + colour.green + colour.blue) / 3;
}

SOAK_TEST(Draw, ShowsEachCellAtOnePixelACell) {
  ForManyScenes({}, [](const Scene& scene, Dice&) {
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Picture picture = Ok(Draw(index, {.width = index.bounds().width()}));
    ASSERT_EQ(absl::StrReplaceAll(picture.ToText(), {{"\n", "/"}}), PictureOf(scene.map) + "/");
  });
}

TEST(Draw, ShowsThePathOrTheWall) {
  const auto text = [](const Index& index) {
    const Overlays overlays = Ok(OverlaysOf(index, {{0, 0}, {2, 0}}));
    return Ok(Draw(index, {.width = 3, .overlays = overlays})).ToText();
  };
  EXPECT_EQ(text(IndexOf(".#./...")), "S#E\n***\n");
  EXPECT_EQ(text(IndexOf(".#./##.")), "SXE\nX#.\n");
}

TEST(Draw, ZoomsInToCrispSquares) {
  const Picture picture =
      Ok(Draw(IndexOf("..../.#../...."), {.window = Rect{1, 1, 2, 1}, .width = 4}));
  EXPECT_EQ(picture.ToText(), "##..\n##..\n");
  EXPECT_EQ(picture.colours[0], picture.colours[5]);
  EXPECT_EQ(picture.colours[2], picture.colours[7]);
}

TEST(Draw, KeepsThinWallsAndPocketsVisibleAmongScatteredCells) {
  Map map = Ok(Generate("scatter", {.width = 20'000, .height = 20'000, .count = 40'000}));
  map.Block(Rect{0, 5050, 19'000, 5050});
  for (const Point cell : {Point{9049, 15'050}, {9051, 15'050}, {9050, 15'049}, {9050, 15'051}}) {
    map.Block(cell);
  }
  const Picture picture = Ok(Draw(Ok(Index::Build(map)), {.width = 200}));
  for (int32_t x = 0; x < 180; ++x) {
    ASSERT_LT(Brightness(picture, {x, 50}), 100);
    ASSERT_GT(Brightness(picture, {x, 60}), 180);
  }
  const Colour pocket = picture.colours[150 * 200 + 90];
  EXPECT_GT(pocket.blue - pocket.red, 50);
}

TEST(Draw, PutsTheHighestYOnTopForAMapWithAFrame) {
  Map map = MapOf("#./..");
  map.legend().frame = Frame{};
  EXPECT_EQ(Ok(Draw(Ok(Index::Build(map)), {.width = 2})).ToText(), "..\n#.\n");
}

TEST(Draw, OutlinesRoomsIfAsked) {
  const Index index = IndexOf(".../.#./...");
  EXPECT_NE(Ok(Draw(index, {.width = 30, .layers = {.rooms = true}})).colours[10 * 30 + 5],
            Ok(Draw(index, {.width = 30})).colours[10 * 30 + 5]);
}

SOAK_TEST(Draw, ShowsTheRightCellInEachPixelAtAnyEnlargement) {
  ForManyScenes({.movers = true, .count = 200}, [](const Scene& scene, Dice& dice) {
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    const Rect window = Rect::OfCorners(dice.In(index.bounds()), dice.In(index.bounds()));
    const auto width = static_cast<int32_t>(window.width() * dice.Between(10, 50) / 10);
    const Picture picture = Ok(Draw(index, {.window = window, .width = width}));
    for (const auto [x, y] : CellsOf(Rect::OfSize(picture.width, picture.height))) {
      const Point cell = {
          window.x1 + static_cast<int32_t>(((x + 1) * window.width() - 1) / picture.width),
          window.y1 + static_cast<int32_t>(((y + 1) * window.height() - 1) / picture.height)};
      ASSERT_EQ(picture.symbols[y * picture.width + x], oracle.IsUsable(cell) ? '.' : '#') << cell;
    }
  });
}

SOAK_TEST(Draw, ShrinksAnyWindowOfAGiantMapToAnySize) {
  ForManyScenes({.count = 100}, [](const Scene& scene, Dice& dice) {
    const Map giant = Stretch(scene.map.bounds(), dice.OneIn(2) ? 9 : 30'000'000, dice)(scene.map);
    const Rect window = Rect::OfCorners(dice.In(giant.bounds()), dice.In(giant.bounds()));
    DrawOptions options = {.window = window, .fit = dice.Between(1, 90), .layers = {.rooms = true}};
    options.overlays = {.starts = {window.low()}, .goals = {window.high()}, .cuts = {window}};
    const Picture picture = Ok(Draw(Ok(Index::Build(giant)), options));
    ASSERT_THAT(picture.symbols, testing::Contains('E'));
    ASSERT_THAT(picture.symbols, testing::Each(testing::AnyOf('C', 'S', 'E')));
  });
}

TEST(Draw, TellsWhereTheMoverDoesNotFitFromAWallAtEveryZoom) {
  Map map(Rect::OfSize(100'000, 100'000));
  map.Block(Rect{50'000, 0, 59'999, 99'999});
  const Index index = Ok(Index::Build(map, {.agent = 10'000}));
  for (const int32_t half : {5, 50, 500, 5000}) {
    const Rect window = {50'000 - half, 0, 49'999 + half, 2 * half - 1};
    const Picture picture = Ok(Draw(index, {.window = window, .width = 100}));
    EXPECT_EQ(ColourAt(picture, {25, 50}), (Colour{0xc3, 0xbb, 0xd9})) << half;
    EXPECT_LT(Brightness(picture, {75, 50}), 60) << half;
  }
}

TEST(Draw, TintsZonesAndKeepsAThinRoadInSight) {
  Map map(Rect::OfSize(1'000'000, 1'000'000));
  const std::vector<Zone> zones = {{{0, 0, 499'999, 999'999}, 9},
                                   {{0, 505'000, 999'999, 505'000}, 0.1}};
  Ok(map.legend().AddZones(map.bounds(), zones));
  const Index index = Ok(Index::Build(map));
  const Picture picture = Ok(Draw(index, {.width = 100}));
  const Colour rough = ColourAt(picture, {20, 20});
  const Colour road = ColourAt(picture, {20, 50});
  EXPECT_GT(rough.red - rough.blue, 30);
  EXPECT_GT(road.blue - road.red, 20);
  EXPECT_EQ(ColourAt(Ok(Draw(index, {.width = 100, .layers = {.terrain = false}})), {20, 20}),
            ColourAt(picture, {80, 20}));
}

TEST(Draw, ShadesAFieldByTenthsOfItsRange) {
  const Index index = IndexOf("......#./#######.");
  const std::vector<Point> sources = {{0, 0}};
  const auto text = [&](const FieldOptions& options) {
    const Field field = Ok(Field::Build(index, sources, options));
    return Ok(Draw(index, {.width = 8, .overlays = {.field = field}})).ToText();
  };
  EXPECT_EQ(text({}), "024689#.\n#######.\n");
  EXPECT_EQ(text({.limit = 2}), "059...#.\n#######.\n");
}

TEST(Draw, MarksABreachAndCutsHoweverSmall) {
  Map map(Rect::OfSize(1'000'000'000, 1'000'000'000));
  map.Block(Rect{0, 500'500'000, 999'999'999, 500'500'000});
  const Rect cell = Rect::OfCell({300'500'000, 500'500'000});
  const Index index = Ok(Index::Build(map));
  const Picture breach = Ok(Draw(index, {.overlays = {.breach = {cell}}}));
  EXPECT_EQ(std::ranges::count(breach.symbols, 'B'), 25);
  EXPECT_EQ(ColourAt(breach, {300, 522}), ColourAt(breach, {300, 500})) << "the ring";
  EXPECT_EQ(std::ranges::count(Ok(Draw(index, {.overlays = {.cuts = {cell}}})).symbols, 'C'), 25);
}

TEST(Draw, ShowsABreachAndCutsInText) {
  const Index index = IndexOf(".....#./..#..#.");
  Overlays overlays = {.breach = Ok(FindBreach(index, {0, 0}, {6, 0})).value().rects};
  overlays.cuts = Ok(FindCuts(index));
  EXPECT_EQ(Ok(Draw(index, {.width = 7, .overlays = overlays})).ToText(), ".CCC.B.\n..#..#.\n");
}

TEST(Draw, RefusesBadViews) {
  EXPECT_THAT(ErrorOf(Draw(IndexOf("."), {.window = Rect{5, 5, 6, 6}})), HasSubstr("outside"));
  EXPECT_THAT(ErrorOf(Draw(IndexOf("././."), {.width = 4000})), HasSubstr("limit"));
}

using DrawnPng = FileTest;

TEST_F(DrawnPng, ReadsBackAsTheMap) {
  const std::string png = Ok(EncodePng(Ok(Draw(IndexOf(".#./.#./#.."), {.width = 3}))));
  EXPECT_EQ(Load("a.png", png), ".#./.#./#..");
}

}  // namespace
}  // namespace gridreach

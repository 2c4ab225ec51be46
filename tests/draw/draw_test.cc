#include "absl/strings/str_replace.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

int Brightness(const Picture& picture, Point pixel) {
  const Colour colour = picture.colours.at(pixel.y * picture.width + pixel.x);
  return (colour.red + colour.green + colour.blue) / 3;
}

TEST(Draw, ShowsEachCellAtOnePixelACell) {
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

// What a grid's numbers mean, and the forms that arrays come in: .npz, images and rasters of costs.

#include <random>

#include "absl/strings/str_cat.h"
#include "formats/numbers.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

using Values = FileTest;

TEST_F(Values, BlockedTakesComparisons) {
  const std::map<std::string, std::string> pictures = {
      {">0", "..##"},  {">=0", ".###"}, {"<0", "#..."},  {"<= 0.5", "###."},
      {"!=0", "#.##"}, {"==0", ".#.."}, {">1e3", "...."}};
  for (const auto& [test, picture] : pictures) {
    EXPECT_EQ(Load("a.csv", "-2,0,0.5,7\n", {.blocked = {test}}), picture) << test;
    EXPECT_EQ(Load("a.txt", "-2 0 0.5 7\n", {.blocked = {test}}), picture) << test;
  }
  EXPECT_EQ(Load("a.txt", "0159\n", {.blocked = {">1"}}), "..##");
  EXPECT_EQ(Load("a.txt", "<>.=\n", {.blocked = {">", "="}}), ".#.#");
  EXPECT_EQ(Load("a.json", "[[-2,0,3,7]]", {.blocked = {"<0", ">5"}}), "#..#");
  EXPECT_EQ(Load("a.json", "[[-2,0,3,7]]", {.invert = true, .blocked = {">0"}}), "##..");
  EXPECT_THAT(Load("a.json", "[[1,NaN]]", {.blocked = {">0"}}), HasSubstr("nan"));
  EXPECT_THAT(Load("a.json", "[[1,2,3]]", {.blocked = {"=>2"}}), HasSubstr("matches nothing"));
  EXPECT_THAT(Load("a.csv", "a,b,c\n", {.blocked = {">2"}}), HasSubstr("matches nothing"));
}

TEST_F(Values, AValueWinsOverAComparisonAndAWallOverACost) {
  const std::string path = Write("a.json", "[[0,3,6,9]]");
  const Map map = Ok(ReadMap(path, {.blocked = {">5"}, .costs = {{">2", 4}, {"9", 2}}})).map;
  EXPECT_EQ(PictureOf(map), "..#.");
  EXPECT_THAT(CostsIn(map.legend()), ElementsAre(1, 4, 1, 2));
  EXPECT_THAT(ErrorOf(ReadMap(path, {.blocked = {"0"}, .costs = {{">2", 4}, {">5", 2}}})),
              HasSubstr("two costs"));
}

template <typename T>
void ExpectRowsLikeSingleNumbers(std::mt19937& random) {
  const auto pick = [&](int count) { return static_cast<int>(random() % count); };
  const Scaling scaling = {std::array{1.0, 0.1, -2.0}[pick(3)], pick(2) * 5.0};
  ReadOptions options = {.invert = pick(2) == 0, .blocked = {"nan"}};
  for (int i = pick(4); i >= 0; --i) {
    options.blocked.push_back(
        absl::StrCat(std::array{">", "<", ">=", "!=", ""}[pick(5)], pick(60)));
  }
  const OwnValues own = {.no_data = pick(60)};
  Palette fast = Ok(Palette::Make(options, own));
  Palette slow = fast;
  GridBuilder grid(/*has_costs=*/false);
  NumberRows<T> rows(fast, grid, scaling);
  std::string expected;
  std::vector<T> row(300);
  const int spread = 1 + pick(40);
  for (int y = 0, height = 30; y < 20; ++y) {
    expected += y == 0 ? "" : "/";
    for (T& value : row) {
      height = std::clamp(height + pick(2 * spread + 1) - spread, 0, 120);
      value = static_cast<T>(height / 2.0);
      if (std::is_floating_point_v<T> && height == 0) value = std::numeric_limits<T>::quiet_NaN();
      expected += Ok(slow.OfNumber(scaling(value))) == kWall ? '#' : '.';
    }
    Ok(rows.Add(row));
    Ok(grid.EndRow());
  }
  ASSERT_EQ(PictureOf(Ok(grid.Finish())), expected);
  ASSERT_EQ(fast.Finish().ok(), slow.Finish().ok());
}

SOAK_TEST(NumberRows, MeanWhatEachNumberDoesAlone) {
  std::mt19937 random(Seed());
  for (int i = 0; i < 40; ++i) {
    ExpectRowsLikeSingleNumbers<int8_t>(random);
    ExpectRowsLikeSingleNumbers<uint16_t>(random);
    ExpectRowsLikeSingleNumbers<float>(random);
  }
}

std::string Corpus(const std::string& name) {
  return Contents(SourceFile("tests/fuzz/corpus/" + name));
}

TEST_F(Values, AGreyImageIsReadByItsOwnNumbers) {
  EXPECT_EQ(Load("a.pgm", "P2 4 1 255 0 1 2 200", {.blocked = {">1"}}), "..##");
  EXPECT_EQ(Load("a.pgm", "P2 4 1 9 0 1 2 9", {.blocked = {"2"}}), "..#.");
  EXPECT_EQ(Load("a.pgm", "P5 2 1 65535\n\3\1\3\2", {.blocked = {">769"}}), ".#");
  for (const char* name : {"image/heights.png", "image/heights-interlaced.png"}) {
    EXPECT_EQ(Load("a.png", Corpus(name), {.blocked = {">1000"}}), ".#./..#") << name;
  }
  const Map map =
      Ok(ReadMap(Write("a.pgm", "P2 3 1 255 0 3 7"), {.blocked = {"0"}, .costs_are_values = true}))
          .map;
  EXPECT_THAT(CostsIn(map.legend()), ElementsAre(1, 3, 7));
}

TEST_F(Values, AnImageKeepsItsOwnWallsIfBlockedSuitsAnotherFile) {
  const std::string image = "P2 3 1 255 0 255 255";
  const std::string array = Write("b.json", "[[0,0,1]]");
  EXPECT_EQ(Load("a.pgm", image, {.blocked = {">0"}, .add = {array}}), "#.#");
  EXPECT_EQ(Load("a.pgm", image, {.blocked = {"1"}, .add = {Write("b.csv", "0,0,1\n")}}), "#.#");
  EXPECT_EQ(Load("a.json", "[[0,0,1]]", {.blocked = {">0"}, .add = {PathOf("a.pgm")}}), "#.#");
  EXPECT_EQ(Load("a.txt", "size 3 1\n", {.blocked = {">0"}, .add = {PathOf("a.pgm")}}), ".##");
}

TEST_F(Values, AnNpzGivesItsOnlyArrayOrTheOneChosen) {
  EXPECT_EQ(Load("a.npz", Corpus("npz/one.npz")), ".#./..#");
  const std::string several = Corpus("npz/several.npz");
  EXPECT_THAT(Load("a.npz", several), HasSubstr("`layer` among 'first_axis', 'last_axis', 'cube'"));
  EXPECT_EQ(Load("a.npz", several, {.layer = "first_axis"}), ".#./..#");
  EXPECT_EQ(Load("a.npz", several, {.blocked = {">0.1"}, .layer = "last_axis"}), ".#./..#");
  EXPECT_THAT(Load("a.npz", several, {.layer = "cube"}), HasSubstr("two dimensions"));
  EXPECT_THAT(Load("a.npz", Corpus("npz/one.npz"), {.layer = "x"}), HasSubstr("'x'"));
}

TEST_F(Values, ADamagedNpzIsNeverMisread) {
  for (const auto& [name, layer] :
       {std::pair("npz/one.npz", ""), {"npz/several.npz", "first_axis"}}) {
    const std::string whole = Corpus(name);
    for (size_t i = 0; i < whole.size(); ++i) {
      std::string bytes = whole;
      bytes[i] ^= 1;
      const absl::StatusOr<MapFile> file =
          DecodeMap(bytes, {.format = Format::kNpy, .layer = layer});
      ASSERT_TRUE(!file.ok() || PictureOf(file->map) == ".#./..#") << name << " at " << i;
    }
  }
}

TEST_F(Values, JsonRowsMayBeStrings) {
  const Map map = Ok(ReadMap(Write("a.json", R"(["S# ", "# E"])"))).map;
  EXPECT_EQ(PictureOf(map), ".#./#..");
  EXPECT_EQ(map.legend().goal, (Point{2, 1}));
  EXPECT_EQ(Load("a.json", R"(["010","001"])", {.blocked = {"1"}}), ".#./..#");
  EXPECT_THAT(Load("a.json", R"(["..#",".."])"), HasSubstr("row 2"));
  EXPECT_THAT(Load("a.json", R"(["..#",[0]])"), HasSubstr("row 2"));
}

TEST_F(Values, AGeoJsonSequenceIsOneCollection) {
  const ReadOptions options = {.resolution = 1, .extent = {{{0, 0}, {3, 1}}}};
  const std::string first = R"({"type":"Point","coordinates":[0.5,0.5]})";
  const std::string second =
      R"({"type":"Feature","geometry":{"type":"Point","coordinates":[2.5,0.5]}})";
  EXPECT_EQ(Load("a.geojsonl", first + "\r\n\r\n" + second, options), "#.#");
  EXPECT_EQ(Load("a.geojsons", "\x1e" + first + "\n\x1e" + second + "\n", options), "#.#");
  EXPECT_EQ(Load("a.json", first + "\n" + second + "\n", options), "#.#");
  EXPECT_THAT(Load("a.geojsonl", first + "\n" + second.substr(0, 30), options),
              HasSubstr("a.geojsonl:2"));
  EXPECT_THAT(Load("a.json", "[[true]]\n[[false]]"), HasSubstr("a.json:2"));
}

TEST_F(Values, AFloorTakesTheOptionsThatSuitIt) {
  const auto upstairs = [&](const std::string& name, const std::string& ground,
                            const std::string& other, const std::string& upper,
                            ReadOptions options) {
    options.floors = {Write(other, upper)};
    const Map map = Ok(ReadMap(Write(name, ground), options)).map;
    const Rect floor = (*map.legend().floors)[1].on_grid();
    std::vector<uint8_t> mask(floor.area());
    Ok(map.ToMask(floor, mask));
    std::string picture;
    for (const uint8_t is_wall : mask) picture += is_wall != 0 ? '#' : '.';
    return picture + (map.legend().has_terrain() ? " with costs" : "");
  };
  const ReadOptions ones = {.blocked = {"1"}};
  EXPECT_EQ(upstairs("a.csv", "1,0,0\n", "b.csv", "0,0,0,0,1\n", ones), "....#");
  EXPECT_EQ(upstairs("a.csv", "1,0,0\n", "b.txt", ".#\n", ones), ".#");
  EXPECT_EQ(upstairs("a.csv", "1,0,0\n", "b.txt", "size 2 1\n1 0\n", ones), ".#");
  EXPECT_EQ(upstairs("a.txt", "#..\n", "b.txt", "2 0\n", {}), "..#");
  EXPECT_EQ(upstairs("a.txt", "size 3 1\n", "b.json", "[[0,1]]", ones), ".#");
  EXPECT_EQ(upstairs("a.txt", "#..\n", "b.txt", "..#\n", {.invert = true}), "##.");
  EXPECT_EQ(upstairs("a.txt", "#.~\n", "b.txt", "~.#\n", {.costs = {{"~", 2}}}), "..# with costs");
  EXPECT_EQ(upstairs("a.dat", "[[true]]", "b.dat", "[[false,true]]", {.format = Format::kJson}),
            ".#");
}

std::string EsriGrid(int width, double left, double cell, const std::string& values) {
  return absl::StrCat("ncols ", width, "\nnrows 1\nxllcorner ", left, "\nyllcorner 0\ncellsize ",
                      cell, "\n", values, "\n");
}

TEST_F(Values, TerrainMayBeARaster) {
  const auto costs = [&](const std::string& name, const std::string& first, ReadOptions options,
                         const std::string& other, const std::string& terrain) {
    options.terrain = Write(other, terrain);
    return CostsIn(Ok(ReadMap(Write(name, first), options)).map.legend());
  };
  EXPECT_THAT(costs("a.txt", "..#\n", {}, "t.json", "[[2,0.1,4]]"), ElementsAre(2, 0.1, 4));
  // A table is for the raster, unless the map takes it.
  EXPECT_THAT(costs("a.txt", "size 3 1\n", {.costs = {{"7", 3}}}, "t.json", "[[7,8,9]]"),
              ElementsAre(3, 1, 1));
  const std::string map = EsriGrid(5, 0, 1, "7 0 0 0 1");
  const ReadOptions table = {.blocked = {"1"}, .costs = {{"7", 3}}};
  const std::string coarse = EsriGrid(2, 1.2, 2, "7 -9999");
  EXPECT_THAT(costs("a.asc", map, table, "t.asc", coarse), ElementsAre(3, 7, 7, 1, 1));
  EXPECT_EQ(Load("a.asc", map, {.blocked = {"1"}, .terrain = PathOf("t.asc")}), "...##");
  EXPECT_EQ(
      Load("a.asc", map, {.blocked = {"1"}, .costs = {{"nodata", 1}}, .terrain = PathOf("t.asc")}),
      "....#");
  EXPECT_THAT(
      Load("a.asc", map, {.blocked = {"1"}, .terrain = Write("t.asc", EsriGrid(1, 50, 1, "2"))}),
      HasSubstr("wholly outside"));
  EXPECT_THAT(Load("a.txt", "..\n", {.terrain = Write("t.json", "[[2]]")}), HasSubstr("one size"));
}

TEST_F(Values, ACoarseRasterOfCostsKeepsAHugeMapSparse) {
  const ReadOptions options = {.resolution = 1,
                               .extent = {{{0, 0}, {2e6, 1e6}}},
                               .terrain = Write("t.asc", EsriGrid(2, 0, 1e6, "2 3"))};
  const Map map =
      Ok(ReadMap(Write("a.geojson", R"({"type":"Point","coordinates":[500,500]})"), options)).map;
  EXPECT_THAT(*map.legend().zones, ElementsAre(Zone{{0, 0, 999'999, 999'999}, 2},
                                               Zone{{1'000'000, 0, 1'999'999, 999'999}, 3}));
}

}  // namespace
}  // namespace gridreach

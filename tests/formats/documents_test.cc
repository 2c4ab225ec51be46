// GeoJSON, JSON arrays, ESRI grids and .npy; and laying one map over another.

#include <numbers>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

using Files = FileTest;

std::string Sample(const std::string& name) {
  return Contents(SourceFile("tests/fuzz/corpus/" + name));
}

TEST_F(Files, ArraysAndImagesOfEachKindGiveOneMap) {
  EXPECT_EQ(Load("a.npy", Sample("npy/bool.npy")), ".#./..#");
  EXPECT_EQ(Load("a.npy", Sample("npy/columns.npy"), {.blocked = {"1"}}), ".#./..#");
  EXPECT_EQ(Load("a.json", "\xEF\xBB\xBF[[false,true,false],[false,false,true]]"), ".#./..#");
  EXPECT_EQ(Load("a.json", "[[0,null,0],[0,0,NaN]]", {.blocked = {"null", "nan"}}), ".#./..#");
  for (const std::string name : {"grey.bmp", "grey.jpg", "bits.pbm", "colour.ppm"}) {
    EXPECT_EQ(Load(name, Sample("image/" + name)), ".#./..#") << name;
  }
  EXPECT_THAT(Load("a.npy", Sample("npy/columns.npy")), HasSubstr("`blocked`"));
  EXPECT_THAT(Load("a.json", "[[0,1],[0]]", {.blocked = {"1"}}), HasSubstr("row 2"));
  EXPECT_THAT(Load("a.json", "[[0,1],\n[0 0]]"), HasSubstr("a.json:2"));
  EXPECT_THAT(Load("a.txt", Sample("npy/bool.npy")), HasSubstr(".npy"));
}

TEST_F(Files, AMapComesBackFromEachFormatThatIsWritten) {
  const Map map = Ok(Generate("caves", {.width = 70, .height = 33}));
  for (const char* name : {"a.map", "a.png", "a.npy", "a.txt.gz"}) {
    Ok(SaveMap(map, PathOf(name)));
    EXPECT_EQ(PictureOf(Ok(ReadMap(PathOf(name))).map), PictureOf(map)) << name;
  }
}

TEST_F(Files, AnEsriGridRunsUpAndItsNoDataIsBlocked) {
  const Map map = Ok(ReadMap(Write("a.asc", Sample("asc/plain")), {.costs_are_values = true})).map;
  EXPECT_EQ(PictureOf(map), ".../.#.");
  EXPECT_THAT(CostsIn(map.legend()), ElementsAre(1, 1, 3.5, 1, 1, 2));
  EXPECT_EQ(map.legend().frame, (Frame{0.5, {1, 2}}));
  EXPECT_THAT(Load("a.asc", Sample("asc/plain")), HasSubstr("`blocked`"));
}

std::string GeoJson(const std::string& type, const std::string& coordinates) {
  return absl::StrCat(R"({"bbox":[10,20,12,21.5],"type":")", type, R"(","coordinates":)",
                      coordinates, "}");
}

TEST_F(Files, GeoJsonHasAFrameAndSaysWhatItLacks) {
  const ReadOptions half = {.resolution = 0.5};
  const std::string box =
      GeoJson("Polygon", "[[[10.5,20],[11.6,20],[11.6,21],[10.5,21],[10.5,20]]]");
  EXPECT_EQ(Load("a.geojson", box, half), ".###/.###/....");
  EXPECT_EQ(Load("a.json", box, {.resolution = 0.5, .cover = Cover::kCentre}), ".##./.##./....");
  EXPECT_EQ(Load("a.geojson", GeoJson("MultiPoint", "[[10.1,21.2,99]]"), half), "..../..../#...");
  EXPECT_THAT(Load("a.geojson", box), HasSubstr("`resolution`"));
  EXPECT_THAT(Load("a.geojson", R"({"type":"Point","coordinates":[1000,2]})", half),
              HasSubstr("`extent"));
  EXPECT_THAT(Load("a.geojson", GeoJson("Polygon", "[[[10,20],[11,20],[11,21],[10,21]]]"), half),
              HasSubstr("not closed"));
  EXPECT_THAT(Load("a.geojson", GeoJson("Point", "[20,10]"), half), HasSubstr("swapped"));
  EXPECT_THAT(Load("a.geojson", GeoJson("Circle", "[10,20]"), half), HasSubstr("'Circle'"));
}

TEST_F(Files, NoShapeIsLostAtTheEdgeOfTheBboxOrBeyond) {
  EXPECT_EQ(Load("a.geojson", GeoJson("MultiPoint", "[[10,20],[12,21.5]]"), {.resolution = 0.5}),
            "#.../..../...#");
  const std::string stray = GeoJson("MultiPoint", "[[10,20],[50,20]]");
  EXPECT_THAT(Load("a.geojson", stray, {.resolution = 0.5}), HasSubstr("50,20 is outside"));
  EXPECT_EQ(Load("a.geojson", stray, {.clip = true, .resolution = 0.5}), "#.../..../....");
}

TEST_F(Files, AnEsriGridsNumbersAreNotMisread) {
  const std::string header = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0.1\n";
  const ReadOptions five = {.blocked = {"5"}};
  EXPECT_EQ(Load("a.asc", header + "NODATA_value -3.4028234663853e+38\n1 -3.40282e+38 5\n", five),
            ".##");
  EXPECT_THAT(Load("a.asc", header + "1,200 1.5 5\n", five), HasSubstr("decimal mark"));
}

TEST_F(Files, AGrassGridIsReadWithItsNullsAndAngles) {
  const ReadOptions land = {.blocked = {">0"}};
  const std::string head = "north: 20\nsouth: 0\neast: 30\nwest: 0\nrows: 2\ncols: 3\n";
  EXPECT_EQ(Load("a.asc", head + "0 5 *\n-3 0 2\n", land), "..#/.##");
  EXPECT_EQ(Load("a.asc", head + "null: -99\nmultiplier: -1\n0 5 -99\n-3 0 2\n", land), "#../..#");
  EXPECT_EQ(Load("a.txt", head + "0 5 *\n-3 0 2\n", {.format = Format::kGdal, .blocked = {">0"}}),
            "..#/.##");
  EXPECT_THAT(Load("a.txt", head, land), HasSubstr("`format=asc`"));
  EXPECT_THAT(Load("a.asc", "north: 1\n0\n", land), HasSubstr("needs south"));
  EXPECT_EQ(
      Ok(ReadMap(Write("a.asc", Sample("asc/grass")), {.blocked = {">2"}})).map.legend().frame,
      (Frame{0.5, {179.5, -0.5}, 0, Surface::kGlobe}));
}

std::string Box(double x1, double y1, double x2, double y2) {
  return absl::Substitute("[[[$0,$1],[$2,$1],[$2,$3],[$0,$3],[$0,$1]]]", x1, y1, x2, y2);
}

// `members` go before the type.
std::string Polygons(const std::vector<std::string>& each, const std::string& members) {
  return absl::StrCat("{", members, R"(,"type":"MultiPolygon","coordinates":[)",
                      absl::StrJoin(each, ","), "]}");
}

TEST_F(Files, InvertedGeoJsonLeaksNoWallAndMakesNoneOfASeam) {
  const ReadOptions water = {.invert = true, .resolution = 1};
  const std::string bbox = R"("bbox":[0,0,6,1])";
  const auto two = [&](double end, double start) {
    return Load("a.geojson", Polygons({Box(0, 0, end, 1), Box(start, 0, 6, 1)}, bbox), water);
  };
  EXPECT_EQ(two(2.1, 3.9), "..##..");
  EXPECT_EQ(two(2.4, 2.45), "..#...");
  EXPECT_EQ(two(2.4, 2.4), "......");
  EXPECT_EQ(two(2.45, 2.4), "......");
  EXPECT_EQ(Load("a.geojson", GeoJson("LineString", "[[10,20.1],[10.9,20.1]]"), water), ".#/##");
}

TEST_F(Files, ACellThatSticksOutOfTheBoxCountsOnlyItsPartInside) {
  const std::string bbox = R"("bbox":[0,0,10,10])";
  ReadOptions centres = {.resolution = 3, .cover = Cover::kCentre};
  const std::string across = Polygons({Box(0, 3, 10, 6)}, bbox);
  EXPECT_EQ(Load("a.geojson", across, centres), "..../####/..../....");
  EXPECT_EQ(Load("a.geojson", Polygons({Box(3, 0, 6, 10)}, bbox), centres), ".#../.#../.#../.#..");
  EXPECT_EQ(
      Load("a.geojson", Polygons({Box(3, 3, 10, 10)}, bbox), {.invert = true, .resolution = 3}),
      "####/#.../#.../#...");
  centres.add = {Write("b.geojson", across)};
  EXPECT_EQ(Load("a.geojson", Polygons({}, bbox), centres), "..../####/..../....");
}

TEST_F(Files, MapsInDifferentSystemsAreNotLaidOnEachOther) {
  const auto file = [](const std::string& crs) {
    const std::string named = R"(,"crs":{"type":"name","properties":{"name":")" + crs + R"("}})";
    return Polygons({Box(0, 0, 1, 1)}, R"("bbox":[0,0,2,1])" + (crs.empty() ? "" : named));
  };
  const auto lay = [&](const std::string& first, const std::string& added) {
    return Load("a.geojson", file(first), {.resolution = 1, .add = {Write("b.json", file(added))}});
  };
  const std::string metres = "urn:ogc:def:crs:EPSG::3857";
  const std::string degrees = "urn:ogc:def:crs:OGC:1.3:CRS84";
  EXPECT_THAT(lay(metres, ""), HasSubstr("in degrees"));
  EXPECT_THAT(lay("", metres), HasSubstr("in degrees"));
  EXPECT_THAT(lay(metres, degrees), HasSubstr("in degrees"));
  EXPECT_THAT(lay(metres, "EPSG:27700"), HasSubstr("'EPSG:27700'"));
  EXPECT_EQ(lay(metres, "EPSG:3857"), "#.");
  EXPECT_EQ(lay(degrees, "EPSG:4326"), "#.");
  EXPECT_EQ(lay(degrees, ""), "#.");
  const std::string office = SourceFile("data/office/office.yaml");
  EXPECT_THAT(ErrorOf(ReadMap(office, {.add = {Write("b.json", file(degrees))}})),
              HasSubstr("in metres"));
  Ok(ReadMap(office, {.add = {Write("b.json", file(""))}}));
}

std::string EsriRow(const std::string& rest) {
  return "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n" + rest + "\n";
}

TEST_F(Files, AMaskWhoseFreeCellsAreNoDataIsRefused) {
  const std::string grid = EsriRow("nodata_value 0\n0 1 0");
  EXPECT_THAT(Load("a.asc", grid, {.blocked = {"1"}}), HasSubstr("`costs=0=1`"));
  EXPECT_EQ(Load("a.asc", grid, {.blocked = {"1"}, .costs = {{"0", 1}}}), ".#.");
  EXPECT_EQ(Load("a.asc", grid, {.blocked = {"0", "1"}}), "###");
  EXPECT_EQ(Load("a.asc", grid, {.invert = true, .blocked = {"1"}}), "#.#");
}

TEST_F(Files, NumbersMatchAtTheArraysPrecision) {
  const auto npy = [](const std::string& dtype, const auto& values) {
    const std::string dict = "{'descr': '" + dtype + "', 'fortran_order': False, 'shape': (1, 3)}";
    return absl::StrCat("\x93NUMPY\1", std::string{0, static_cast<char>(dict.size()), 0}, dict,
                        std::string(reinterpret_cast<const char*>(&values), sizeof values));
  };
  // What NumPy stores for -9999, 1 and 0.1.
  const std::string halves = npy("<f2", std::array<uint16_t, 3>{0xf0e2, 0x3c00, 0x2e66});
  EXPECT_EQ(Load("a.npy", halves, {.blocked = {"-9999", "0.1"}}), "#.#");
  const std::string floats = npy("<f4", std::array<float, 3>{999'999'999.0F, 1, 2});
  EXPECT_EQ(Load("a.npy", floats, {.blocked = {"999999999", "2"}}), "#.#");
}

TEST_F(Files, AnAddedMapTakesTheOptionsThatSuitIt) {
  const auto lay = [&](const std::string& name, const std::string& first, const std::string& other,
                       const std::string& added, ReadOptions options) {
    options.add = {Write(other, added)};
    return Load(name, first, options);
  };
  const ReadOptions ones = {.blocked = {"1"}};
  const ReadOptions zeros_are_free = {.invert = true, .blocked = {"0"}};
  for (const ReadOptions& options : {ones, zeros_are_free}) {
    EXPECT_EQ(lay("a.asc", EsriRow("1 0 0"), "b.asc", EsriRow("0 0 1"), options), "#.#");
    EXPECT_EQ(lay("a.csv", "1,0,0\n", "b.csv", "0,0,1\n,,\n# End\n", options), "#.#");
    EXPECT_EQ(lay("a.csv", "1,0,0\n", "b.json", "[[0,0,1]]", options), "#.#");
    EXPECT_EQ(lay("a.txt", "100\n", "b.txt", "001\n", options), "#.#");
    // These have walls of their own.
    EXPECT_EQ(lay("a.csv", "1,0,0\n", "b.csv", "2,0\n", options), "#.#");
    EXPECT_EQ(lay("a.csv", "1,0,0\n", "b.txt", "..#\n", options), "#.#");
    EXPECT_EQ(lay("a.csv", "1,0,0\n", "b.json", "[[false,false,true]]", options), "#.#");
  }
  EXPECT_EQ(lay("a.txt", "size 3 1\n0 0\n", "b.json", "[[0,0,1]]", ones), "#.#");
  EXPECT_EQ(lay("a.txt", "T..\n", "b.txt", "..T\n", {.blocked = {"#", "T"}}), "#.#");
  const ReadOptions columns = {.bounds = Rect::OfSize(3, 1), .columns = {"i", "j"}};
  for (const char* added : {"i,j,k\n2,0,7\n", "2,0\n", "y,x\n0,2\n"}) {
    EXPECT_EQ(lay("a.csv", "i,j\n0,0\n", "b.csv", added, columns), "#.#") << added;
  }
  EXPECT_THAT(lay("a.txt", "#..\n", "b.txt", "2 0\n", {.layer = "a"}), HasSubstr("does not apply"));
}

TEST(Frame, ABoxTakesNoCellBeyondItsFarBorder) {
  const Frame plain;
  EXPECT_EQ(Ok(plain.RectAt({0, 0}, {1, 1})), (Rect{0, 0, 0, 0}));
  EXPECT_EQ(Ok(plain.RectAt({2.01, 3}, {-1, 3})), (Rect{-1, 3, 2, 3}));
  EXPECT_EQ(Ok(plain.CoverOf({2, 2}, {0.5, 0})), (Rect{0, 0, 1, 1}));
  const Frame turned = {.yaw = std::numbers::pi};
  EXPECT_EQ(Ok(turned.RectAt({0, 0}, {-2, -1})), (Rect{0, 0, 1, 0}));
  const Frame utm = {.resolution = 0.05, .origin = {500'000, 5'400'000}};
  for (int32_t i = 1; i <= 100; ++i) {
    EXPECT_EQ(Ok(utm.RectAt(utm.origin, {500'000 + i / 20.0, 5'400'000 + i / 20.0})),
              Rect::OfSize(i, i));
  }
}

TEST(Frame, APointOnABorderIsInTheCellThatStartsThere) {
  for (int32_t i = -50; i <= 50; ++i) {
    EXPECT_EQ(Ok(Frame{.resolution = 0.1}.CellAt({i / 10.0, 0})), (Point{i, 0}));
  }
}

TEST_F(Files, AnAddedMapIsMatchedByPositionOrByCell) {
  const std::string point = GeoJson("Point", "[10.1,20.1]");
  const std::string coarse = Write(
      "b.asc", "ncols 1\nnrows 1\nxllcorner 11\nyllcorner 20.5\ncellsize 1\nnodata_value 9\n9\n");
  EXPECT_EQ(Load("a.geojson", point, {.resolution = 0.5, .add = {coarse}}), "#.../..##/..##");
  EXPECT_EQ(Load("a.txt", "#..\n...\n", {.add = {Write("b.txt", "2 1\n")}}), "#../..#");
  EXPECT_THAT(Load("a.txt", "#..\n...\n", {.add = {Write("b.txt", "#.\n..\n")}}),
              HasSubstr("one size"));
}

TEST_F(Files, ZonesAreReadInOrderAndABadCostNamesItsLine) {
  const Rect bounds = Rect::OfSize(9, 9);
  EXPECT_THAT(Ok(ReadZones(Write("z.csv", "Forests\n\nCost;X;Y\n2,5;1;2\n"), bounds)),
              ElementsAre(Zone{{1, 2, 1, 2}, 2.5}));
  for (const char* cost : {"0", "-1", "nan", "many"}) {
    EXPECT_THAT(
        ErrorOf(ReadZones(Write("z.csv", absl::StrCat("0,0,1,1,2\n0,0,1,1,", cost)), bounds)),
        HasSubstr("z.csv:2"));
  }
}

}  // namespace
}  // namespace gridreach

// GeoJSON, Tiled, JSON arrays, ESRI grids and .npy; and laying one map over another.

#include "absl/strings/str_cat.h"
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
  EXPECT_THAT(*map.legend().costs, ElementsAre(1, 1, 3.5, 1, 1, 2));
  EXPECT_EQ(map.legend().frame, (Frame{0.5, {1, 2}}));
  EXPECT_THAT(Load("a.asc", Sample("asc/plain")), HasSubstr("`blocked`"));
}

std::string Tmx(const std::string& layers, const std::string& orientation = "orthogonal") {
  return absl::StrCat("<?xml version='1.0'?>\n<map orientation='", orientation, "'>", layers,
                      "</map>");
}

std::string Layer(const std::string& name, const std::string& data) {
  return absl::StrCat("<layer name='", name, "' width='3' height='2'><data ", data,
                      "</data></layer>");
}

TEST_F(Files, TiledLayersReadInEveryEncoding) {
  const std::string csv = Layer("walls", "encoding='csv'>\n0,2147483653,0,\n0,0,7\n");
  for (const std::string& layer :
       {csv, Layer("a", "><tile/><tile gid='1'/><tile/><tile/><tile/><tile gid='2'/>"),
        Layer("a", "encoding='base64'>\n  AAAAAAEAAAAAAAAAAAAAAAAAAAABAAAA\n"),
        Layer("a",
              "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NgYGBgZEAFID4AA5YafhgAAAA=")}) {
    EXPECT_EQ(Load("a.tmx", Tmx(layer)), ".#./..#") << layer;
  }
  EXPECT_EQ(Load("a.tmx", Sample("tiled/zlib")), ".#./..#");
  EXPECT_EQ(Load("a.tmx", Tmx(csv), {.blocked = {"5"}}), ".#./...");
  const std::string two = Tmx(Layer("floor", "encoding='csv'>1,1,1,1,1,1") + csv);
  EXPECT_THAT(Load("a.tmx", two), HasSubstr("`layer` among 'floor', 'walls'"));
  EXPECT_EQ(Load("a.tmx", two, {.layer = "walls"}), ".#./..#");
  EXPECT_THAT(Load("a.tmx", Tmx(csv, "hexagonal")), HasSubstr("hexagonal"));
  EXPECT_THAT(Load("a.tmx", Tmx(Layer("a", "encoding='csv'>1,1"))), HasSubstr("2 tiles"));
  EXPECT_THAT(Load("a.tmx", Tmx(Layer("a", "encoding='base64' compression='zstd'>AAAA"))),
              HasSubstr("zstd"));
}

TEST_F(Files, AnInfiniteTiledMapStaysSparse) {
  const std::string path =
      Write("a.json", R"({"type":"map","orientation":"orthogonal","infinite":true,
      "layers":[{"type":"tilelayer","chunks":[{"x":-2,"y":0,"width":2,"height":1,"data":[3,7]},
      {"x":1000000000,"y":1000000000,"width":1,"height":1,"data":[7]}]}]})");
  const Map map = Ok(ReadMap(path, {.blocked = {"7"}, .costs = {{"3", 2}}})).map;
  EXPECT_EQ(map.bounds(), (Rect{-2, 0, 1'000'000'000, 1'000'000'000}));
  EXPECT_THAT(map.ToRects(), ElementsAre(Rect::OfCell({-1, 0}), Rect::OfCell(map.bounds().high())));
  EXPECT_THAT(*map.legend().zones, ElementsAre(Zone{Rect::OfCell({-2, 0}), 2}));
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
  EXPECT_THAT(Load("a.geojson", R"({"type":"Point","coordinates":[1,2]})", half),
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

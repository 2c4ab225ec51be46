// Terrain in files: rasters as floats or doubles, and zones from GeoJSON.

#include "support/files.h"

#include "absl/strings/str_cat.h"
#include "support/testing.h"

namespace gridreach {
namespace {

using TerrainFiles = FileTest;

size_t BytesPerCost(const Legend& legend) {
  return legend.costs->Visit([](auto costs) { return sizeof costs[0]; });
}

TEST_F(TerrainFiles, ARasterIsOfFloatsOnlyIfThatLosesNothing) {
  for (const double last : {0.25, 0.1, 1e60}) {
    const std::string path = Write("a.csv", absl::StrCat("1,2,3\n4,5,", last, "\n"));
    const Index read = Ok(OpenIndex(path, {.costs_are_values = true}));
    for (const Index& index : {read, Ok(DecodeIndex(EncodeIndex(read)))}) {
      EXPECT_THAT(CostsIn(index.legend()), ElementsAre(1, 2, 3, 4, 5, last));
      EXPECT_EQ(BytesPerCost(index.legend()), last == 0.25 ? sizeof(float) : sizeof(double));
    }
  }
}

TEST(Raster, MayHaveMoreCellsThanOtherDenseMaps) {
  constexpr int32_t kSide = 8200;
  static_assert(int64_t{kSide} * kSide > kMaxDenseCells);
  Map map(Rect::OfSize(kSide, kSide));
  Ok(map.SetCosts(CostRaster(std::vector<float>(map.bounds().area(), 2))));
  const Index index = Ok(Index::Build(map));
  for (const Method method : {Method::kAuto, Method::kDijkstra}) {
    EXPECT_EQ(Ok(PathFinder(index, {method}).Find({8190, 8195}, {8199, 8199})).length(), 26);
  }
}

std::string Square(int32_t low, int32_t high, const std::string& properties) {
  const auto corner = [](int32_t x, int32_t y) { return absl::StrCat("[", x, ",", y, "]"); };
  return absl::StrCat(R"({"type":"Feature","properties":)", properties,
                      R"(,"geometry":{"type":"Polygon","coordinates":[[)", corner(low, low), ",",
                      corner(high, low), ",", corner(high, high), ",", corner(low, high), ",",
                      corner(low, low), "]]}}");
}

TEST_F(TerrainFiles, ZonesMayBeGeoJsonFeatures) {
  const std::string map = Write(
      "a.asc", "ncols 3\nnrows 3\nxllcorner 100\nyllcorner 100\ncellsize 2\n0 0 0\n0 0 0\n0 0 0\n");
  const auto read = [&](const std::string& features) {
    const std::string zones =
        absl::StrCat(R"({"type":"FeatureCollection","features":[)", features, "]}");
    return OpenIndex(map, {.blocked = {"none"}, .terrain = Write("z.geojson", zones)});
  };
  const std::string first = Square(100, 104, R"({"cost":3})") + ",";
  const Index index = Ok(read(first + Square(102, 104, R"({"name":"road","COST":"0.5"})")));
  EXPECT_THAT(*index.legend().zones, ElementsAre(Zone{{0, 0, 1, 1}, 3}, Zone{{1, 1, 1, 1}, 0.5}));
  for (const char* bad :
       {"null", "{}", R"({"cost":null})", R"({"cost":0})", R"({"cost":"high"})"}) {
    EXPECT_THAT(
        ErrorOf(read(first + Square(102, 104, bad))),
        testing::AllOf(HasSubstr("z.geojson"), HasSubstr("features[1]"), HasSubstr("cost")));
  }
  EXPECT_THAT(ErrorOf(read(Square(0, 4, R"({"cost":3})"))), HasSubstr("no shape covers"));
}

}  // namespace
}  // namespace gridreach

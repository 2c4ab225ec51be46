// Longitudes and latitudes, from files to lengths.

#include "absl/strings/str_cat.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

constexpr double kKmPerDegree = 111.19508;

std::string BoxOfLand(double x1, double y1, double x2, double y2, const std::string& more = "") {
  return absl::StrCat(R"({"type":"Polygon",)", more, R"("coordinates":[[[)", x1, ",", y1, "],[", x2,
                      ",", y1, "],[", x2, ",", y2, "],[", x1, ",", y2, "],[", x1, ",", y1, "]]]}");
}

class GlobeFiles : public FileTest {
 protected:
  Index Open(const std::string& json, ReadOptions options = {}) const {
    options.resolution = options.resolution.value_or(1);
    return Ok(OpenIndex(Write("land.geojson", json), options));
  }
  static Point CellOn(const Index& index, Position at) {
    return Ok(index.legend().frame->CellAt(at));
  }
  static double KmBetween(const Index& index, Position from, Position to) {
    const Path path = Ok(PathFinder(index).Find(CellOn(index, from), CellOn(index, to)));
    return path.length() * index.legend().cell_size();
  }
  static bool IsLand(const Index& index, Position at) {
    return index.Reach(CellOn(index, at), CellOn(index, at)) == Outcome::kStartBlocked;
  }
};

TEST_F(GlobeFiles, DegreesWithNoBoxAreTheWholeWorld) {
  const Index world = Open(BoxOfLand(20, 20, 30, 30));
  EXPECT_EQ(world.bounds(), Rect::OfSize(360, 180));
  EXPECT_EQ(world.model().diagonal, Diagonal::kAny);
  EXPECT_NEAR(KmBetween(world, {179.5, 0.5}, {-179.5, 0.5}), 111.19, 0.01);
  EXPECT_NEAR(KmBetween(world, {0.5, 60.5}, {-179.5, 70.5}), 49 * kKmPerDegree, 0.01);
  EXPECT_EQ(CellOn(world, {540.5, 90}), (Point{0, 179}));
  EXPECT_THAT(ErrorOf(world.legend().frame->CellAt({31, 121})), HasSubstr("longitude, latitude"));
}

TEST_F(GlobeFiles, TheClosestGoalIsByTrueDistance) {
  const Index world = Open(BoxOfLand(20, 20, 30, 30));
  const std::vector<Point> goals = {CellOn(world, {0, 64}), CellOn(world, {6, 60})};
  EXPECT_EQ(Ok(PathFinder(world).FindClosest(CellOn(world, {0, 60}), goals)).choice(), 1);
}

TEST_F(GlobeFiles, AnExtentRunsEastFromAnyLongitude) {
  const Index pacific =
      Open(BoxOfLand(-110, 30, -100, 45), {.extent = Extent{{0, -90}, {360, 90}}});
  EXPECT_TRUE(IsLand(pacific, {-105, 40}));
  EXPECT_TRUE(IsLand(pacific, {255, 40}));
  const std::string island = BoxOfLand(-179, 0, -178, 1, R"("bbox":[170,-9,-170,9],)");
  for (const Index& fiji : {Open(island), Open(island, {.extent = Extent{{170, -9}, {-170, 9}}})}) {
    EXPECT_EQ(fiji.bounds(), Rect::OfSize(20, 18));
    EXPECT_TRUE(IsLand(fiji, {-178.5, 0.5}));
    EXPECT_EQ(fiji.legend().frame->CentreOf({11, 9}), (Position{-178.5, 0.5}));
    EXPECT_EQ(Ok(fiji.legend().frame->RectAt({179, 0}, {-179, 1})), (Rect{9, 9, 10, 9}));
  }
}

TEST_F(GlobeFiles, WholeCellsGoRound) {
  const Index world = Open(BoxOfLand(20, 20, 30, 30), {.resolution = 7});
  EXPECT_EQ(world.bounds(), Rect::OfSize(52, 26));
  const Index odd = Open(BoxOfLand(20, 20, 30, 30), {.resolution = 8});
  EXPECT_EQ(odd.bounds(), Rect::OfSize(45, 22));
  EXPECT_EQ(CellOn(odd, {0, 89}).y, 21);
}

TEST_F(GlobeFiles, OtherNumbersAndSystemsAreAPlane) {
  const std::string box = R"("bbox":[0,0,50,50],)";
  const std::string crs = R"("crs":{"properties":{"name":"EPSG:3857"}},)";
  EXPECT_TRUE(Open(BoxOfLand(2, 2, 3, 3, box)).legend().is_globe());
  EXPECT_FALSE(Open(BoxOfLand(2, 2, 3, 3, box + crs)).legend().is_globe());
  EXPECT_FALSE(Open(BoxOfLand(2, 2, 3, 3, R"("bbox":[0,0,500,500],)")).legend().is_globe());
  EXPECT_FALSE(Open(BoxOfLand(2, 2, 3, 3, box), {.surface = Surface::kPlane}).legend().is_globe());
  EXPECT_THAT(Load("a.geojson", BoxOfLand(2, 2, 3, 3, box + crs),
                   {.resolution = 1, .surface = Surface::kGlobe}),
              HasSubstr("not in degrees"));
  EXPECT_THAT(Load("a.txt", "size 3x3\n", {.surface = Surface::kGlobe}), HasSubstr("frame"));
}

TEST_F(GlobeFiles, AnAddedGridMayCountLongitudesFromZero) {
  const std::string grid =
      Write("a.asc", "ncols 2\nnrows 1\nxllcorner 250\nyllcorner 0\ncellsize 10\n1 0\n");
  const Index world = Open(BoxOfLand(20, 20, 30, 30), {.blocked = {"1"}, .add = {grid}});
  EXPECT_TRUE(IsLand(world, {-105, 5}));
  EXPECT_FALSE(IsLand(world, {-95, 5}));
}

TEST_F(GlobeFiles, AClearedLineIsACanal) {
  const std::string canal =
      Write("canal.geojson", R"({"type":"LineString","coordinates":[[5,-12],[31,12]]})");
  const std::string belt = BoxOfLand(-180, -10, 180, 10);
  EXPECT_EQ(KmBetween(Open(belt), {0, -20}, {40, 20}), INFINITY);
  EXPECT_LT(KmBetween(Open(belt, {.clear = {canal}}), {0, -20}, {40, 20}), 70 * kKmPerDegree);
  EXPECT_EQ(Load("a.txt", "size 4x1\n0 0 3 0\n", {.clear = {Write("b.txt", "1 0 2 0\n")}}), "#..#");
}

TEST_F(GlobeFiles, WhatKnowsOnlyThePlaneIsRefusedByName) {
  const Index world = Open(BoxOfLand(-180, -10, 180, 10));
  EXPECT_THAT(ErrorOf(world.FindWall({0, 0}, {0, 179})), HasSubstr("a wall cannot"));
  EXPECT_THAT(ErrorOf(FindBreach(world, {0, 0}, {0, 179})), HasSubstr("a breach cannot"));
  EXPECT_THAT(ErrorOf(FindCuts(world)), HasSubstr("cuts cannot"));
  EXPECT_THAT(ErrorOf(Index::Build(world.ToMap(), {.agent = 2})), HasSubstr("`agent`"));
  EXPECT_THAT(ErrorOf(LiveIndex(world).BlockPath({{{0, 0}}})), HasSubstr("a wire"));
  EXPECT_THAT(ErrorOf(world.legend().frame->RectAt({170, 0}, {-170, 5})), HasSubstr("each side"));
  EXPECT_THAT(Ok(OverlaysOf(world, {{0, 0}, {0, 179}})).wall, IsEmpty());
}

TEST_F(GlobeFiles, ABlockAcrossTheSeamCuts) {
  LiveIndex band(Open(BoxOfLand(0, -5, 1, 5, R"("bbox":[-180,-5,180,5],)")));
  EXPECT_EQ(band.Reach({170, 3}, {190, 3}), Outcome::kReachable);
  EXPECT_TRUE(Ok(band.WouldCut({0, 0, 0, 9}, {170, 3}, {190, 3})));
  EXPECT_FALSE(Ok(band.WouldCut({0, 0, 0, 8}, {170, 3}, {190, 3})));
}

// These worlds are too big for brute force.
SOAK_TEST(Globe, TurningAWorldChangesNoLength) {
  constexpr int32_t kTurn = 720;
  Dice dice(Seed());
  const int32_t shift = dice.Between(1, kTurn - 1);
  const auto turned = [&](Point p) { return Point{(p.x + shift) % kTurn, p.y}; };
  Map one(Rect::OfSize(kTurn, kTurn / 2));
  one.legend().frame = Frame{0.5, {-180, -90}, 0, Surface::kGlobe};
  Map other = one;
  for (int i = 0; i < 300; ++i) {
    const Point corner = dice.In({0, 0, kTurn - 30, kTurn / 2 - 30});
    const int32_t last = corner.y + dice.Between(0, 29);
    for (int32_t x = corner.x + dice.Between(0, 29); x >= corner.x; --x) {
      one.BlockAll({{{x, corner.y, x, last}}});
      other.BlockAll({{Rect::OfCorners(turned({x, corner.y}), turned({x, last}))}});
    }
  }
  PathFinder before(Ok(Index::Build(one, {Diagonal::kAny})));
  PathFinder after(Ok(Index::Build(other, {Diagonal::kAny})));
  for (const auto [from, to] : Ok(RandomPairs(Ok(Index::Build(one)), 40, Seed()))) {
    EXPECT_NEAR(Ok(before.Find(from, to)).length(),
                Ok(after.Find(turned(from), turned(to))).length(), 1e-9);
  }
}

}  // namespace
}  // namespace gridreach

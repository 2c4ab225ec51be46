// Pictures, matrices and MovingAI files.

#include "support/files.h"

namespace gridreach {
namespace {

using Tiles = FileTest;

TEST_F(Tiles, PicturesReadInEveryStyle) {
  for (const char* text : {"S#.\n..E\n", "s#.\r\n..e", "S # .\n. . E\n", "S# \n  E\n", "S#\n  E\n",
                           "2 3\nS#.\n..E\n", "\n3 2\nS#.\n..E\n\n"}) {
    EXPECT_EQ(Load("maze.txt", text), ".#./...") << text;
    const Legend legend = Ok(ReadMap(PathOf("maze.txt"))).map.legend();
    EXPECT_EQ(legend.start, (Point{0, 0})) << text;
    EXPECT_EQ(legend.goal, (Point{2, 1})) << text;
  }
}

TEST_F(Tiles, PicturesSayWhatIsWrong) {
  EXPECT_THAT(Load("a.txt", "..#.\n.~..\n"), HasSubstr("a.txt:2: column 2: the tile '~'"));
  EXPECT_THAT(Load("a.txt", "..#.\n...\n"), HasSubstr("a.txt:2: the row has 3 tiles"));
  EXPECT_THAT(Load("a.txt", "5 5\n..#.\n....\n"), HasSubstr("first line"));
}

TEST_F(Tiles, OptionsGiveOtherTilesAMeaning) {
  EXPECT_EQ(Load("a.txt", "ab█\n█cd\n", {.blocked = {"█"}}), "..#/#..");
  EXPECT_EQ(Load("a.txt", "010\n001\n", {.blocked = {"1"}}), ".#./..#");
  const Map map = Ok(ReadMap(Write("a.txt", ".~#\n"), {.costs = {{"~", 5}}})).map;
  EXPECT_THAT(CostsIn(map.legend()), ElementsAre(1, 5, 1));
  EXPECT_EQ(PictureOf(map), "..#");
}

TEST_F(Tiles, MatricesReadHoweverTheyWereSaved) {
  for (const char* text :
       {"0 1 0\n0 0 1\n", "0,1,0\r\n0,0,1", "0;1,0;0\n0;0;1\n", "0.0e+00 1.0e+00 0.0e+00\n0 0 1\n",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n", "Level one\n\n0\t1\t0\n0\t0\t1\n"}) {
    EXPECT_EQ(Load("m.csv", text, {.blocked = {"1"}}), ".#./..#") << text;
  }
  EXPECT_EQ(Load("m.csv", "0,1,-1\n", {.blocked = {"0", "-1"}}), "#.#");
  EXPECT_EQ(Load("m.csv", "0,1,0\n", {.invert = true, .blocked = {"1"}}), "#.#");
  EXPECT_THAT(Load("m.csv", "0,1,0\n0,0,1\n"), HasSubstr("`blocked`"));
  EXPECT_THAT(Load("m.csv", "0,1,0\n0,1\n", {.blocked = {"1"}}), HasSubstr("m.csv:2"));
  EXPECT_THAT(Load("m.csv", "0,1\n#N/A,1\n0,1\n", {.blocked = {"1"}}), HasSubstr("m.csv:2"));
  EXPECT_THAT(Load("m.csv", "O,1,0\n0,1,0\n", {.blocked = {"1"}}), HasSubstr("m.csv:1"));
}

TEST_F(Tiles, NoObstacleOrRowIsLostSilently) {
  EXPECT_EQ(Load("a.txt", ".#.\n   \n.#.\n"), ".#./.../.#.");
  EXPECT_EQ(Load("m.csv", "nan,nan,0\n0.0,1.0,0\n", {.blocked = {"1", "nan"}}), "##./.#.");
  EXPECT_THAT(Load("a.txt", ".#T\n", {.blocked = {"#T"}}), HasSubstr("commas"));
  EXPECT_THAT(Load("a.txt", ".#D\n"), HasSubstr("`blocked=#,D`"));
  EXPECT_THAT(Load("a.txt", ".D\n", {.blocked = {"D"}, .costs = {{"D", 2}}}), HasSubstr("both"));
  EXPECT_THAT(Load("m.csv", "0,5\n", {.blocked = {"1-9"}}), HasSubstr("list each value"));
  EXPECT_THAT(Load("m.csv", "nan,nan,0\n1,1,1\n", {.blocked = {"1"}}), HasSubstr("m.csv:1"));
  EXPECT_THAT(Load("m.csv", ".,.,1\n1,1,1\n", {.blocked = {"1"}}), HasSubstr("damaged row"));
  EXPECT_THAT(Load("m.csv", "x,x\n,\nx,x\n", {.blocked = {"x"}}), HasSubstr("empty cells"));
  EXPECT_THAT(Load("a.xml", "<?xml?>\n<map/>\n", {.blocked = {"1"}}), HasSubstr(".tmx"));
}

TEST_F(Tiles, MovingAiMapsKeepToTheirHeader) {
  const std::string header = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n";
  EXPECT_EQ(Load("a.MAP", header + ".GS@\r\nOTW.\r\n"), "...#/###.");
  EXPECT_EQ(Load("a.map", header + ".GS@\nOTW.\n", {.costs = {{"W", 10}}}), "...#/##..");
  EXPECT_THAT(Load("a.map", header + ".GS@\n"), HasSubstr("ends after 1 rows"));
  EXPECT_THAT(Load("a.map", header + ".GS@\n...\n"), HasSubstr("a.map:6"));
  EXPECT_THAT(Load("a.map", "height 999999999\nwidth 999999999\nmap\n.\n"), HasSubstr("width"));
}

TEST_F(Tiles, ScenariosMustFitTheMap) {
  const std::string path = Write("a.scen", "version 1.0\n0\tmy map.map\t4\t2\t0\t1\t3\t0\t3.4\n");
  std::vector<Query> queries;
  Ok(Ok(QueryReader::Open(path, Rect::OfSize(4, 2)))->Read(9, queries));
  EXPECT_THAT(queries, ElementsAre(Query{{0, 1}, {3, 0}}));
  EXPECT_THAT(ErrorOf(Ok(QueryReader::Open(path, Rect::OfSize(2, 4)))->Read(9, queries)),
              HasSubstr("a.scen:2: the scenario is for a map of 4x2"));
}

TEST_F(Tiles, AnOptionThatDoesNotApplyIsAnError) {
  EXPECT_THAT(Load("a.txt", ".#\n", {.unknown_is_free = true}), HasSubstr("`unknown`"));
  EXPECT_THAT(Load("a.txt", ".#\n", {.bounds = Rect::OfSize(9, 9)}), HasSubstr("own bounds"));
}

}  // namespace
}  // namespace gridreach

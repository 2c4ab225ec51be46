// Obstacle lists, and through them the table reader that every row format shares.

#include "absl/strings/str_cat.h"
#include "support/files.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

class List : public FileTest {
 protected:
  std::string Sized(const std::string& text, ReadOptions options = {}) const {
    options.bounds = Rect::OfSize(4, 2);
    return Load("map.csv", text, options);
  }
};

TEST_F(List, GivesTheCleanFilesMapHoweverItWasSaved) {
  for (const char* text : {
           "1 0\n3 1\n",
           "1,0\r\n3,1",
           "1,0\r3,1\r",
           "\xEF\xBB\xBFx,y\n1,0\n3,1\n",
           "X;Y\n1,0;0,0\n3;1\n",
           "x\ty\n1\t0\n3\t1\n",
           "\"x\",\"y\"\n\"1\",\"0\"\n\"3\",\"1\"\n",
           " y , x \n 0 , 1 \n 1 , 3 \n",
           "Row,Col\n0,1\n1,3\n",
           ",x,y\n0,1,0\n1,3,1\n",
           "id,name,x,y\n7,\"a, b\",1,0\n8,\"two\nlines\",3,1\n",
           "1.000000000000000000e+00 0.000000000000000000e+00\n3.0 +1\n",
           "# y,x\n# from the survey\n0,1\n1,3\n",
           "# y,x\n0,1\n1,3\n",
           "Obstacles of level 3\nSaved on Monday,,\n\nx,y\n1,0\n,,\n\n3,1\n",
           "sep=;\nx;y\n1;0\n3;1\n",
           "x,y,\n1,0,\n3,1,\n",
           "x,y\n1,0\nx,y\n3,1\n",
           "1 0 # a tree\n# a rock:\n3 1 3 1\n1 0\n",
           "xmin,xmax,ymin,ymax\n1,1,0,0\n3,3,1,1\n",
           "x,y,w,h\n1,0,1,1\n3,1,1,1\n",
       }) {
    EXPECT_EQ(Sized(text), ".#../...#") << text;
  }
}

TEST_F(List, NamesTheLineAndCauseOfWhatItCannotRead) {
  const std::vector<std::array<const char*, 3>> cases = {
      {"1,O\n3,1\n", "map.csv:1", "neither a row"},
      {"1,0\n3.5,1\n", "map.csv:2", "not a whole number"},
      {"1,0\n3,1,2\n", "map.csv:2", "3 fields"},
      {"1,0\n3;1\n", "map.csv:2", "split as the first row's"},
      {"x,y\n#DIV/0!,0\n3,1\n", "map.csv:2", "'#DIV/0!' is not a number"},
      {"#N/A,0\n3,1\n", "map.csv:1", "#N/A"},
      {"1,0,1,0\n3,1,#REF!,1\n", "map.csv:2", "'#REF!' is not a number"},
      {"x,y\n1,\n", "map.csv:2", "nothing under 'y'"},
      {"x,y,blocked\n1,0,1\n3,1,0\n", "map.csv:2", "`columns=x,y`"},
      {"x,y,blocked\n1,0,1\n2,0,0\n3,1,?\n", "map.csv:2", "`columns=x,y`"},
      {"# x y w h\n1 0\n1 0 2 2\n", "map.csv:2", "nothing under 'w'"},
      {"r,c\nsize 4 2\n0,1\n", "map.csv:1", "known header"},
      {"x,y,x\n1,0,1\n", "map.csv:1", "twice"},
      {"1,0\nx,y\n3,1\n", "map.csv:1", "looks like a row"},
      {"x;y\n1.000;0\n", "map.csv:2", "thousands"},
      {"x,y\n\"1,0\n", "map.csv:2", "never closed"},
      {"1 0\n1 3\n", "map.csv:2", "`clip`"},
      {"1 0\n1 9999999999\n", "map.csv:2", "coordinate limit"},
      {"x,y,w,h\n1,0,0,1\n", "map.csv:2", "1 or more"},
  };
  for (const auto& [text, place, cause] : cases) {
    EXPECT_THAT(Sized(text), testing::AllOf(StartsWith(place), HasSubstr(cause))) << text;
  }
  EXPECT_THAT(Sized(std::string("\xFF\xFE"
                                "1\0,\0",
                                6)),
              HasSubstr("UTF-8"));
  EXPECT_THAT(Sized(std::string(kMaxLineBytes + 1, '1')), HasSubstr("limit"));
}

TEST_F(List, TakesItsBoundsFromTheFileOrTheOptions) {
  EXPECT_EQ(Load("a.txt", "size 3 1\n1 0\n"), ".#.");
  EXPECT_EQ(Load("a.txt", "SIZE,3,1\nx,y\n1,0\n"), ".#.");
  EXPECT_EQ(Load("a.txt", "bounds -1 5 1 5\n-9 5 -1 5\n"), "#..");
  EXPECT_EQ(Sized("size 3 1\n1 0\n"), ".#../....");
  EXPECT_EQ(Ok(ReadMap(Write("a.txt", "bounds open\n"))).map.bounds(), Rect::Open());
  EXPECT_EQ(Load("a.txt", "Level one, the cave\nsize 2 1\n1 0\n"), ".#");
  EXPECT_TRUE(ReadMap(Write("a.txt", "################\nbounds open\n")).ok());
  EXPECT_THAT(Load("a.txt", "1 0\n"), HasSubstr("`size`"));
  EXPECT_THAT(Load("a.txt", "size 3 1\nsize 4 1\n"), HasSubstr("other bounds"));
}

TEST_F(List, ClipsInvertsAndPicksColumns) {
  EXPECT_EQ(Sized("1 0\n7 7\n", {.clip = true}), ".#../....");
  EXPECT_EQ(Sized("1 0 3 0\n", {.invert = true}), "#.../####");
  EXPECT_EQ(Sized("x,y,cost\n1,0,5\n", {.columns = {"x", "y"}}), ".#../....");
  EXPECT_EQ(Sized("north,east\n0,1\n", {.columns = {"east", "north"}}), ".#../....");
}

TEST_F(List, LoadsWhatItSavedPlainOrGzipped) {
  ForManyScenes({.side = 12}, [&](const Scene& scene, Dice& dice) {
    if (!dice.OneIn(10)) return;  // Each save waits for the disk.
    const std::string path = PathOf(dice.OneIn(2) ? "map.txt" : "map.TXT.GZ");
    Ok(SaveList(scene.map, path));
    const Map loaded = Ok(ReadMap(path)).map;
    ASSERT_EQ(loaded.bounds(), scene.map.bounds());
    ASSERT_EQ(ObstaclesOf(loaded), ObstaclesOf(scene.map));
  });
}

TEST_F(List, RefusesAGzipThatIsCutShort) {
  Ok(SaveList(Ok(Generate("scatter", {.count = 1000})), PathOf("whole.gz")));
  const std::string bytes = Contents(PathOf("whole.gz"));
  EXPECT_THAT(Load("cut.gz", bytes.substr(0, bytes.size() - 5)), HasSubstr("cut short"));
}

// Mixes lines for the bulk parser with lines for the general one.
TEST_F(List, ThreadsReadEveryRowInOrderAndCountLines) {
  Dice dice(1);
  std::vector<Query> expected(200'000);
  std::string text = "to_x,to_y,from_x,from_y\n";
  for (Query& q : expected) {
    q = {dice.In(Rect::Open()), dice.In({-9, -9, 9, 9})};
    absl::StrAppend(&text, q.to.x, dice.OneIn(40'000) ? ".0 ," : ",", q.to.y, ",", q.from.x, ",",
                    q.from.y, "\r\n");
  }
  for (const int threads : {1, 3}) {
    const auto reader = Ok(QueryReader::Open(Write("q.csv", text + "1,2,3,x"), {}, {}, threads));
    std::vector<Query> queries;
    Ok(reader->Read(expected.size(), queries));
    EXPECT_TRUE(queries == expected);
    EXPECT_THAT(ErrorOf(reader->Read(1, queries)), HasSubstr("q.csv:200002:"));
  }
}

}  // namespace
}  // namespace gridreach

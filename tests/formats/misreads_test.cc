// Nothing that could change an answer is dropped or left unmatched in silence.

#include "support/files.h"

namespace gridreach {
namespace {

using Misreads = FileTest;

TEST_F(Misreads, CommentsAloneAreNotAnEmptyList) {
  EXPECT_THAT(Load("a.txt", "#####\n#1#2#\n#####\n", {.bounds = Rect::OfSize(5, 3)}),
              testing::AnyOf(HasSubstr("`format=picture`"), HasSubstr("the tile '1'")));
}

TEST_F(Misreads, WordsMatchInAnyCaseAndNumbersAsNumbers) {
  EXPECT_EQ(Load("a.csv", "1,nan,1\n1,nan,1\n", {.blocked = {"NaN"}}), ".#./.#.");
  EXPECT_EQ(Load("a.csv", "FALSE,TRUE,FALSE\n", {.blocked = {"True"}}), ".#.");
  EXPECT_EQ(Load("a.csv", "1,-3.3999999521443642e+38,1\n", {.blocked = {"-3.4e38"}}), ".#.");
  EXPECT_EQ(Load("a.txt", "1.0 inf 1.0\n1.0 1.0 1.0\n", {.blocked = {"inf"}}), ".#./...");
}

TEST_F(Misreads, AnOptionThatMatchesNothingListsTheValues) {
  EXPECT_THAT(Load("a.csv", "0,255,0\n0,255,0\n", {.blocked = {"1"}}), HasSubstr("0, 255"));
  EXPECT_EQ(Load("a.csv", "0,255,0\n0,255,0\n", {.blocked = {"none"}}), ".../...");
  EXPECT_EQ(Load("a.csv", "0,0,0\n0,0,0\n", {.blocked = {"1"}}), ".../...");
}

TEST_F(Misreads, AFormatsOwnWallIsNotFreedInSilence) {
  EXPECT_THAT(Load("a.txt", ".#T\n.#.\n", {.blocked = {"T"}}), HasSubstr("'#'"));
  EXPECT_THAT(Load("a.map", "type octile\nheight 1\nwidth 3\nmap\n.@T\n", {.blocked = {"T"}}),
              HasSubstr("'@'"));
  EXPECT_EQ(Load("a.txt", ".#T\n.#.\n", {.blocked = {"T"}, .costs = {{"#", 1}}}), "..#/...");
  EXPECT_EQ(Load("a.txt", ".#T\n.#.\n", {.invert = true, .blocked = {"T"}}), "##./###");
}

TEST_F(Misreads, HeadersAndRowNamesAreNotCells) {
  for (const char* text : {"\"V1\",\"V2\",\"V3\"\n1,NA,1\n1,1,1\n",
                           "\"V1\" \"V2\" \"V3\"\n\"1\" 1 NA 1\n\"2\" 1 1 1\n"}) {
    EXPECT_EQ(Load("a.csv", text, {.blocked = {"NA"}}), ".#./...") << text;
  }
  EXPECT_THAT(Load("a.csv", "wall,wall,wall\n-1,-1,-1\n", {.invert = true, .blocked = {"-1"}}),
              testing::AnyOf("###/...", HasSubstr("a title or a damaged row")));
}

TEST_F(Misreads, DigitsWithCostsAreAPicture) {
  const Map map = Ok(ReadMap(Write("a.txt", "131\n111\n"), {.costs = {{"1", 1}, {"3", 3}}})).map;
  EXPECT_THAT(CostsIn(map.legend()), ElementsAre(1, 3, 1, 1, 1, 1));
}

TEST_F(Misreads, NoEdgeOrWeightIsDropped) {
  EXPECT_THAT(
      ErrorOf(ReadRoadGraph(Write("a.csv", "from,to,time\nA,B,00:05\nB,C,00:07\nA,C,01:00\n"))),
      HasSubstr("`columns"));
  EXPECT_THAT(ErrorOf(ReadRoadGraph(Write("a.csv", "A,#1,1\n#1,B,1\nA,B,9\n"))),
              HasSubstr("a.csv:2"));
}

TEST_F(Misreads, TheSaversUnknownGreyIsUnknownUnderAnyThreshold) {
  Write("a.pgm", "P2 3 1 255 254 205 254\n");
  const std::string yaml =
      "image: a.pgm\nresolution: 1\norigin: [0, 0, -nan]\nnegate: off\nmode: "
      "trinary\noccupied_thresh: 0.65\nfree_thresh: 0.25\n";
  EXPECT_EQ(Load("a.yaml", yaml), ".#.");
  EXPECT_EQ(Load("a.yaml", yaml, {.unknown_is_free = true}), "...");
}

TEST_F(Misreads, NoPartOfAFileIsIgnored) {
  EXPECT_THAT(Load("a.map", "type hex\nheight 1\nwidth 2\nmap\n..\n"), HasSubstr("hex"));
  EXPECT_THAT(Load("a.png", Contents(SourceFile("tests/fuzz/corpus/image/bad-transparency.png"))),
              HasSubstr("CRC"));
  Ok(SaveList(MapOf(".#."), PathOf("a.txt.gz")));
  EXPECT_THAT(Load("b.txt.gz", Contents(PathOf("a.txt.gz")) + "2 0\n"), StartsWith("b.txt.gz: "));
}

TEST_F(Misreads, AnEmptyFileIsAnErrorButAHeaderAloneIsNoRows) {
  const Rect bounds = Rect::OfSize(2, 1);
  for (const char* text : {"", "\n", "\xEF\xBB\xBF \r\n"}) {
    const std::string path = Write("a.csv", text);
    for (const std::string& error :
         {ErrorOf(ReadMap(path, {.bounds = bounds})), ErrorOf(ReadZones(path, bounds)),
          ErrorOf(ReadPoints(path)), ErrorOf(QueryReader::Open(path, bounds)),
          ErrorOf(QueryReader::Open(Write("a.scen", text), bounds)), ErrorOf(ReadRoadGraph(path)),
          ErrorOf(RouteQueryReader::Open(path)), Load("b.txt", ".#\n", {.add = {path}})}) {
      EXPECT_THAT(error, HasSubstr("the file is empty"));
    }
  }
  EXPECT_EQ(Load("a.csv", "x,y\n", {.bounds = bounds}), "..");
  EXPECT_TRUE(Ok(ReadZones(Write("a.csv", "x,y,cost"), bounds)).empty());
}

TEST_F(Misreads, AListIsReplacedOnlyIfNothingInItIsLost) {
  const auto may_replace = [&](const std::string& text) {
    ReadReport report;
    Ok(ReadMap(Write("a.csv", text), {.bounds = Rect::OfSize(4, 2), .report = &report}));
    return report.CheckMapOutput(PathOf("a.csv")).ok();
  };
  for (const char* text : {"size 4 2\n1 0\n\n0 1 3 1\n", "1,0\r\n"}) {
    EXPECT_TRUE(may_replace(text)) << text;
  }
  std::string rows;
  for (int i = 0; i < 99; ++i) rows += "1 0\n";
  for (const std::string& text : std::vector<std::string>{
           "x,y,name\n1,0,rock\n", "x,y\n1,0\n", "# Level 3\n1 0\n", rows + "1 0 # A rock\n",
           "Level three\nsize 4 2\n1 0\n", "size 9 9\n1 0\n", "0 1 9 1\n"}) {
    EXPECT_FALSE(may_replace(text)) << text;
  }
}

TEST_F(Misreads, AHeaderMayHaveAQuotedLineBreak) {
  EXPECT_EQ(Load("a.csv", "\"a\nname\",x,y\nrock,1,0\n", {.bounds = Rect::OfSize(3, 1)}), ".#.");
}

}  // namespace
}  // namespace gridreach

// Edge lists and DIMACS files.

#include "support/files.h"

namespace gridreach {
namespace {

class Graph : public FileTest {
 protected:
  // The length of the route, or the error.
  std::string Length(const std::string& name, const std::string& text, const RouteQuery& query,
                     const GraphOptions& options = {}) const {
    const absl::StatusOr<RoadGraph> graph = ReadRoadGraph(Write(name, text), options);
    if (!graph.ok()) return ErrorOf(graph);
    return testing::PrintToString(Ok(Router(*graph).Find(query.from, query.to)).length);
  }
};

TEST_F(Graph, EdgeListsReadHoweverTheyWereSaved) {
  for (const char* text : {
           "a,b,1.5\nb,c d,2\n",
           "a b 1.5\nb \"c d\" 2",
           "\xEF\xBB\xBFSource;Target;Cost\r\na;b;1,5\r\nb;c d;2\r\n",
           "Roads from here to there\n\n,Distance (km),to,from,note\n0,1.5,b,a,ok\n1,2,c d,b,\n",
       }) {
    EXPECT_EQ(Length("g.csv", text, {"c d", "a"}), "3.5") << text;
  }
  EXPECT_EQ(Length("g.csv", "a,b\nb,c\n", {"c", "a"}), "2");
  EXPECT_EQ(Length("g.csv", "a,b\nb,c\n", {"c", "a"}, {.directed = true}), "inf");
  EXPECT_EQ(Length("g.csv", "u,v,km\na,b,4\n", {"a", "b"}, {.columns = {"u", "v", "km"}}), "4");
}

TEST_F(Graph, EdgeListsSayWhatIsWrong) {
  EXPECT_THAT(Length("g.csv", "a,b,1\nb,c,-2\n", {}), HasSubstr("g.csv:2: the weight -2"));
  EXPECT_THAT(Length("g.csv", "a;b;1,5\nb;c;1.200\n", {}), HasSubstr("thousands"));
  EXPECT_THAT(Length("g.csv", "source a\nsource target\n", {}), HasSubstr("looks like a row"));
  EXPECT_THAT(Length("g.csv", "from,to,km\na,b,4\nb,c,#REF!\n", {}), HasSubstr("`columns"));
  EXPECT_THAT(Length("g.csv", "a,b,1\nb,c\n", {}), HasSubstr("g.csv:2: some edges"));
  EXPECT_THAT(Length("g.csv", "u,v,km\na,b,4\n", {}), HasSubstr("`columns"));
  EXPECT_THAT(Length("g.csv", "from,to,km\na,b,4\n", {}), HasSubstr("`columns"));
}

TEST_F(Graph, DimacsIsDirectedAndKeepsToItsHeader) {
  const std::string text = "c one\np sp 4 4\na 1 2 5\nc two\na 1 2 3\na 2 2 1\na 2 3 1\n";
  EXPECT_EQ(Length("g.GR", text, {"1", "3"}), "4");
  EXPECT_EQ(Length("g.gr", text, {"3", "1"}), "inf");
  EXPECT_EQ(Length("g.gr", text, {"4", "4"}), "0");
  EXPECT_THAT(Length("g.gr", text + "a 1 5 1\n", {}), HasSubstr("g.gr:8: nodes are numbered"));
  EXPECT_THAT(Length("g.gr", text + "a 1 4 1\n", {}), HasSubstr("says 4"));
  EXPECT_THAT(Length("g.gr", "p sp 99999999999 1\n", {}), HasSubstr("limit"));
}

}  // namespace
}  // namespace gridreach

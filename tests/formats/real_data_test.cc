#include <sstream>

#include "support/files.h"
#include "support/oracle.h"

namespace gridreach {
namespace {

TEST_F(RealDataTest, RosMapsHaveTheirKnownFreeCells) {
  const std::map<std::string, int64_t> free_cells = {
      {"nav2_depot/depot", 170'587},          {"nav2_warehouse/warehouse", 1'422'292},
      {"nav2_tb3_sandbox/tb3_sandbox", 7903}, {"willow/willow-2010-02-18-0.10", 109'207},
      {"f1tenth_columbia/columbia", 43'024},  {"mit_stata_basement/stata_basement", 310'278},
      {"nobleo_basement/basement", 120'523}};
  for (const auto& [name, expected] : free_cells) {
    const Index index = Ok(OpenIndex(PathOf("ros/" + name + ".yaml")));
    int64_t cells = 0;
    for (const Region& region : Ok(index.Regions())) cells += region.cells;
    EXPECT_EQ(cells, expected) << name;
  }
}

TEST_F(RealDataTest, ASampleOfMovingAiLengthsAreThePublishedOnes) {
  int checked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(PathOf("movingai"))) {
    if (entry.path().extension() != ".map") continue;
    const Index index = Ok(OpenIndex(entry.path(), {.model = {Diagonal::kClear}}));
    PathFinder finder(index);
    std::istringstream scenarios(Contents(entry.path().string() + ".scen"));
    std::string ignored;
    scenarios >> ignored >> ignored;
    Query q;
    double length = 0;
    for (int row = 0; scenarios >> ignored >> ignored >> ignored >> ignored >> q.from.x >>
                      q.from.y >> q.to.x >> q.to.y >> length;
         ++row) {
      if (row % 20 != 0) continue;
      ASSERT_NEAR(Ok(finder.Find(q.from, q.to)).length(), length, 0.0051) << entry.path() << q;
      ++checked;
    }
  }
  EXPECT_GT(checked, 1000);
}

TEST_F(RealDataTest, RomeIsReadWhole) {
  const RoadGraph graph = Ok(ReadRoadGraph(PathOf("roads/rome99.gr")));
  EXPECT_EQ(graph.node_count(), 3353);
  EXPECT_EQ(graph.arc_count(), 8870);
  EXPECT_EQ(Ok(Router(graph).Find("1", "3353")).outcome, Outcome::kReachable);
}

}  // namespace
}  // namespace gridreach

#include <cmath>

#include "support/scenes.h"

namespace gridreach {
namespace {

using Matrix = std::vector<std::vector<double>>;

Matrix FloydWarshall(Matrix distances) {
  for (size_t via = 0; via < distances.size(); ++via) {
    distances[via][via] = 0;
    for (std::vector<double>& row : distances) {
      for (size_t to = 0; to < row.size(); ++to) {
        row[to] = std::min(row[to], row[via] + distances[via][to]);
      }
    }
  }
  return distances;
}

TEST(Roads, AgreeWithFloydWarshall) {
  constexpr int kNodes = 12;
  Dice dice(1);
  for (int round = 0; round < 200; ++round) {
    const bool directed = dice.OneIn(2);
    const bool weighted = dice.OneIn(2);
    RoadGraph::Builder builder(directed);
    builder.AddNumberedNodes(kNodes - 1);
    Matrix arcs(kNodes, std::vector<double>(kNodes, INFINITY));
    for (int i = dice.Between(0, 30); i > 0; --i) {
      const auto [a, b] = dice.In({1, 1, kNodes - 1, kNodes - 1});
      const double weight = weighted ? dice.Between(0, 20) / 2.0 : 1;
      Ok(builder.AddRoad(std::to_string(a), std::to_string(b), weight));
      arcs[a][b] = std::min(arcs[a][b], weight);
      if (!directed) arcs[b][a] = arcs[a][b];
    }
    const Matrix best = FloydWarshall(arcs);
    Router router(std::move(builder).Build());
    for (int i = 0; i < 40; ++i) {
      const auto [a, b] = dice.In({1, 1, kNodes - 1, kNodes - 1});
      const Route route = Ok(router.Find(std::to_string(a), std::to_string(b)));
      ASSERT_EQ(route.length, best[a][b]);
      ASSERT_EQ(route.outcome,
                std::isinf(best[a][b]) ? Outcome::kUnreachable : Outcome::kReachable);
      double walked = route.nodes.empty() ? INFINITY : 0;
      for (size_t k = 1; k < route.nodes.size(); ++k) {
        walked += arcs[std::stoi(route.nodes[k - 1])][std::stoi(route.nodes[k])];
      }
      ASSERT_EQ(walked, route.length);
    }
  }
}

TEST(Roads, RefuseWhatWouldBeWrong) {
  RoadGraph::Builder builder;
  EXPECT_THAT(ErrorOf(builder.AddRoad("a", "b", -1)), HasSubstr("negative"));
  EXPECT_THAT(ErrorOf(builder.AddRoad("a", "b", NAN)), HasSubstr("not a number"));
  Ok(builder.AddRoad("a", "b", 2));
  const RoadGraph graph = std::move(builder).Build();
  EXPECT_THAT(ErrorOf(Router(graph, Method::kBfs).Find("a", "b")), HasSubstr("weights"));
  EXPECT_EQ(Ok(Router(graph).Find("x", "b")).outcome, Outcome::kStartOutside);
  EXPECT_EQ(Ok(Router(graph).Find("a", "x")).outcome, Outcome::kGoalOutside);
}

TEST(Threads, GiveTheSameRoutes) {
  Dice dice(2);
  const auto node = [&] { return std::to_string(dice.Between(0, 300)); };
  RoadGraph::Builder builder;
  std::vector<RouteQuery> queries(600);
  for (RouteQuery& query : queries) {
    Ok(builder.AddRoad(node(), node(), dice.Between(1, 3)));
    query = {node(), node()};
  }
  const RoadGraph graph = std::move(builder).Build();
  const std::vector<Route> one = Ok(graph.FindRoutes(queries, Method::kAuto, 1));
  const std::vector<Route> four = Ok(graph.FindRoutes(queries, Method::kAuto, 4));
  for (size_t i = 0; i < queries.size(); ++i) ASSERT_EQ(one[i].nodes, four[i].nodes);
}

}  // namespace
}  // namespace gridreach

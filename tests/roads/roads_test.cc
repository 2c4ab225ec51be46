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

void CheckRoute(const Route& route, const RouteQuery& query, const Matrix& arcs, double length) {
  ASSERT_EQ(route.length, length);
  ASSERT_EQ(route.outcome, std::isinf(length) ? Outcome::kUnreachable : Outcome::kReachable);
  ASSERT_EQ(route.nodes.empty(), std::isinf(length));
  if (route.nodes.empty()) return;
  ASSERT_EQ(route.nodes.front(), query.from);
  ASSERT_EQ(route.nodes.back(), query.to);
  double walked = 0;
  for (size_t k = 1; k < route.nodes.size(); ++k) {
    walked += arcs[std::stoi(route.nodes[k - 1])][std::stoi(route.nodes[k])];
  }
  ASSERT_EQ(walked, length);
}

SOAK_TEST(Roads, AgreeWithFloydWarshall) {
  constexpr int kNodes = 12;
  Dice dice(Seed());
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
    const RoadGraph graph = std::move(builder).Build();
    // From few starts to many goals, the other way round, or neither.
    const Point most = dice.In({1, 1, kNodes - 1, kNodes - 1});
    std::vector<RouteQuery> queries(20);
    for (RouteQuery& query : queries) {
      query = {std::to_string(dice.Between(1, most.x)), std::to_string(dice.Between(1, most.y))};
    }
    const std::vector<Route> routes = Ok(graph.FindRoutes(queries, Method::kAuto, 1));
    Router router(graph);
    for (size_t i = 0; i < queries.size(); ++i) {
      const auto& [from, to] = queries[i];
      const double length = best[std::stoi(from)][std::stoi(to)];
      ASSERT_NO_FATAL_FAILURE(CheckRoute(routes[i], queries[i], arcs, length));
      ASSERT_NO_FATAL_FAILURE(CheckRoute(Ok(router.Find(from, to)), queries[i], arcs, length));
    }
  }
}

SOAK_TEST(Roads, GetHubsOnceBatchesRepayThem) {
  Dice dice(Seed());
  const auto node = [&] { return std::to_string(dice.Between(0, 60)); };
  for (const bool directed : {false, true}) {
    RoadGraph::Builder builder(directed);
    for (int i = 0; i < 200; ++i) Ok(builder.AddRoad(node(), node(), dice.Between(0, 9)));
    const RoadGraph graph = std::move(builder).Build();
    StageLog log;
    for (int batch = 0; batch < 100; ++batch) {
      std::vector<RouteQuery> queries(100);
      for (RouteQuery& query : queries) query = {node(), node()};
      const std::vector<Route> routes = Ok(graph.FindRoutes(queries, Method::kAuto, 2));
      if (batch == 0) {
        EXPECT_EQ(log.count["hubs"], 0);
      }
      for (size_t i = 0; i < queries.size(); ++i) {
        const Route searched = Ok(Router(graph).Find(queries[i].from, queries[i].to));
        ASSERT_EQ(routes[i].outcome, searched.outcome);
        ASSERT_EQ(routes[i].length, searched.length);
        if (searched.nodes.empty()) continue;
        ASSERT_EQ(routes[i].nodes.front(), queries[i].from);
        ASSERT_EQ(routes[i].nodes.back(), queries[i].to);
      }
    }
    EXPECT_EQ(log.count["hubs"], 1);
  }
}

TEST(Roads, CountNamedAndNumberedNodes) {
  RoadGraph::Builder builder;
  Ok(builder.AddRoad("A", "B"));
  builder.AddNumberedNodes(3);
  builder.AddNumberedNodes(2);
  Ok(builder.AddRoad("3", "03"));
  Ok(builder.AddRoad("4", ""));
  const RoadGraph graph = std::move(builder).Build();
  EXPECT_EQ(graph.node_count(), 8);
  EXPECT_EQ(Ok(Router(graph).Find("1", "A")).outcome, Outcome::kUnreachable);
  EXPECT_EQ(Ok(Router(graph).Find("01", "A")).outcome, Outcome::kStartOutside);
}

constexpr int kChainEnd = 40'000;

RoadGraph Chain() {
  RoadGraph::Builder builder(/*directed=*/true);
  for (int i = 0; i < kChainEnd; ++i) {
    Ok(builder.AddRoad(std::to_string(i), std::to_string(i + 1), 2));
  }
  return std::move(builder).Build();
}

// Counts the checkpoints inside searches.
struct RouteWatcher : Watcher {
  bool OnProgress(const char* stage, int64_t /*done*/, int64_t /*total*/) override {
    if (std::string(stage) != "route") return true;
    ++calls;
    return !stop;
  }
  int calls = 0;
  bool stop = false;
};

TEST(Roads, StopInsideOneSearch) {
  Router router(Chain());
  RouteWatcher watcher;
  watcher.stop = true;
  EXPECT_TRUE(absl::IsCancelled(router.Find("0", std::to_string(kChainEnd)).status()));
  watcher.stop = false;
  EXPECT_EQ(Ok(router.Find("1", std::to_string(kChainEnd))).length, 2 * (kChainEnd - 1));
}

TEST(Roads, SearchOnceForASharedEnd) {
  const RoadGraph graph = Chain();
  const auto checkpoints = [&](int starts, int goals) {
    std::vector<RouteQuery> queries(static_cast<size_t>(starts) * goals);
    for (int i = 0; i < starts * goals; ++i) {
      queries[i] = {std::to_string(i % starts), std::to_string(kChainEnd - i / starts)};
    }
    RouteWatcher watcher;
    EXPECT_EQ(Ok(graph.FindRoutes(queries, Method::kAuto, 1))[0].length, 2 * kChainEnd);
    return watcher.calls;
  };
  const int one = checkpoints(1, 1);
  EXPECT_GT(one, 0);
  EXPECT_EQ(checkpoints(1, 4), one);
  EXPECT_EQ(checkpoints(4, 1), one);
  EXPECT_EQ(checkpoints(3, 2), 2 * one);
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

#include "network/search.h"

#include "graphs.h"
#include "network/landmarks.h"

namespace gridreach::network {
namespace {

constexpr auto kNoRival = [](NodeId /*a*/, NodeId /*b*/) { return 0.0; };

SOAK_TEST(Network, AGraphKeepsItsLightestArcs) {
  Dice dice(Seed());
  for (int round = 0; round < 50; ++round) {
    const RandomGraph random(dice);
    const Graph reversed = random.graph().Reversed();
    for (NodeId a = 0; a < reversed.node_count(); ++a) {
      for (NodeId b = 0; b < reversed.node_count(); ++b) {
        ASSERT_EQ(random.graph().Weight(a, b), random.Weight(a, b));
        ASSERT_EQ(reversed.Weight(b, a), random.Weight(a, b));
      }
    }
  }
}

SOAK_TEST(Network, SearchesAgreeWithFloydWarshallUnderAnyEstimate) {
  Dice dice(Seed());
  Search search("test");
  std::vector<NodeId> way;
  for (int round = 0; round < 200; ++round) {
    RandomGraph random(dice);
    std::optional<Landmarks> landmarks;
    if (random.graph().is_two_way())
      landmarks = Ok(Landmarks::Build(random.graph(), kNoRival, dice.Between(1, 2))).value();
    for (int query = 0; query < 20; ++query) {
      const std::vector<Terminal> seeds = random.Terminals();
      const std::vector<Terminal> targets = random.Terminals();
      const double limit = dice.OneIn(3) ? dice.Between(0, 20) : kNoWay;
      const double shortest = random.Shortest(seeds, targets);
      const auto check = [&](const auto& estimate) {
        const Best best = Ok(search.Find(random.graph(), seeds, targets, estimate, limit));
        ASSERT_EQ(best.length, shortest < limit ? shortest : kNoWay);
        if (!best.found()) return;
        search.WayTo(targets[best.target].node, way);
        random.CheckWay(best, way, seeds, targets);
      };
      check(NoEstimate());
      if (landmarks) check(landmarks->Toward(targets));
      // It jumps about, so settled nodes need more turns.
      check([&](NodeId node) { return dice.OneIn(2) ? 0 : random.Shortest({{{node}}}, targets); });
    }
  }
}

// On a line, the bounds of its ends are tight, and no float holds these lengths.
SOAK_TEST(Network, LandmarksNeverOverestimateThoughTheyRound) {
  Dice dice(Seed());
  std::vector<Arc> arcs;
  std::vector<double> places = {0};
  for (NodeId node = 1; node < 60; ++node) {
    arcs.push_back({node - 1, node, dice.Between(1, dice.OneIn(4) ? 2'000'000'000 : 9) + 0.25});
    places.push_back(places.back() + arcs.back().weight);
  }
  const Graph line(places.size(), arcs, Direction::kTwoWay);
  const Landmarks landmarks = Ok(Landmarks::Build(line, kNoRival)).value();
  for (NodeId goal = 0; goal < places.size(); ++goal) {
    const double cost = dice.OneIn(2) ? 0 : dice.Between(0, 2'000'000'000);
    const Landmarks::Estimate estimate = landmarks.Toward({{{goal, cost}}});
    for (NodeId node = 0; node < places.size(); ++node) {
      const double rest = std::abs(places[goal] - places[node]) + cost;
      ASSERT_LE(estimate(node), rest);
      ASSERT_GE(estimate(node), rest - 1e-5 * (places.back() + cost));
    }
  }
  const auto exact = [&](NodeId a, NodeId b) { return std::abs(places[a] - places[b]); };
  EXPECT_FALSE(Ok(Landmarks::Build(line, exact)).has_value());
}

// Notes how many nodes' arcs are asked for.
struct CountingGraph {
  size_t node_count() const { return graph.node_count(); }
  template <typename Visit>
  void ForEachArc(NodeId tail, const Visit& visit) {
    ++asked;
    graph.ForEachArc(tail, visit);
  }

  Graph graph;
  int asked = 0;
};

TEST(Network, ASearchAsksOnlyForTheArcsThatItNeeds) {
  Dice dice(1);
  CountingGraph streets = {Streets(60, dice)};
  Search search("test");
  const std::vector<Terminal> seeds = {{1810}};
  EXPECT_TRUE(Ok(search.Find(streets, seeds, {{{1811}}})).found());
  EXPECT_LT(std::exchange(streets.asked, 0), 30);

  const std::vector<Terminal> far = {{1850}, {1910, 2}};
  const double length = Ok(search.Find(streets, seeds, far)).length;
  const int blind = std::exchange(streets.asked, 0);
  const Landmarks landmarks = Ok(Landmarks::Build(streets.graph, kNoRival)).value();
  EXPECT_EQ(Ok(search.Find(streets, seeds, far, landmarks.Toward(far))).length, length);
  EXPECT_LT(streets.asked, blind / 5);
}

}  // namespace
}  // namespace gridreach::network

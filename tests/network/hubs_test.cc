#include "network/hubs.h"

#include <cmath>

#include "absl/strings/str_join.h"
#include "graphs.h"
#include "network/way_sample.h"

namespace gridreach::network {
namespace {

std::string BytesOf(const Hubs& hubs) {
  BlockWriter blocks;
  hubs.Save(blocks);
  return absl::StrJoin(blocks.pieces(), "");
}

std::optional<Hubs> HubsIn(const std::string& bytes, size_t node_count) {
  struct alignas(kBlockAlignment) Line {
    std::array<char, kBlockAlignment> bytes;
  };
  const auto lines = std::make_shared<std::vector<Line>>(bytes.size() / kBlockAlignment + 1);
  const std::span copy(reinterpret_cast<char*>(lines->data()), bytes.size());
  std::ranges::copy(bytes, copy.begin());
  BlockReader blocks({copy, lines});
  return Hubs::Load(blocks, node_count);
}

SOAK_TEST(Hubs, AgreeWithFloydWarshallAlsoWhenSaved) {
  Dice dice(Seed());
  HubQuery query;
  std::vector<NodeId> way;
  for (int round = 0; round < 300; ++round) {
    RandomGraph random(dice);
    Hubs hubs = Ok(Hubs::Build(random.graph(), {})).value();
    if (dice.OneIn(2)) hubs = HubsIn(BytesOf(hubs), hubs.node_count()).value();
    ASSERT_EQ(hubs.is_two_way(), random.graph().is_two_way());
    for (int i = 0; i < 30; ++i) {
      const std::vector<Terminal> seeds = random.Terminals();
      const std::vector<Terminal> targets = random.Terminals();
      const Best best = query.Find(hubs, seeds, targets);
      ASSERT_EQ(best.length, random.Shortest(seeds, targets));
      if (!best.found()) continue;
      Ok(query.Way(hubs, way));
      ASSERT_NO_FATAL_FAILURE(random.CheckWay(best, way, seeds, targets));
    }
  }
}

SOAK_TEST(Hubs, AForgedFileIsRefusedOrHarmless) {
  Dice dice(Seed());
  int refused = 0;
  std::vector<NodeId> way;
  for (int round = 0; round < 300; ++round) {
    RandomGraph random(dice);
    const size_t nodes = random.graph().node_count();
    std::string bytes = BytesOf(Ok(Hubs::Build(random.graph(), {})).value());
    EXPECT_FALSE(HubsIn(bytes, nodes + 1));
    EXPECT_FALSE(HubsIn(bytes.substr(0, bytes.size() - 1), nodes));
    bytes[dice.Between(0, static_cast<int>(bytes.size()) - 1)] =
        static_cast<char>(dice.Between(0, 60));
    const std::optional<Hubs> hubs = HubsIn(bytes, nodes);
    refused += hubs ? 0 : 1;
    HubQuery query;
    for (int i = 0; i < 100 && hubs; ++i) {
      if (!query.Find(*hubs, random.Terminals(), random.Terminals()).found()) continue;
      if (!query.Way(*hubs, way).ok()) continue;
      ASSERT_LT(std::ranges::max(way), nodes);
    }
  }
  EXPECT_GT(refused, 30);
}

TEST(Hubs, StepsThatGoRoundAreAnError) {
  const Graph road(2, {{0, 1, 1}}, Direction::kTwoWay);
  Hubs hubs = Ok(Hubs::Build(road, {})).value();
  hubs.out.steps = Array(std::vector<HubLabels::Step>(hubs.out.steps.size(), {0, 0}));
  HubQuery query;
  std::vector<NodeId> way;
  ASSERT_TRUE(query.Find(hubs, {{{0}}}, {{{1}}}).found());
  EXPECT_TRUE(absl::IsDataLoss(query.Way(hubs, way)));
}

TEST(Hubs, AreFewOnAChain) {
  constexpr NodeId kNodes = 1 << 11;
  std::vector<Arc> arcs;
  for (NodeId node = 1; node < kNodes; ++node) arcs.push_back({node - 1, node, std::sqrt(node)});
  const Hubs hubs =
      Ok(Hubs::Build({kNodes, arcs, Direction::kTwoWay}, {.tolerance = 1e-14})).value();
  EXPECT_LT(hubs.out.ranks.size(), 2 * 11 * kNodes);  // Halving would give each node 11.
}

// Counts checkpoints, which come at even steps of work.
struct WorkMeter : Watcher {
  bool OnProgress(const char* /*stage*/, int64_t /*done*/, int64_t /*total*/) override {
    return ++count <= most;
  }
  int count = 0;
  int most = INT32_MAX;
};

TEST(Hubs, KeepToTheirBudgetAndGiveUpEarly) {
  Dice dice(1);
  const Graph streets = Streets(70, dice);
  WorkMeter meter;
  const Hubs hubs = Ok(Hubs::Build(streets, {})).value();
  const int whole = std::exchange(meter.count, 0);
  const auto bytes = static_cast<int64_t>(hubs.out.ranks.size() * HubLabels::kBytesPerEntry);
  EXPECT_FALSE(Ok(Hubs::Build(streets, {.max_bytes = bytes / 2})));
  EXPECT_LT(std::exchange(meter.count, 0), whole / 3);
  EXPECT_FALSE(Ok(Hubs::Build(streets, {.max_work = int64_t{whole} << 19})));
  EXPECT_LT(std::exchange(meter.count, 0), whole / 2);
  EXPECT_FALSE(Ok(Hubs::Build(streets, {.max_bytes = bytes - 1})));
  EXPECT_TRUE(Ok(Hubs::Build(streets, {.max_bytes = 2 * bytes})));
  meter.most = 0;
  EXPECT_TRUE(absl::IsCancelled(Hubs::Build(streets, {}).status()));
}

TEST(WaySample, GivesTheNodeOnMostWaysThatAreLeft) {
  // From 0 through 3 to 4, from 1 and from 6 to 3, and from 2 to 4 and then 5.
  const std::vector<WaySample::Way> ways = {{0, kNoNode}, {3, 0},       {4, 1}, {1, kNoNode},
                                            {3, 3},       {6, kNoNode}, {3, 5}, {2, kNoNode},
                                            {4, 7},       {5, 8}};
  WaySample sample(7, ways);
  EXPECT_EQ(sample.TakeBusiest(), 3);
  EXPECT_EQ(sample.ways_left(), 6);
}

}  // namespace
}  // namespace gridreach::network

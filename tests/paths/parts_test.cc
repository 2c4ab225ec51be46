// The small types that the sparse search is made of.

#include <set>

#include "paths/graph/core.h"
#include "paths/sparse/agenda.h"
#include "paths/sparse/envelope.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

constexpr int32_t kWidth = 30;

std::vector<Metric<Narrow>> AllMetrics() {
  return {Metric<Narrow>({Diagonal::kNever}), Metric<Narrow>({Diagonal::kClear}),
          Metric<Narrow>({Diagonal::kClear, DiagonalCost::kOne})};
}

// The distances from a random cell, some rows away, that cost something to reach.
Cone<Narrow> AnyCone(const Metric<Narrow>& metric, Dice& dice) {
  const int32_t x = dice.Between(0, kWidth);
  const Narrow cost = dice.Between(0, 6) * metric.straight + dice.Between(0, 6) * metric.slant;
  return Cone<Narrow>{x, x, x, 0, cost}.Cross(
      {{0, 0, kWidth}, {dice.Between(0, 8), 0, kWidth}, false}, metric);
}

TEST(Metric, DecodesEveryLength) {
  Dice dice(1);
  const Metric<Narrow> narrow({Diagonal::kClear});
  const Metric<Wide> wide({Diagonal::kClear});
  for (int i = 0; i < 1000; ++i) {
    const int64_t ones = dice.Between(0, 300'000'000);
    const int64_t roots = dice.Between(0, 300'000'000);
    const Length small =
        narrow.Decode(ones * narrow.straight + roots * (narrow.straight + narrow.slant));
    const Length big =
        wide.Decode((ones * wide.straight + roots * (wide.straight + wide.slant)) << 20);
    ASSERT_EQ(std::pair(small.ones, small.roots), std::pair(ones, roots));
    ASSERT_EQ(std::pair(big.ones, big.roots), std::pair(ones << 20, roots << 20));
  }
}

TEST(Cone, CrossesByTheBestColumn) {
  Dice dice(2);
  for (const Metric<Narrow>& metric : AllMetrics()) {
    for (int i = 0; i < 2000; ++i) {
      const Cone<Narrow> cone = AnyCone(metric, dice);
      const int32_t x1 = dice.Between(0, kWidth);
      const gridreach::Run gap = {x1, dice.Between(x1, kWidth)};
      const int32_t dy = dice.Between(1, 9);
      const Cone<Narrow> crossed =
          cone.Cross({{0, 0, kWidth}, {dy, gap.x1, gap.x2}, false}, metric);
      for (int32_t x = gap.x1; x <= gap.x2; ++x) {
        Narrow best = INT64_MAX;
        for (int32_t via = gap.x1; via <= gap.x2; ++via) {
          best = std::min(best, cone.At(via, metric) + metric.Distance({via, 0}, {x, dy}));
        }
        ASSERT_EQ(crossed.At(x, metric), best);
      }
    }
  }
}

TEST(Cone, MeetsAndHeadsByTheBestColumn) {
  Dice dice(3);
  for (const Metric<Narrow>& metric : AllMetrics()) {
    for (int i = 0; i < 2000; ++i) {
      const Cone<Narrow> cone = AnyCone(metric, dice);
      const Cone<Narrow> other = AnyCone(metric, dice);
      const Point target = dice.In({0, -9, kWidth, 9});
      Narrow meet = INT64_MAX;
      Narrow toward = INT64_MAX;
      for (int32_t x = 0; x <= kWidth; ++x) {
        meet = std::min(meet, cone.At(x, metric) + other.At(x, metric));
        toward = std::min(toward, cone.At(x, metric) + metric.Distance({x, 0}, target));
      }
      ASSERT_EQ(cone.Meet(other, metric), meet);
      ASSERT_EQ(cone.Toward(0, target, metric), toward);
    }
  }
}

TEST(Envelope, IsTheLeastOfItsCones) {
  Dice dice(4);
  for (const Metric<Narrow>& metric : AllMetrics()) {
    EnvelopeMerger<Narrow> merger(metric);
    for (int round = 0; round < 3000; ++round) {
      std::vector<Cone<Narrow>> envelope;
      std::vector<Narrow> least(kWidth + 1, INT64_MAX);
      for (int i = 0; i < 10; ++i) {
        Cone<Narrow> cone = AnyCone(metric, dice);
        const std::vector<Narrow> before = least;
        for (int32_t x = 0; x <= kWidth; ++x) least[x] = std::min(least[x], cone.At(x, metric));
        ASSERT_TRUE(!merger.IsCovered(envelope, cone) || least == before);
        ASSERT_EQ(merger.Lower(envelope, cone), least != before);
        for (int32_t x = 0; x <= kWidth; ++x) {
          Narrow value = INT64_MAX;
          for (const auto& own : ConesOver<Narrow>(envelope, x, x)) {
            value = std::min(value, own.At(x, metric));
          }
          ASSERT_EQ(value, least[x]);
        }
      }
    }
  }
}

TEST(Envelope, HealsTheSplitBehindAnObstacle) {
  const Metric<Narrow> metric({Diagonal::kClear});
  const Cone<Narrow> whole = {0, 5, 20, 0, 0};
  EnvelopeMerger<Narrow> merger(metric);
  std::vector<Cone<Narrow>> envelope;
  for (Cone<Narrow> half : {whole.Clip({0, 9}, metric), whole.Clip({10, 20}, metric)}) {
    EXPECT_TRUE(merger.Lower(envelope, half));
  }
  EXPECT_EQ(envelope.size(), 1);
}

TEST(BitTree, FindsTheNextMemberEitherWay) {
  constexpr int32_t kRows = 300'000;
  Dice dice(5);
  BitTree rows;
  rows.Reset(kRows);
  std::set<NodeId> model;
  for (int i = 0; i < 20'000; ++i) {
    const NodeId row = dice.Between(0, kRows - 1);
    const auto after = model.lower_bound(row);
    const auto beyond = model.upper_bound(row);
    ASSERT_EQ(rows.Next<true>(row), after == model.end() ? kNoId : *after);
    ASSERT_EQ(rows.Next<false>(row), beyond == model.begin() ? kNoId : *std::prev(beyond));
    if (after != model.end() && !dice.OneIn(3)) {
      rows.Erase(*after);
      model.erase(after);
    } else {
      rows.Insert(row);
      model.insert(row);
    }
  }
}

TEST(Agenda, GivesEveryNodeBelowTheCutoffOnceAndTheLeastFirst) {
  Dice dice(6);
  std::vector<Narrow> keys(500);
  Agenda<Narrow> agenda;
  agenda.Reset(keys.size(), 1, /*origin=*/200, /*down_first=*/true);
  for (NodeId node = 0; node < keys.size(); ++node)
    agenda.Defer(keys[node] = dice.Between(1, 999), {node});
  const Narrow least = std::ranges::min(keys);
  constexpr Narrow kCutoff = 600;
  std::vector<NodeId> given;
  while (agenda.StartPhase(kCutoff, [&](const auto& cone) { agenda.MarkDue(cone.node); })) {
    for (NodeId node = 0; (node = agenda.Next()) != kNoId; agenda.Count(/*repeat=*/false))
      given.push_back(node);
  }
  EXPECT_EQ(keys.at(given.at(0)), least);
  EXPECT_EQ(given.size(), std::ranges::count_if(keys, [](Narrow key) { return key < kCutoff; }));
  EXPECT_EQ(std::set(given.begin(), given.end()).size(), given.size());
}

// Rows that each touch the last, and that may turn round.
std::vector<Row> AnyChain(bool cuts_corners, Dice& dice) {
  std::vector<Row> rows = {{0, 0, kWidth}};
  for (int count = dice.Between(1, 12); std::ssize(rows) <= count;) {
    const Row last = rows.back();
    const int32_t down = dice.OneIn(5) ? -1 : 1;
    const int32_t x1 = dice.Between(0, kWidth);
    const Row next = dice.OneIn(3) ? Row{last.y + down * dice.Between(1, 9), last.x1, last.x2}
                                   : Row{last.y + down, x1, dice.Between(x1, kWidth)};
    if (Gap({last.x1, last.x2}, {next.x1, next.x2}) <= (cuts_corners ? 1 : 0)) rows.push_back(next);
  }
  return rows;
}

SOAK_TEST(Tube, CarriesAConeAsCrossingRowByRowDoes) {
  Dice dice(Seed());
  for (int round = 0; round < 20'000; ++round) {
    const Metric<Narrow> metric({kRules.at(round % 4), static_cast<DiagonalCost>(round % 3 / 2)});
    const std::vector<Row> rows = AnyChain(metric.cuts_corners, dice);
    const Cone<Narrow> first = AnyCone(metric, dice);
    Cone<Narrow> expected = first;
    std::vector<Tube> tubes;
    for (size_t i = 1; i < rows.size(); ++i) {
      expected = expected.Cross({rows[i - 1], rows[i], metric.cuts_corners}, metric);
      tubes.push_back(Tube::Of({rows[i - 1], rows[i], metric.cuts_corners}, metric.diagonals));
    }
    while (tubes.size() > 1) {  // In any order.
      const int32_t i = dice.Between(1, static_cast<int32_t>(tubes.size()) - 1);
      tubes[i - 1] = tubes[i - 1].Then(tubes[i]);
      tubes.erase(tubes.begin() + i);
    }
    const Cone<Narrow> carried = tubes[0].Carry(first, metric);
    for (int32_t x = rows.back().x1; x <= rows.back().x2; ++x) {
      ASSERT_EQ(carried.At(x, metric), expected.At(x, metric)) << round;
      ASSERT_EQ(tubes[0].Reversed().Carry(Cone<Narrow>::Of(x), metric).Meet(first, metric),
                expected.At(x, metric));
    }
  }
}

Core CoreOf(const Map& map, Diagonal rule = Diagonal::kNever) {
  return Ok(Core::Build(map.bounds(), Ok(Compress(map.bounds(), ObstaclesOf(map), rule)), rule));
}

TEST(Core, HasNodesOnlyForIslands) {
  EXPECT_EQ(CoreOf(Ok(Generate("maze", {.width = 999, .height = 999}))).edges.size(), 0);
  const Core core = CoreOf(MapOf("...../.#.#./.#.#./...#."));
  EXPECT_EQ(core.node_count(), 2);
  EXPECT_EQ(core.edges.size(), 2);
}

TEST(Core, PutsALoopThatHangsByOneNodeInAPocket) {
  const Core core = CoreOf(MapOf(".../.#./.../#.#/.../.#./..."));
  ASSERT_EQ(core.node_count(), 4);
  EXPECT_FALSE(core.nodes[3].PocketHolds(core.nodes[1].order));
  EXPECT_TRUE(core.nodes[1].PocketHolds(core.nodes[3].order));
}

SOAK_TEST(Core, SaysWhichLegsAreClear) {
  ForManyScenes({.side = 30}, [](const Scene& scene, Dice& dice) {
    const Core core = CoreOf(scene.map, scene.model.diagonal);
    const Oracle oracle(scene.map, scene.model);
    for (int i = 0; i < 30; ++i) {
      const Point from = dice.In(scene.map.bounds());
      const Point step = dice.In({-1, -1, 1, 1});
      if (!oracle.IsUsable(from) || step == Point{}) continue;
      if (scene.model.diagonal == Diagonal::kNever && step.x * step.y != 0) continue;
      bool clear = true;
      for (Point to = from; scene.map.bounds().Contains(to); to = {to.x + step.x, to.y + step.y}) {
        ASSERT_EQ(core.PlaceOf(to).has_value(), oracle.IsUsable(to));
        if (oracle.IsUsable(to)) {
          ASSERT_EQ(core.IsClear(*core.PlaceOf(from), *core.PlaceOf(to)), clear) << Query{from, to};
        }
        clear = clear && oracle.CanStep(to, {to.x + step.x, to.y + step.y});
      }
    }
  });
}

}  // namespace
}  // namespace gridreach

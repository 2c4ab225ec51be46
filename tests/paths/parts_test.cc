// The small types that the sparse search is made of.

#include <set>

#include "paths/graph/row_graph.h"
#include "paths/sparse/agenda.h"
#include "paths/sparse/envelope.h"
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
  return Cone<Narrow>{x, x, x, 0, cost}.Cross({x, x}, dice.Between(0, 8), {0, kWidth}, metric);
}

TEST(Metric, DecodesEveryLength) {
  Dice dice(1);
  const Metric<Narrow> narrow({Diagonal::kClear});
  const Metric<Wide> wide({Diagonal::kClear});
  for (int i = 0; i < 1000; ++i) {
    const int64_t ones = dice.Between(0, 300'000'000);
    const int64_t roots = dice.Between(0, 300'000'000);
    const Length small = narrow.Decode(ones * narrow.straight + roots * Metric<Narrow>::kD);
    const Length big = wide.Decode((ones * wide.straight + roots * Metric<Wide>::kD) << 20);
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
      const Cone<Narrow> crossed = cone.Cross(gap, dy, gap, metric);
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
        ASSERT_EQ(merger.Lower(envelope, cone), least != before);
        for (int32_t x = 0; x <= kWidth; ++x) {
          Narrow value = INT64_MAX;
          for (const auto& own : ConesOver<Narrow>(envelope, x, x)) {
            value = std::min(value, own.At(x, metric));
          }
          ASSERT_EQ(value, least[x]);
          ASSERT_EQ(std::min(before[x], cone.At(x, metric)), least[x]);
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
  for (Cone<Narrow> half : {whole.Clip(0, 9, metric), whole.Clip(10, 20, metric)}) {
    EXPECT_TRUE(merger.Lower(envelope, half));
  }
  EXPECT_EQ(envelope.size(), 1);
}

TEST(RowSet, FindsTheNextMemberEitherWay) {
  constexpr int32_t kRows = 300'000;
  Dice dice(5);
  RowSet rows;
  rows.Reserve(kRows);
  std::set<RowId> model;
  for (int i = 0; i < 20'000; ++i) {
    const RowId row = dice.Between(0, kRows - 1);
    const auto after = model.lower_bound(row);
    const auto beyond = model.upper_bound(row);
    ASSERT_EQ(rows.Next<true>(row), after == model.end() ? RowSet::kNone : *after);
    ASSERT_EQ(rows.Next<false>(row), beyond == model.begin() ? RowSet::kNone : *std::prev(beyond));
    if (after != model.end() && !dice.OneIn(3)) {
      rows.Erase(*after);
      model.erase(after);
    } else {
      rows.Insert(row);
      model.insert(row);
    }
  }
}

TEST(Agenda, GivesEveryRowBelowTheBestOnceAndTheLeastFirst) {
  Dice dice(6);
  std::vector<Narrow> keys(500);
  Agenda<Narrow> agenda;
  agenda.Reset(keys.size(), 1, true);
  for (RowId row = 0; row < keys.size(); ++row) agenda.Add(row, keys[row] = dice.Between(1, 999));
  const auto key_of = [&](RowId row) { return keys[row]; };
  const Narrow least = std::ranges::min(keys);
  constexpr Narrow kBest = 600;
  constexpr Narrow kDone = 5000;
  RowId row = agenda.Next(kBest, key_of);
  EXPECT_EQ(keys.at(row), least);
  for (; row != RowSet::kNone; row = agenda.Next(kBest, key_of)) {
    ASSERT_NE(std::exchange(keys[row], kDone), kDone);
    agenda.Count(/*repeat=*/false);
  }
  EXPECT_GE(std::ranges::min(keys), kBest);
}

TEST(RowGraph, PutsADeadEndInAPocket) {
  const Map map = MapOf("...../.#.#./.#.#./...#.");
  const RowGraph graph(Ok(Compress(map.bounds(), ObstaclesOf(map), Diagonal::kNever)));
  // The rooms are the top row, the three corridors, and the row that joins the first two.
  const Row& dead_end = graph[graph.PlaceOf({4, 1}, 3).top];
  const Row& loop = graph[graph.PlaceOf({0, 1}, 1).top];
  const Row& other_side = graph[graph.PlaceOf({2, 1}, 2).top];
  EXPECT_FALSE(dead_end.PocketHolds(loop.order));
  EXPECT_TRUE(loop.PocketHolds(other_side.order));
}

}  // namespace
}  // namespace gridreach

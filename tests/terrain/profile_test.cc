#include "paths/terrain/profile.h"

#include <map>

#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

using Lengths = std::map<int32_t, double>;  // By cell.

// Its slopes are whole, so that it often ties with another.
std::vector<Piece> PickProfile(Dice& dice, Span span) {
  std::vector<Piece> pieces;
  for (int32_t first = span.first; first <= span.last; first = pieces.back().span.last + 1) {
    const int32_t last = std::min(first + dice.Between(0, 9), span.last);
    const double slope = dice.Between(-4, 4);
    pieces.push_back({{first, last},
                      slope < 0 ? last : first,
                      dice.Between(0, 1),
                      1.0 * dice.Between(1, 30),
                      slope});
  }
  return pieces;
}

Span PickSpan(Dice& dice, Span within) {
  const int32_t first = dice.Between(within.first, within.last);
  return {first, dice.Between(first, within.last)};
}

Lengths LengthsOf(Profile profile, int32_t source = -1) {
  Lengths lengths;
  for (size_t i = 0; i < profile.size(); ++i) {
    const Piece& piece = profile[i];
    EXPECT_FALSE(piece.span.empty());
    EXPECT_TRUE(i == 0 || profile[i - 1].span.last + 1 == piece.span.first);
    for (int32_t cell = piece.span.first; cell <= piece.span.last; ++cell) {
      EXPECT_GE(piece.At(cell), piece.base) << "the anchor is not at the lower end";
      if (source < 0 || source == piece.source) lengths[cell] = piece.At(cell);
    }
  }
  return lengths;
}

Lengths SpreadByCells(const Lengths& lengths, Span from, const Move& move, Span to) {
  Lengths spread;
  for (const auto& [cell, length] : lengths) {
    for (int32_t other = to.first; other <= to.last; ++other) {
      if (!from.Contains(cell) || std::abs(other - cell) > move.reach) continue;
      double& least = spread.try_emplace(other, INFINITY).first->second;
      least = std::min(least, length + move.base + move.slope * std::abs(other - cell));
    }
  }
  return spread;
}

SOAK_TEST(Profile, SpreadsAsCellsDo) {
  Dice dice(Seed());
  ProfileBuilder builder(Rounding(1));
  for (int round = 0; round < 1500; ++round) {
    const std::vector<Piece> profile = PickProfile(dice, {-20, 20});
    const Span from = PickSpan(dice, {-20, 20});
    const Span to = PickSpan(dice, {-30, 30});
    const double slope = dice.Between(0, 6) / 2.0;
    const Move move = dice.OneIn(3) ? Move::Along(slope) : Move{dice.Between(0, 12), slope, 7};
    const Profile spread = builder.Spread(profile, from, move, to);
    ASSERT_EQ(LengthsOf(spread), SpreadByCells(LengthsOf(profile), from, move, to));
    const Lengths of_one = SpreadByCells(LengthsOf(profile, 1), from, move, to);
    for (const auto& [cell, length] : LengthsOf(spread, 1)) ASSERT_EQ(of_one.at(cell), length);
  }
}

SOAK_TEST(Profile, IsLoweredAsCellsAre) {
  Dice dice(Seed());
  ProfileBuilder builder(Rounding(1));
  for (int round = 0; round < 1500; ++round) {
    const std::vector<Piece> old = PickProfile(dice, {-15, 15});
    const std::vector<Piece> offer = PickProfile(dice, PickSpan(dice, {-15, 15}));
    Lengths expected = LengthsOf(old);
    Span expected_gain;
    for (const auto& [cell, length] : LengthsOf(offer)) {
      if (length >= expected[cell]) continue;
      expected[cell] = length;
      expected_gain = expected_gain.Hull({cell, cell});
    }
    Span gain;
    ASSERT_EQ(LengthsOf(builder.Lower(old, offer, gain)),
              expected_gain.empty() ? Lengths() : expected);
    ASSERT_EQ(gain, expected_gain);
    ASSERT_EQ(builder.Improves(old, offer), !gain.empty());
  }
}

SOAK_TEST(Profile, TurnsAsCellsDo) {
  Dice dice(Seed());
  ProfileBuilder builder(Rounding(1));
  for (int round = 0; round < 500; ++round) {
    const std::vector<Piece> profile = PickProfile(dice, {-15, 15});
    const Span from = PickSpan(dice, {-15, 15});
    const int32_t corner = dice.OneIn(2) ? -15 : 15;
    const int way = dice.OneIn(2) ? -1 : 1;
    Lengths expected;
    for (const auto& [cell, length] : LengthsOf(profile)) {
      const int32_t depth = std::abs(cell - corner);
      if (from.Contains(cell)) expected[3 + way * depth] = length + 5 * depth;
    }
    ASSERT_EQ(LengthsOf(builder.Turn(profile, from, corner, 3, way, 5)), expected);
  }
}

SOAK_TEST(Profile, KnowsItsBestCellForATarget) {
  Dice dice(Seed());
  for (int round = 0; round < 3000; ++round) {
    const StepCosts steps({kRules.at(dice.Between(0, 1)), DiagonalCost(dice.Between(0, 1))},
                          Direction::kOutward);
    const Piece piece = PickProfile(dice, {0, 9})[0];
    const int32_t target = dice.Between(-9, 18);
    const int32_t lines = dice.Between(0, 9);
    const double cost = PickCost(dice);
    const auto by = [&](int32_t x) { return piece.At(x) + cost * steps.Length(x - target, lines); };
    double least = INFINITY;
    for (int32_t x = 0; x <= piece.span.last; ++x) least = std::min(least, by(x));
    ASSERT_TRUE(Agree(by(BestCell(piece, target, lines, steps.PaceOn(cost))), least));
  }
}

TEST(Profile, JoinsPiecesThatAreInLine) {
  const std::vector<Piece> slope = {
      {{0, 0}, 0, 0, 1, 0}, {{1, 4}, 1, 0, 1.1, 0.1}, {{5, 9}, 5, 0, 1.5, 0.1}};
  ProfileBuilder builder(Rounding(1));
  EXPECT_EQ(builder.Spread(slope, {0, 9}, Move::Along(1), {0, 9}).size(), 1);
}

}  // namespace
}  // namespace gridreach

#include "fuzz/targets.h"
#include "support/files.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

using Gri = FileTest;

// Sets a byte, and makes the checksums right again.
std::string Forged(std::string bytes, size_t offset, char value) {
  bytes.at(offset) = value;
  return WithRightChecksums(std::move(bytes));
}

constexpr size_t kFormatVersionAt = 16;
constexpr size_t kVersionAfterTag = 4;

TEST_F(Gri, AnswersRightUnderItsOwnModelOrAnotherOrWithADerivedSectionSkipped) {
  ForManyScenes({.side = 16, .movers = true, .count = 200}, [&](const Scene& scene, Dice& dice) {
    const Map map = Stretch(scene.map.bounds(), dice.OneIn(2) ? 1 : 12, dice)(scene.map);
    Ok(SaveIndex(Ok(Index::Build(map, scene.model)), PathOf("a.gri")));
    std::string bytes = Contents(PathOf("a.gri"));
    if (dice.OneIn(4))
      bytes = Forged(bytes, bytes.find(dice.OneIn(2) ? "REGN" : "CORE") + kVersionAfterTag, 99);
    ReadOptions options;
    if (dice.OneIn(2)) options.model.diagonal = kRules.at(dice.Between(0, 3));
    if (dice.OneIn(3)) options.model.agent = dice.Between(1, 2);
    const Index index = Ok(OpenIndex(Write("a.gri", bytes), options));
    ASSERT_EQ(index.model(), options.model.Over(scene.model, 1));
    ASSERT_EQ(ObstaclesOf(index.ToMap()), ObstaclesOf(map));

    const Oracle oracle(map, index.model());
    PathFinder finder(index);
    for (int i = 0; i < 10; ++i) {
      const Query q = {dice.Near(index.bounds()), dice.Near(index.bounds())};
      const Path path = Ok(finder.Find(q.from, q.to));
      ASSERT_EQ(path.outcome(), oracle.Reach(q.from, q.to));
      ASSERT_TRUE(!path.found() || oracle.IsShortest(path, q.from, q.to));
    }
  });
}

// Never make this file again: it stands for those that users have stored.
TEST_F(Gri, Version1OpensWhole) {
  const Index index = Ok(OpenIndex(SourceFile("tests/store/version1.gri")));
  EXPECT_EQ(PictureOf(index.ToMap()), "..#.../..#.../....../.....#");
  EXPECT_EQ(index.bounds(), (Rect{-1, -2, 4, 1}));
  EXPECT_EQ(index.model(), (Model{Diagonal::kGraze, DiagonalCost::kOne, 1, 0.5}));
  EXPECT_EQ(index.legend().frame, (Frame{0.25, {1.5, -2}, 0.125}));
  EXPECT_EQ(index.legend().start, (Point{-1, -2}));
  EXPECT_EQ(index.legend().goal, (Point{4, -2}));
  EXPECT_EQ((*index.legend().costs)[5], 3);
  EXPECT_EQ(Ok(PathFinder(index).Find({-1, -2}, {4, -2})).length(), 7);
}

TEST_F(Gri, Version1WithAnAgentOpensWhole) {
  const Index index = Ok(OpenIndex(SourceFile("tests/store/version1-agent.gri")));
  EXPECT_THAT(index.ToMap().ToRects(), ElementsAre(Rect{7, 3, 7, 3}, Rect{0, 10, 99'996, 10}));
  EXPECT_EQ(index.model(), (Model{.diagonal = Diagonal::kClear, .agent = 3}));
  EXPECT_EQ(index.Reach({0, 0}, {0, 20}), Outcome::kReachable);
  EXPECT_EQ(index.Reach({0, 0}, {0, 9}), Outcome::kGoalBlocked);
}

TEST_F(Gri, KeepsZonesGoalsAndAMask) {
  Map map = Ok(Map::FromMask({{0, 1, 0, 0, 0, 0}}, 3, 2));
  map.legend().goals = {{0, 0}, {2, 1}};
  Ok(map.legend().AddZones(map.bounds(), {{{{0, 1, 2, 1}, 2.5}}}));
  const Model model = {.step_cost = StepCost::kMean};
  const Index index = Ok(DecodeIndex(EncodeIndex(Ok(Index::Build(map, model)))));
  EXPECT_EQ(PictureOf(index.ToMap()), ".#./...");
  EXPECT_EQ(index.model(), model);
  EXPECT_EQ(index.legend().goals, map.legend().goals);
  EXPECT_EQ(*index.legend().zones, *map.legend().zones);
}

TEST_F(Gri, TheFirstPathBuildsNothing) {
  Ok(SaveIndex(Ok(Index::Build(Ok(Generate("coast", {.count = 500})))), PathOf("a.gri")));
  const Index index = Ok(OpenIndex(PathOf("a.gri")));
  const Query query = Ok(RandomPairs(Ok(Index::Build(index.ToMap())), 1))[0];
  const StageLog stages;
  EXPECT_TRUE(Ok(PathFinder(index).Find(query.from, query.to)).found());
  EXPECT_THAT(stages.count, IsEmpty());
}

TEST_F(Gri, ACutChangedOrNewerFileIsRefused) {
  const std::string bytes = EncodeIndex(IndexOf("..#/#../..."));
  for (size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    ASSERT_FALSE(DecodeIndex(changed).ok()) << i;
    ASSERT_FALSE(DecodeIndex(bytes.substr(0, i)).ok()) << i;
  }
  EXPECT_THAT(ErrorOf(DecodeIndex(bytes + "x")), HasSubstr("changed"));
  EXPECT_THAT(ErrorOf(DecodeIndex(Forged(bytes, kFormatVersionAt, 3))), HasSubstr("newer"));
  EXPECT_THAT(ErrorOf(DecodeIndex(Forged(bytes, bytes.find("OBST") + kVersionAfterTag, 2))),
              HasSubstr("newer"));
  EXPECT_THAT(Load("a.gri", ""), HasSubstr("not a saved gridreach index"));
  EXPECT_THAT(Load("a.gri", bytes, {.unknown_is_free = true}), HasSubstr("`unknown`"));
}

// The sanitizer builds catch a stray read here.
TEST_F(Gri, AForgedFileIsRefusedOrHarmless) {
  Ok(SaveIndex(IndexOf("....#/.#.#./..#../#....", {Diagonal::kGraze}), PathOf("a.gri")));
  const std::string bytes = Contents(PathOf("a.gri"));
  int refused = 0;
  for (size_t i = 32; i < bytes.size(); ++i) {
    for (const char value : {'\x01', '\x7f', '\xff'}) {
      refused += RunFuzzTarget("gri", Forged(bytes, i, value)) ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 300);
}

TEST_F(Gri, AnOpenIndexOutlivesTheReplacementOfItsFile) {
  Ok(SaveIndex(IndexOf(".#."), PathOf("a.gri")));
  const Index old = Ok(OpenIndex(PathOf("a.gri")));
  Write("a.gri", "");  // In place, as cp does.
  Ok(SaveIndex(IndexOf("..."), PathOf("a.gri")));
  EXPECT_EQ(old.Reach({0, 0}, {2, 0}), Outcome::kUnreachable);
  EXPECT_EQ(Ok(OpenIndex(PathOf("a.gri"))).Reach({0, 0}, {2, 0}), Outcome::kReachable);
}

}  // namespace
}  // namespace gridreach

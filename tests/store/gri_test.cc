#include "fuzz/targets.h"
#include "support/files.h"
#include "support/oracle.h"
#include "support/scenes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gridreach {
namespace {

using Gri = FileTest;

// Sets a byte, and makes the checksum right again.
std::string Forged(std::string bytes, size_t offset, char value) {
  bytes[offset] = value;
  const uint64_t checksum = XXH3_64bits(&bytes[16], bytes.size() - 16);
  std::memcpy(&bytes[8], &checksum, sizeof checksum);
  return bytes;
}

constexpr size_t kFormatVersionAt = 16;
constexpr size_t kLayoutVersionAt = 20;

TEST_F(Gri, AnswersRightUnderItsOwnModelOrAnotherOrAnotherLayout) {
  ForManyScenes({.side = 16, .movers = true}, [&](const Scene& scene, Dice& dice) {
    std::string bytes = EncodeIndex(Ok(Index::Build(scene.map, scene.model)));
    if (dice.OneIn(4)) bytes = Forged(bytes, kLayoutVersionAt, 99);
    ReadOptions options;
    if (dice.OneIn(2)) options.model.diagonal = kRules.at(dice.Between(0, 3));
    if (dice.OneIn(3)) options.model.agent = dice.Between(1, 2);
    const Index index = Ok(OpenIndex(Write("a.gri", bytes), options));
    ASSERT_EQ(index.model(), options.model.Over(scene.model, 1));
    ASSERT_EQ(ObstaclesOf(index.ToMap()), ObstaclesOf(scene.map));

    const Oracle oracle(scene.map, index.model());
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
  EXPECT_EQ(index.legend().costs->at(5), 3);
  EXPECT_EQ(Ok(PathFinder(index).Find({-1, -2}, {4, -2})).length(), 7);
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
  EXPECT_THAT(ErrorOf(DecodeIndex(Forged(bytes, kFormatVersionAt, 2))), HasSubstr("newer"));
  EXPECT_THAT(Load("a.gri", ""), HasSubstr("not a saved gridreach index"));
  EXPECT_THAT(Load("a.gri", bytes, {.unknown_is_free = true}), HasSubstr("--unknown"));
}

// The sanitizer builds catch a stray read here.
TEST_F(Gri, AForgedFileIsRefusedOrHarmless) {
  const std::string bytes = EncodeIndex(IndexOf("..#../#.#../..#.#/.###."));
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
  Ok(SaveIndex(IndexOf("..."), PathOf("a.gri")));
  EXPECT_EQ(old.Reach({0, 0}, {2, 0}), Outcome::kUnreachable);
  EXPECT_EQ(Ok(OpenIndex(PathOf("a.gri"))).Reach({0, 0}, {2, 0}), Outcome::kReachable);
}

}  // namespace
}  // namespace gridreach

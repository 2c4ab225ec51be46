// What can go wrong only where size_t has 32 bits.

#include <fstream>
#include <iterator>

#include "support/scenes.h"

namespace gridreach {
namespace {

TEST(Sizes, AreOf32BitsInThisBuild) { EXPECT_EQ(sizeof(size_t), 4); }

TEST(Sizes, AnIndexThatWasSavedWith64BitsOpens) {
  for (const std::string kind : {"blocks", "caves", "coast"}) {
    std::ifstream file(GRIDREACH_SAVED "/" + kind + ".gri", std::ios::binary);
    const Index saved = Ok(DecodeIndex(std::string(std::istreambuf_iterator<char>(file), {})));
    const Index built = Ok(Index::Build(Ok(Generate(kind, {700, 500})), {Diagonal::kClear}));
    EXPECT_EQ(PictureOf(saved.ToMap()), PictureOf(built.ToMap())) << kind;
    PathFinder from_saved(saved);
    PathFinder from_built(built);
    Dice dice(1);
    for (int i = 0; i < 100; ++i) {
      const Query query = {dice.In(built.bounds()), dice.In(built.bounds())};
      ASSERT_EQ(saved.Reach(query.from, query.to), built.Reach(query.from, query.to)) << kind;
      ASSERT_DOUBLE_EQ(Ok(from_saved.Find(query.from, query.to)).length(),
                       Ok(from_built.Find(query.from, query.to)).length());
    }
  }
}

// Each of these areas is a small number, once it is cut to 32 bits.
TEST(Sizes, AnAreaThatWrapsMatchesNoArray) {
  const Rect wraps = Rect::OfSize(65'537, 65'536);
  const size_t cut = 65'536;
  Map map(wraps);
  map.Block({5, 5});
  std::vector<uint8_t> mask(cut);
  std::vector<int32_t> labels(cut);
  std::vector<double> lengths(cut, 1);
  EXPECT_FALSE(Map::FromMask(mask, wraps.width(), wraps.height()).ok());
  EXPECT_FALSE(OutlineOfMask(mask, wraps.width(), wraps.height()).ok());
  EXPECT_FALSE(map.ToMask(wraps, mask).ok());
  EXPECT_FALSE(map.SetCosts(lengths).ok());
  const Index index = Ok(Index::Build(map));
  EXPECT_FALSE(index.Labels(wraps, labels).ok());
  EXPECT_FALSE(Ok(Field::Build(index, std::array{Point{}})).Fill(wraps, lengths).ok());
  EXPECT_FALSE(PathFinder(index, {.method = Method::kBfs}).Find({0, 0}, wraps.high()).ok());
}

// A bitmap of this map would have 2^32 words.
TEST(Sizes, AMapWhoseBitmapWouldWrapIsNotTakenForASmallOne) {
  Map map(Rect::OfSize(64 * 65'535, 65'536));
  map.Block({0, 9, map.bounds().x2, 9});
  for (int32_t x = 0; x < 999; ++x) map.Block({4'000 * x, 20 + x});
  const Index index = Ok(Index::Build(map));
  EXPECT_EQ(index.Reach({1, 0}, map.bounds().high()), Outcome::kUnreachable);
  EXPECT_EQ(index.Reach({1, 10}, map.bounds().high()), Outcome::kReachable);
}

}  // namespace
}  // namespace gridreach

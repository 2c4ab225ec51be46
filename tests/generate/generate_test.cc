#include "support/scenes.h"

namespace gridreach {
namespace {

uint64_t Fingerprint(const Map& map) {
  uint64_t hash = 0;
  for (const Rect& r : ObstaclesOf(map)) {
    for (const uint32_t number : {r.x1, r.y1, r.x2, r.y2}) hash = hash * 1'000'003 + number;
  }
  return hash;
}

// Users rely on a seed giving the same map on every machine and in every release.
TEST(Generate, ASeedGivesAFixedMap) {
  const std::map<std::string, uint64_t> fingerprints = {
      {"scatter", 679315265020717628U}, {"blocks", 5040780330602839638U},
      {"rings", 4704009206945747546U},  {"clusters", 11692625191540839746U},
      {"comb", 13344302203234957U},     {"serpentine", 8639563460120761314U},
      {"maze", 12050814777561391805U}};
  for (const auto& [kind, expected] : fingerprints) {
    EXPECT_EQ(Fingerprint(Ok(Generate(kind, {300, 200, {}, 7}))), expected) << kind;
    EXPECT_NE(Fingerprint(Ok(Generate(kind, {300, 200, {}, 8}))), expected) << kind;
  }
}

TEST(Generate, MakesWhatItIsAskedFor) {
  EXPECT_EQ(Ok(Generate("scatter", {100, 100, 5000})).obstacle_count(), 5000);
  EXPECT_EQ(Ok(Index::Build(Ok(Generate("maze", {999, 499})))).region_count(), 1);
  EXPECT_GT(Ok(Index::Build(Ok(Generate("rings", {.count = 0})))).region_count(), 900);
  EXPECT_EQ(ObstaclesOf(Ok(Generate("serpentine", {50, 90, {}, 1, true}))),
            ObstaclesOf(Transposed(Ok(Generate("serpentine", {90, 50})))));
}

TEST(Generate, EveryKindFitsAThinMapByDefault) {
  for (const char* kind : {"scatter", "blocks", "rings", "clusters", "comb", "serpentine", "maze",
                           "caves", "coast", "city", "zones"}) {
    for (const auto [width, height] : {Point{1000, 1}, {3, 1000}, {20'000, 10}, {1, 1}}) {
      EXPECT_EQ(ErrorOf(Generate(kind, {width, height})), "") << kind << " " << width;
    }
  }
}

TEST(Generate, RefusesWhatCannotBeMade) {
  EXPECT_THAT(ErrorOf(Generate("forest", {})), HasSubstr("scatter, blocks"));
  EXPECT_THAT(ErrorOf(Generate("scatter", {10, 10, 100})), HasSubstr("too small"));
  EXPECT_THAT(ErrorOf(Generate("maze", {10, 10, 100})), HasSubstr("twice its count"));
}

}  // namespace
}  // namespace gridreach

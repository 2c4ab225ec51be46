#include "gridreach/weak_points.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

std::vector<Point> CellsOfAll(const std::vector<Rect>& rects) {
  std::vector<Point> cells;
  for (const Rect& rect : rects) std::ranges::copy(CellsOf(rect), back_inserter(cells));
  return cells;
}

// Whether the neighbours of `cell` that shared its region before it was blocked no longer do.
bool PartsItsNeighbours(Point cell, const Oracle& before, const Oracle& after) {
  absl::flat_hash_set<int> regions;
  for (const Point p : CellsOf({cell.x - 1, cell.y - 1, cell.x + 1, cell.y + 1})) {
    if (p != cell && before.RegionOf(p) == before.RegionOf(cell)) regions.insert(after.RegionOf(p));
  }
  return regions.size() > 1;
}

SOAK_TEST(Cuts, AreTheCellsWhoseBlockingSplitsOrParts) {
  size_t all_count = 0;
  size_t between_count = 0;
  ForManyScenes({.side = 13, .movers = true, .count = 300}, [&](const Scene& scene, Dice& dice) {
    const Rect& bounds = scene.map.bounds();
    const Oracle oracle(scene.map, scene.model);
    Map solid(bounds);
    for (const Point cell : CellsOf(bounds)) {
      if (!oracle.IsUsable(cell)) solid.Block(cell);
    }
    std::vector<Query> queries(12);
    for (Query& query : queries) query = {dice.Near(bounds), dice.In(bounds)};

    std::vector<Point> all;
    std::vector<std::vector<Point>> between(queries.size());
    for (const Point cell : CellsOf(bounds)) {
      if (!oracle.IsUsable(cell)) continue;
      Map plugged = solid;
      plugged.Block(cell);
      const Oracle after(plugged, {scene.model.diagonal});
      if (PartsItsNeighbours(cell, oracle, after)) all.push_back(cell);
      for (size_t i = 0; i < queries.size(); ++i) {
        const auto [from, to] = queries[i];
        if (oracle.Reach(from, to) == Outcome::kReachable &&
            after.Reach(from, to) == Outcome::kUnreachable) {
          between[i].push_back(cell);
        }
      }
    }

    const Index index = Ok(Index::Build(scene.map, scene.model));
    ASSERT_THAT(CellsOfAll(Ok(FindCuts(index))), testing::UnorderedElementsAreArray(all));
    all_count += all.size();
    for (size_t i = 0; i < queries.size(); ++i) {
      ASSERT_THAT(CellsOfAll(Ok(FindCuts(index, queries[i].from, queries[i].to))),
                  testing::UnorderedElementsAreArray(between[i]))
          << queries[i];
      between_count += between[i].size();
    }
  });
  EXPECT_GT(all_count, 200);
  EXPECT_GT(between_count, 100);
}

TEST(Cuts, ComeAsRectanglesOnAGiantMap) {
  Map map(Rect::Open());
  map.Block(Rect{-kMaxCoordinate, 0, 76, 999'999'999});
  map.Block(Rect{78, 0, kMaxCoordinate, 999'999'999});
  const Index index = Ok(Index::Build(map));
  EXPECT_THAT(Ok(FindCuts(index)), ElementsAre(Rect{77, -1, 77, 1'000'000'000}));
  EXPECT_THAT(Ok(FindCuts(index, {0, -9}, {77, 500})), ElementsAre(Rect{77, -1, 77, 499}));
  EXPECT_THAT(Ok(FindCuts(index, {0, -9}, {500, -9})), IsEmpty());
}

TEST(Cuts, FindGatesAsWideAsTheMover) {
  const std::string picture = "....../....../....../##..##/....../....../......";
  EXPECT_THAT(Ok(FindCuts(IndexOf(picture))), IsEmpty());
  EXPECT_THAT(Ok(FindCuts(IndexOf(picture, {.agent = 2}))), ElementsAre(Rect{2, 1, 2, 4}));
}

TEST(Cuts, LeaveOutGapsBesideASpeck) {
  EXPECT_THAT(Ok(FindCuts(IndexOf("...../...../#.#.#/...../....."))), IsEmpty());
}

}  // namespace
}  // namespace gridreach

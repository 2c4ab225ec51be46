// The small types under the two searches.

#include <set>

#include "map/rects.h"
#include "paths/dense/bucket_queue.h"
#include "paths/dense/dense_grid.h"
#include "paths/straighten.h"
#include "paths/terrain/overlay.h"
#include "paths/terrain/patch_graph.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

std::vector<double> Painted(const Rect& bounds, std::span<const Zone> zones, double ground) {
  std::vector<double> costs(bounds.area(), ground);
  for (const Zone& zone : zones) {
    for (const Point cell : CellsOf(zone.rect)) costs[CellNumber(bounds, cell)] = zone.cost;
  }
  return costs;
}

TEST(Legend, KeepsTheZonesThatMatter) {
  const Rect bounds = Rect::OfSize(10, 10);
  Legend legend;
  Ok(legend.AddZones(bounds, {{{{0, 0, 5, 5}, 1}, {{20, 20, 30, 30}, 2}}}));
  EXPECT_FALSE(legend.has_terrain());
  Ok(legend.AddZones(bounds, {{{{12, 3, 8, -1}, 2}, {{9, 0, 9, 0}, 1}}}));
  const Legend copy = legend;
  for (const double cost : {0.0, -1.0, 1e101, double{NAN}, double{INFINITY}}) {
    EXPECT_THAT(ErrorOf(legend.AddZones(bounds, {{{bounds, 4}, {bounds, cost}}})),
                HasSubstr("above 0"));
  }
  Ok(legend.AddZones(bounds, {{{bounds, 7}}}));
  EXPECT_THAT(*copy.zones, ElementsAre(Zone{{8, 0, 9, 3}, 2}, Zone{{9, 0, 9, 0}, 1}));
  EXPECT_EQ(legend.zones->size(), 3);
}

SOAK_TEST(Overlay, ShowsTheTopLayerOfEachCellOnce) {
  Dice dice(Seed());
  for (int round = 0; round < 300; ++round) {
    const Rect bounds = {-9, -9, dice.Between(-9, 20), dice.Between(-9, 20)};
    std::vector<Zone> layers(dice.Between(0, 80));
    for (Zone& layer : layers)
      layer = {dice.Obstacle(bounds), dice.OneIn(4) ? kHole : dice.Between(1, 3)};
    const std::vector<double> expected = Painted(bounds, layers, kHole);
    for (const auto flatten : {FlattenZones, FlattenAlongBorders}) {
      const std::vector<Zone> flat = Ok(flatten(bounds, layers, kDefaultMaxRooms));
      ASSERT_EQ(Painted(bounds, flat, kHole), expected);
      int64_t cells = std::ranges::count(expected, kHole);
      for (const Zone& zone : flat) cells += zone.rect.area();
      ASSERT_EQ(cells, bounds.area());
    }
  }
}

TEST(Overlay, CostsNothingForHiddenLayersAndStopsAtTheLimit) {
  std::vector<Zone> lattice;
  for (int32_t i = 0; i < 200; i += 2) {
    lattice.insert(lattice.end(), {{{i, 0, i, 199}, 2}, {{0, i, 199, i}, 3}});
  }
  EXPECT_THAT(ErrorOf(FlattenZones(Rect::Open(), lattice, 5000)), HasSubstr("5000 rooms"));
  lattice.push_back({{-1, -1, 200, 200}, 4});
  EXPECT_THAT(Ok(FlattenAlongBorders(Rect::Open(), lattice, 5000)), ElementsAre(lattice.back()));
}

// Both grids must allow just the oracle's steps, at its costs.
void CheckSteps(const Scene& scene) {
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const PatchGraph graph = Ok(PatchGraph::Build(IndexData::Of(index)));
  const DenseGrid grid = Ok(DenseGrid::Build(IndexData::Of(index)));
  const Oracle oracle(scene.map, scene.model);
  const StepCosts steps(scene.model, Direction::kOutward);
  const std::vector<double> costs = Painted(index.bounds(), *index.legend().zones, 1);
  for (const Point from : CellsOf(index.bounds())) {
    ASSERT_EQ(graph.PatchAt(from).ok(), oracle.IsUsable(from));
    ASSERT_EQ((*grid.costs())[grid.IdOf(from)], costs[grid.IdOf(from)]);
    for (const Point step : std::span(kHeadings).first(steps.diagonals ? 8 : 4)) {
      const std::array<Point, 2> way = {{from, {from.x + step.x, from.y + step.y}}};
      ASSERT_EQ(std::isfinite(grid.CostOf(way, steps)), oracle.CanStep(way[0], way[1]));
      ASSERT_EQ(graph.CostOf(way, steps), grid.CostOf(way, steps)) << Query{way[0], way[1]};
    }
  }
}

SOAK_TEST(Grids, AllowEveryStepAndNoOther) {
  ForManyScenes({.side = 16, .movers = true, .count = 150}, [](Scene scene, Dice& dice) {
    AddZones(scene, dice);
    CheckSteps(scene);
  });
}

TEST(Grids, FlattenZonesThatOverlapAGreatDeal) {
  Scene scene = {Map(Rect::OfSize(90, 90)), {Diagonal::kClear}};
  for (int32_t i = 0; i < 12; ++i) {
    Ok(scene.map.legend().AddZones(scene.map.bounds(), {{{{i, 1, 77 + i, 88 - i}, 2.0 + i}}}));
  }
  CheckSteps(scene);
}

TEST(PatchGraph, CutsUpASideWithManyDoors) {
  Scene scene = {Map(Rect::OfSize(200, 200)), {Diagonal::kGraze}};
  Ok(scene.map.legend().AddZones(scene.map.bounds(), {{{{1, 1, 199, 199}, 2}}}));
  for (int32_t i = 2; i < 200; i += 2) scene.map.BlockAll(std::vector<Point>{{i, 0}, {0, i}});
  const Index index = Ok(Index::Build(scene.map, scene.model));
  const PatchGraph graph = Ok(PatchGraph::Build(IndexData::Of(index)));
  for (const Patch& patch : graph.patches()) {
    for (const Side side : kSides) EXPECT_LT(graph.DoorsOf(patch, side).size(), 48);
  }
  CheckSteps(scene);
}

SOAK_TEST(CostFloor, IsNeverAboveAShortestPath) {
  Dice dice(Seed());
  for (int round = 0; round < 60; ++round) {
    Scene scene = OpenScene(dice, 20, 8);
    const Rect bounds = scene.map.bounds();
    CostFloor floor(Rect::OfSize(dice.Between(1, 900), 1));
    floor.Add(bounds, 1);
    for (const Zone& zone : *scene.map.legend().zones) floor.Add(zone.rect, zone.cost);
    const Point from = dice.In(bounds);
    const std::vector<double> lengths = Oracle(scene.map, scene.model).Distances({from});
    for (const Point to : CellsOf(bounds)) {
      ASSERT_LE(OpenLength(scene.model, from, to),
                floor.Furthest(lengths[CellNumber(bounds, to)]) + 1e-9);
    }
  }
}

SOAK_TEST(BucketQueue, GivesEachEntryOnceAndInOrderOfBucket) {
  Dice dice(Seed());
  BucketQueue<double> queue;
  std::vector<double> taken;
  for (int round = 0; round < 40; ++round) {
    const double width = PickCost(dice);
    queue.Reset(5, width);
    queue.Push(5, 5);
    std::multiset<double> waiting = {5};
    for (int pushed = 0; queue.Take(taken);) {
      ASSERT_FALSE(taken.empty());
      for (const double key : taken) {
        ASSERT_LE(key, *waiting.begin() + 1.001 * width);
        ASSERT_TRUE(waiting.extract(key));
      }
      for (int i = dice.Between(1, 3); i > 0 && ++pushed < 500; --i) {
        const double key = taken[0] + width * std::exp(dice.Between(-30, 90) / 10.0);
        queue.Push(key, *waiting.insert(key));
      }
    }
    ASSERT_THAT(waiting, IsEmpty());
  }
}

TEST(ZeroedArray, IsZeroAgainAtAnySize) {
  for (const size_t size : {1, 1000, 1 << 20}) {
    for (const Usage usage : {Usage::kPart, Usage::kWhole, Usage::kPart}) {
      ZeroedArray<int64_t> array(size, usage);
      EXPECT_EQ(array[0] | array[size - 1], 0);
      array[0] = array[size - 1] = 7;
    }
  }
}

TEST(Straighten, TakesOnlyWaysThatCostNoMore) {
  const Waypoints stairs = {{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {3, 2}, {3, 3}};
  const auto straightened = [&](const Waypoints& dear) {
    Waypoints path = stairs;
    Ok(Straighten(path, /*diagonals=*/false, Rounding(1), [&](std::span<const Point> way) {
      return std::ranges::find_first_of(way, dear) == way.end() ? 1 : 2;
    }));
    return path;
  };
  EXPECT_THAT(straightened({}), ElementsAre(Point{0, 0}, Point{3, 0}, Point{3, 3}));
  EXPECT_EQ(straightened({{2, 0}, {0, 1}, {1, 2}, {3, 1}, {2, 3}}), stairs);
}

}  // namespace
}  // namespace gridreach

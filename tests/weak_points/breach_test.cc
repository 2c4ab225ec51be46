#include <deque>

#include "compress/compress.h"
#include "gridreach/weak_points.h"
#include "reach/shadows.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// The fewest unusable cells on any way, by a search over cells that puts free ones first.
int64_t FewestCells(const Oracle& oracle, const Scene& scene, Point from, Point to) {
  absl::flat_hash_set<Point> seen;
  std::deque<std::pair<Point, int64_t>> queue = {{from, 0}};
  while (queue.front().first != to) {
    const auto [at, cells] = queue.front();
    queue.pop_front();
    for (const Point next : CellsOf({at.x - 1, at.y - 1, at.x + 1, at.y + 1})) {
      const bool is_slanted = next.x != at.x && next.y != at.y;
      if (is_slanted && scene.model.diagonal != Diagonal::kSqueeze) continue;
      if (!scene.map.bounds().Contains(next) || !seen.insert(next).second) continue;
      if (oracle.IsUsable(next)) {
        queue.emplace_front(next, cells);
      } else {
        queue.emplace_back(next, cells + 1);
      }
    }
  }
  return queue.front().second;
}

// Returns whether there was a breach to check.
bool CheckBreach(const Scene& scene, const Index& index, const Oracle& oracle, Query query) {
  const auto [from, to] = query;
  const std::optional<Breach> breach = Ok(FindBreach(index, from, to));
  EXPECT_EQ(breach.has_value(), oracle.Reach(from, to) == Outcome::kUnreachable);
  if (!breach) return false;
  EXPECT_EQ(breach->cells, FewestCells(oracle, scene, from, to)) << query;

  absl::flat_hash_set<Point> cleared;
  for (const Rect& rect : breach->rects) {
    EXPECT_TRUE(breach->bounds.Contains(rect));
    for (const Point cell : CellsOf(rect)) {
      EXPECT_TRUE(!oracle.IsUsable(cell) && cleared.insert(cell).second) << cell;
    }
  }
  EXPECT_EQ(std::ssize(cleared), breach->cells);
  Map opened(scene.map.bounds());
  for (const Point cell : CellsOf(opened.bounds())) {
    if (!oracle.IsUsable(cell) && !cleared.contains(cell)) opened.Block(cell);
  }
  EXPECT_EQ(Oracle(opened, {scene.model.diagonal}).Reach(from, to), Outcome::kReachable) << query;
  return true;
}

SOAK_TEST(Breach, IsTheFewestCellsThatOpenAWay) {
  int breaches = 0;
  ForManyScenes({.movers = true}, [&](const Scene& scene, Dice& dice) {
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    for (int i = 0; i < 8; ++i) {
      const Query query = {dice.Near(index.bounds()), dice.In(index.bounds())};
      if (CheckBreach(scene, index, oracle, query)) ++breaches;
    }
  });
  EXPECT_GT(breaches, 50);
}

SOAK_TEST(Breach, HopsBetweenCavesInRock) {
  Dice dice(Seed());
  int breaches = 0;
  for (int i = 0; i < 40; ++i) {
    const Rect bounds = {-20, -30, dice.Between(0, 40), dice.Between(0, 30)};
    Scene scene = {Map(bounds), {kRules[i % kRules.size()]}};
    std::vector<Point> seeds(dice.Between(2, i % 3 == 0 ? 600 : 20));
    absl::flat_hash_set<Point> free;
    for (Point& p : seeds) {
      p = dice.In(bounds);
      const int32_t size = seeds.size() > 100 ? 1 : 6;
      const Rect cave = {p.x, p.y, p.x + dice.Between(0, size), p.y + dice.Between(0, size)};
      for (const Point cell : CellsOf(cave)) free.insert(cell);
    }
    for (const Point cell : CellsOf(bounds)) {
      if (!free.contains(cell)) scene.map.Block(cell);
    }
    const Index index = Ok(Index::Build(scene.map, scene.model));
    const Oracle oracle(scene.map, scene.model);
    for (size_t k = 1; k < std::min<size_t>(seeds.size(), 4); ++k) {
      if (CheckBreach(scene, index, oracle, {seeds[0], seeds[k]})) ++breaches;
    }
  }
  EXPECT_GT(breaches, 50);
}

int64_t StepsApart(const Rect& a, const Rect& b, bool diagonals) {
  const int64_t dx = std::max({a.x1 - b.x2, b.x1 - a.x2, 0});
  const int64_t dy = std::max({a.y1 - b.y2, b.y1 - a.y2, 0});
  return diagonals ? std::max(dx, dy) : dx + dy;
}

SOAK_TEST(Breach, AShadowHoldsOnlyCellsWhereTheSecondRoomIsNoDearer) {
  Dice dice(Seed());
  int shaded = 0;
  for (int round = 0; round < 1000; ++round) {
    const bool diagonals = dice.OneIn(2);
    const Rect s = dice.Obstacle({-8, -8, 8, 8});
    const Rect t = dice.Obstacle({-8, -8, 8, 8});
    const int slack = dice.Between(-15, 10);
    const Areas rest = OutsideShadows(Area(), s, t, slack, diagonals);
    for (const Point p : CellsOf({-14, -14, 14, 14})) {
      const Rect cell = Rect::OfCell(p);
      const auto count = std::ranges::count_if(rest, [&](const Area& area) {
        return area.upright.Overlaps(cell) && area.turned.Overlaps(Turned(cell));
      });
      ASSERT_LE(count, 1);
      if (count == 1) continue;
      ++shaded;
      ASSERT_LE(StepsApart(t, cell, diagonals), StepsApart(s, cell, diagonals) + slack)
          << s << t << p;
    }
  }
  EXPECT_GT(shaded, 10'000);
}

// Dijkstra's algorithm over every pair of pockets.
int64_t FewestCellsAmong(const std::vector<Rect>& pockets, bool diagonals) {
  std::vector<int64_t> cells(pockets.size(), INT64_MAX);
  std::vector<bool> done(pockets.size());
  cells[0] = 0;
  for (size_t at = 0; at != 1;) {
    done[at] = true;
    size_t next = 1;
    for (size_t i = 1; i < pockets.size(); ++i) {
      const int64_t between =
          std::max<int64_t>(StepsApart(pockets[at], pockets[i], diagonals) - 1, 0);
      cells[i] = std::min(cells[i], cells[at] + between);
      if (!done[i] && cells[i] < cells[next]) next = i;
    }
    at = next;
  }
  return cells[1];
}

SOAK_TEST(Breach, HopsAmongManyFarPocketsAndSlits) {
  Dice dice(Seed());
  for (int round = 0; round < 40; ++round) {
    Map map({-3000, -2000, 3000, 3000});
    std::vector<Rect> pockets(dice.Between(2, 400));
    const Point longest = {1 << dice.Between(0, 9), 1 << dice.Between(0, 9)};
    for (Rect& pocket : pockets) {
      const Point p = dice.In(map.bounds());
      const Point size = dice.OneIn(2) ? Point{dice.Between(0, longest.x), 1}
                                       : Point{1, dice.Between(0, longest.y)};
      pocket = Rect{p.x, p.y, p.x + size.x, p.y + size.y}.Intersection(map.bounds());
    }
    map.BlockAll(Ok(Complement(map.bounds(), pockets)));
    const bool diagonals = round % 2 == 1;
    const Index index = Ok(Index::Build(map, {diagonals ? Diagonal::kSqueeze : Diagonal::kNever}));
    const std::optional<Breach> breach = Ok(FindBreach(index, pockets[0].low(), pockets[1].low()));
    ASSERT_EQ(breach ? breach->cells : 0, FewestCellsAmong(pockets, diagonals));
  }
}

TEST(Breach, FindsThePlugInAGiantWall) {
  Map map(Rect::Open());
  map.Block(Rect{-kMaxCoordinate, 0, 76, 999});
  map.Block(Rect{78, 0, kMaxCoordinate, 999});
  map.Block({77, 500});
  const Breach breach = Ok(FindBreach(Ok(Index::Build(map)), {0, -5}, {0, 5000})).value();
  EXPECT_THAT(breach.rects, ElementsAre(Rect::OfCell({77, 500})));
}

TEST(Breach, ListsItsRectanglesFromTheStart) {
  const Index index = IndexOf(".#.##..");
  EXPECT_THAT(Ok(FindBreach(index, {0, 0}, {6, 0})).value().rects,
              ElementsAre(Rect{1, 0, 1, 0}, Rect{3, 0, 4, 0}));
  EXPECT_THAT(Ok(FindBreach(index, {6, 0}, {0, 0})).value().rects,
              ElementsAre(Rect{3, 0, 4, 0}, Rect{1, 0, 1, 0}));
}

TEST(Breach, CrossesTheWholeCoordinateRange) {
  constexpr int32_t kMost = kMaxCoordinate;
  Map map(Rect::Open());
  map.Block(Rect{-kMost + 1, -kMost, kMost, kMost - 1});
  map.Block(Rect{-kMost, -kMost + 1, kMost - 1, kMost});
  const Point from = map.bounds().low();
  const Point to = map.bounds().high();
  EXPECT_EQ(Ok(FindBreach(Ok(Index::Build(map)), from, to)).value().cells, int64_t{4} * kMost - 1);
  EXPECT_THAT(ErrorOf(FindBreach(Ok(Index::Build(map, {Diagonal::kSqueeze})), from, to)),
              HasSubstr("limit"));
}

}  // namespace
}  // namespace gridreach

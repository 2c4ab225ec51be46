#include "compress/sweep.h"

#include "map/bitmap.h"
#include "spatial/locator.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// Each free run of each row, extended down while it stays the same.
std::vector<Rect> RoomsByDefinition(const Map& map) {
  const Oracle oracle(map);
  std::vector<Rect> rooms;
  for (const Point p : CellsOf(map.bounds())) {
    if (!oracle.IsUsable(p) || oracle.IsUsable({p.x - 1, p.y})) continue;
    Rect run = Rect::OfCell(p);
    while (oracle.IsUsable({run.x2 + 1, p.y})) ++run.x2;
    const auto above = std::ranges::find_if(
        rooms, [&](const Rect& r) { return r.x1 == run.x1 && r.x2 == run.x2 && r.y2 == p.y - 1; });
    if (above == rooms.end()) {
      rooms.push_back(run);
    } else {
      above->y2 = p.y;
    }
  }
  return rooms;
}

SOAK_TEST(Sweep, MakesTheRoomsAndDoorsOfTheDefinition) {
  ForManyScenes({}, [](const Scene& scene, Dice&) {
    const RoomGraph graph =
        Ok(Compress(scene.map.bounds(), ObstaclesOf(scene.map), scene.model.diagonal));
    ASSERT_EQ(graph.rooms, RoomsByDefinition(scene.map));

    const int corner = scene.model.diagonal == Diagonal::kSqueeze ? 1 : 0;
    std::vector<std::pair<Rect, Rect>> expected;
    for (const Rect& lower : graph.rooms) {
      for (const Rect& upper : graph.rooms) {
        if (upper.y2 + 1 == lower.y1 && upper.x1 <= lower.x2 + corner &&
            lower.x1 <= upper.x2 + corner) {
          expected.emplace_back(upper, lower);
        }
      }
    }
    std::ranges::sort(expected, {}, [](const auto& door) {
      return std::tuple(door.second.y1, door.second.x1, door.first.x1);
    });
    std::vector<std::pair<Rect, Rect>> doors;
    doors.reserve(graph.doors.size());
    for (const Door& door : graph.doors) {
      doors.emplace_back(graph.rooms[door.upper], graph.rooms[door.lower]);
    }
    ASSERT_EQ(doors, expected);
  });
}

// Wide and crowded enough for the cover tree to have three levels, and counts of several bits.
SOAK_TEST(Sweep, GivesWhatWholeRowsDo) {
  Dice dice(Seed());
  for (int round = 0; round < 30; ++round) {
    const Rect bounds = {-50, -9, dice.Between(0, 20'000) >> dice.Between(0, 6), 60};
    Map map(bounds);
    for (int i = dice.Between(0, 5000) >> dice.Between(0, 6); i > 0; --i) {
      const Point p = dice.In(bounds);
      map.Block(dice.OneIn(100)
                    ? dice.Obstacle(bounds)
                    : Rect{p.x, p.y, p.x + dice.Between(0, 9), p.y + dice.Between(0, 9)});
    }
    BitmapPainter painter(bounds);
    for (const Rect& rect : map.ToRects()) painter.Block(rect);
    const Diagonal rule = kRules.at(round % 4);
    const RoomGraph expected = Ok(Compress(std::move(painter).Finish(), rule, kHighestMaxRooms));
    const RoomGraph graph = Ok(SweepRooms(bounds, map.ToRects(), rule, kHighestMaxRooms));
    ASSERT_EQ(graph.rooms, expected.rooms);
    ASSERT_TRUE(std::ranges::equal(graph.doors, expected.doors, [](Door a, Door b) {
      return a.upper == b.upper && a.lower == b.lower;
    }));
  }
}

// Tall obstacles send it to the sweep, and flat ones do not.
SOAK_TEST(Union, IsWhatTheFreeRoomsLeave) {
  Dice dice(Seed());
  const Rect bounds = {-50, -9, 3000, 500};
  for (const int32_t tallest : {0, 3, 400}) {
    std::vector<Rect> rects;
    for (int i = dice.Between(0, 1000); i > 0; --i) {
      const Point p = dice.In(bounds);
      const Rect rect = {p.x, p.y, p.x + dice.Between(0, 30), p.y + dice.Between(0, tallest)};
      rects.push_back(rect.Intersection(bounds));
    }
    ASSERT_EQ(Ok(Union(bounds, rects)), Ok(Complement(bounds, Ok(Complement(bounds, rects)))));
  }
}

TEST(Sweep, MakesNoRoomsForHiddenWalls) {
  constexpr int32_t kCount = 20'000;
  std::vector<Rect> obstacles;
  for (int32_t i = 0; i < kCount; ++i) {
    obstacles.push_back({2 * i, 1 + i, 2 * i, 2 * kCount + i});
    obstacles.push_back({0, 1 + 2 * i, 2 * kCount, 3 * kCount});
  }
  const Rect bounds = {0, 0, 2 * kCount, 3 * kCount + 1};
  EXPECT_EQ(Ok(Compress(bounds, obstacles, Diagonal::kNever)).rooms.size(), 2);
}

TEST(Sweep, MeetsTheRoomLimitExactly) {
  Map map(Rect::OfSize(201, 201));
  for (int32_t i = 1; i < 201; i += 2) {
    map.Block({.x1 = i, .y1 = 0, .x2 = i, .y2 = 200});
    map.Block({.x1 = 0, .y1 = i, .x2 = 200, .y2 = i});
  }
  EXPECT_EQ(Ok(Index::Build(map, {}, int64_t{101} * 101)).region_count(), 101 * 101);
  EXPECT_THAT(ErrorOf(Index::Build(map, {}, int64_t{101} * 101 - 1)), HasSubstr("`max_rooms`"));
}

SOAK_TEST(Locator, FindsEveryRoom) {
  ForManyScenes({.side = 90}, [](const Scene& scene, Dice&) {
    const Rect bounds = scene.map.bounds();
    const std::vector<Rect> rooms = Ok(Complement(bounds, ObstaclesOf(scene.map)));
    std::vector<uint32_t> labels(rooms.size());
    std::iota(labels.begin(), labels.end(), 1);
    const Locator locator = Locator::Build(bounds, rooms, labels);
    for (size_t i = 0; i < rooms.size(); ++i) {
      for (const Point cell : CellsOf(rooms[i])) ASSERT_EQ(locator.Find(cell), i + 1);
    }
    for (const Point cell : scene.map.cells()) ASSERT_EQ(locator.Find(cell), 0);

    const std::vector<Point> cells =
        CellsOf({bounds.x1 - 1, bounds.y1 - 1, bounds.x2 + 1, bounds.y2 + 1});
    std::vector<uint32_t> found(cells.size());
    locator.Find(cells, found);
    for (size_t i = 0; i < cells.size(); ++i)
      ASSERT_EQ(found[i], locator.Find(cells[i])) << cells[i];
  });
}

}  // namespace
}  // namespace gridreach

#include "live/tree.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

Map Edited(const Map& map, const Rect& rect, bool block) {
  const Oracle before(map);
  Map after(map.bounds());
  for (const Point cell : CellsOf(map.bounds())) {
    if (rect.Contains(cell) ? block : !before.IsUsable(cell)) after.Block(cell);
  }
  return after;
}

// Edits a live index of the stretched scene, and a plain map of the small one, in step.
void CheckEdits(const Scene& scene, const Stretch& stretch, Dice& dice) {
  Map map = scene.map;
  const Rect bounds = map.bounds();
  LiveIndex live = Ok(LiveIndex::Build(stretch(map), scene.model));
  for (int edit = 0; edit < 12; ++edit) {
    const Rect rect = dice.Obstacle(bounds);
    const bool block = dice.OneIn(2);
    map = Edited(map, rect, block);
    Ok(block ? live.Block(stretch(rect)) : live.Clear(stretch(rect)));
    const Oracle oracle(map, scene.model);
    for (int i = 0; i < 30; ++i) {
      const Point from = dice.In(bounds);
      const Point to = dice.In(bounds);
      ASSERT_EQ(live.Reach(stretch(from).low(), stretch(to).high()), oracle.Reach(from, to))
          << Query{from, to} << " after edit " << edit;
    }
  }
}

SOAK_TEST(Live, AgreesWithFloodFillAfterEveryEdit) {
  ForManyScenes({.side = 36, .movers = true}, [](const Scene& scene, Dice& dice) {
    CheckEdits(scene, Stretch(scene.map.bounds(), 1, dice), dice);
  });
}

SOAK_TEST(Live, AgreesWithFloodFillWhenStretched) {
  ForManyScenes({.side = 30}, [](const Scene& scene, Dice& dice) {
    CheckEdits(scene, Stretch(scene.map.bounds(), 30'000'000, dice), dice);
  });
}

TEST(Live, StaysRightThroughALongRunOfEdits) {
  for (const Diagonal rule : {Diagonal::kNever, Diagonal::kSqueeze}) {
    Dice dice(1);
    Map map(Rect::OfSize(48, 48));
    LiveIndex live = Ok(LiveIndex::Build(map, {rule}));
    for (int edit = 0; edit < 1500; ++edit) {
      const Rect rect =
          dice.OneIn(60) ? dice.Obstacle(map.bounds()) : Rect::OfCell(dice.In(map.bounds()));
      const bool block = edit < 1100 ? !dice.OneIn(8) : dice.OneIn(8);
      map = Edited(map, rect, block);
      Ok(block ? live.Block(rect) : live.Clear(rect));
      const Query q = {dice.Near(map.bounds()), dice.Near(map.bounds())};
      ASSERT_EQ(live.Reach(q.from, q.to), Oracle(map, {rule}).Reach(q.from, q.to)) << edit;
    }
    EXPECT_EQ(PictureOf(Ok(live.Snapshot()).ToMap()), PictureOf(map));
  }
}

SOAK_TEST(Live, WouldCutIsRightAndChangesNothing) {
  int cuts = 0;
  ForManyScenes({.movers = true}, [&](const Scene& scene, Dice& dice) {
    LiveIndex live = Ok(LiveIndex::Build(scene.map, scene.model));
    const Oracle before(scene.map, scene.model);
    for (int i = 0; i < 10; ++i) {
      const Rect rect = dice.Obstacle(live.bounds());
      const Point from = dice.In(live.bounds());
      const Point to = dice.In(live.bounds());
      const Oracle after(Edited(scene.map, rect, true), scene.model);
      const bool cut = before.Reach(from, to) == Outcome::kReachable &&
                       after.Reach(from, to) != Outcome::kReachable;
      cuts += cut ? 1 : 0;
      ASSERT_EQ(Ok(live.WouldCut(rect, from, to)), cut);
      ASSERT_EQ(live.Reach(from, to), before.Reach(from, to));
    }
    ASSERT_EQ(PictureOf(Ok(live.Snapshot()).ToMap()), PictureOf(scene.map));
  });
  EXPECT_GT(cuts, 50);
}

// The scene in a corner of a big map, walled off from enough cells to make a snapshot dear.
Map InACorner(const Map& map, Dice& dice) {
  const Rect& r = map.bounds();
  Map big({r.x1, r.y1, 9999, 9999});
  big.BlockAll(ObstaclesOf(map));
  big.Block(Rect{r.x2 + 1, r.y1, r.x2 + 9, r.y2 + 9});
  big.Block(Rect{r.x1, r.y2 + 1, r.x2, r.y2 + 9});
  for (int i = 0; i < 1000; ++i) big.Block(dice.In({5000, 5000, 9999, 9999}));
  return big;
}

SOAK_TEST(Live, FindsTheStaticPathsAndFieldsBetweenEdits) {
  int nearby = 0;
  ForManyScenes({.movers = true, .count = 60}, [&](const Scene& scene, Dice& dice) {
    const Rect bounds = scene.map.bounds();
    Map map = scene.map;
    LiveIndex live = Ok(LiveIndex::Build(InACorner(map, dice), scene.model));
    std::vector<Zone> zones;
    for (int edit = 0; edit < 8; ++edit) {
      const Rect rect = dice.Obstacle(bounds);
      const bool block = dice.OneIn(2);
      map = Edited(map, rect, block);
      Ok(block ? live.Block(rect) : live.Clear(rect));
      if (edit >= 5)
        Ok(live.AddZones(
            {&zones.emplace_back(Zone{dice.Obstacle(bounds), dice.Between(1, 12) / 4.0}), 1}));
      Ok(map.legend().AddZones(bounds, zones));
      const Oracle oracle(map, scene.model);
      const Point from = dice.In(bounds);
      const Point to = dice.In(bounds);
      const double limit = dice.Between(0, 12) + 0.01;
      StageLog stages;
      const Path path = Ok(live.FindPath(from, to));
      const Field field = Ok(live.BuildField({&from, 1}, {.limit = limit}));
      nearby += stages.count["specks"] <= 1 && path.found() ? 1 : 0;
      Ok(live.WouldCut(bounds, from, to));
      Ok(live.Block(rect));  // The field must not see it.
      ASSERT_EQ(path.outcome(), oracle.Reach(from, to));
      ASSERT_TRUE(!path.found() || oracle.IsShortest(path, from, to));
      // A disc grows the far cells into so many rectangles that the big map may count as scattered,
      // and there ties go another way.
      if (zones.empty() && scene.model.radius == 0) {
        ASSERT_EQ(path.waypoints(),
                  Ok(PathFinder(Ok(Index::Build(map, scene.model))).Find(from, to)).waypoints())
            << PictureOf(map) << " " << bounds;
      }
      const std::vector<double> lengths = oracle.Distances({from});
      for (size_t i = 0; const Point cell : CellsOf(bounds)) {
        const double length = lengths[i++];
        const Reading reading = field.Read(cell);
        ASSERT_EQ(reading.outcome, std::isfinite(length) && length > limit
                                       ? Outcome::kTooFar
                                       : oracle.Reach(from, cell));
        ASSERT_TRUE(length > limit || std::abs(reading.length - length) < 1e-9);
      }
      map = Edited(map, rect, true);
    }
  });
  EXPECT_GT(nearby, 10);
}

SOAK_TEST(Live, AWireBlocksItsPathWithItsSpacingAndNoneCrossesIt) {
  ForManyScenes({}, [](const Scene& scene, Dice& dice) {
    LiveIndex live = Ok(LiveIndex::Build(scene.map, scene.model));
    const Path path = Ok(live.FindPath(dice.In(live.bounds()), dice.In(live.bounds())));
    const int32_t spacing = dice.Between(scene.model.diagonal == Diagonal::kSqueeze ? 1 : 0, 2);
    Map expected = scene.map;
    path.ForEachCell([&](Point p) {
      expected.Block(Rect{p.x - spacing, p.y - spacing, p.x + spacing, p.y + spacing});
      return true;
    });
    if (path.found()) Ok(live.BlockPath(path.waypoints(), spacing));
    ASSERT_EQ(PictureOf(Ok(live.Snapshot()).ToMap()), PictureOf(expected));
  });
  LiveIndex live = Ok(LiveIndex::Build(Map(Rect::OfSize(9, 9)), {Diagonal::kSqueeze}));
  Ok(live.BlockPath({{{0, 0}, {8, 8}}}));
  EXPECT_EQ(live.Reach({8, 0}, {0, 8}), Outcome::kUnreachable);
}

TEST(Live, FindsAPathWithTerrainAndNearestThatItsFirstWindowLacks) {
  Map map(Rect::OfSize(1000, 1000));
  map.Block({0, 50, 900, 50});
  LiveIndex live = Ok(LiveIndex::Build(map));
  Ok(live.AddZones({{{{999, 999, 999, 999}, 2}}}));
  const Path path = Ok(live.FindPath({5, 49}, {5, 51}, {.nearest = true}));
  EXPECT_EQ(path.outcome(), Outcome::kReachable);
  EXPECT_EQ(path.length(), 1794);
}

TEST(Live, UndoBuildsNothing) {
  LiveIndex live = Ok(LiveIndex::Build(Ok(Generate("scatter", {.count = 5000}))));
  const StageLog stages;
  for (const int32_t y : {10, 20}) {
    Ok(live.Mark());
    Ok(live.Block({0, y, 99'999, y}));
  }
  Ok(live.Undo());
  EXPECT_EQ(live.Reach({0, 15}, {0, 25}), Outcome::kReachable);
  EXPECT_EQ(live.Reach({0, 0}, {0, 25}), Outcome::kUnreachable);
  Ok(live.Undo());
  EXPECT_EQ(live.Reach({0, 0}, {0, 25}), Outcome::kReachable);
  EXPECT_THAT(ErrorOf(live.Undo()), HasSubstr("no mark"));
  EXPECT_THAT(stages.count, IsEmpty());
}

TEST(LiveTree, StaysShallowWhateverTheOrderOfEdits) {
  constexpr int32_t kCount = 4000;
  const std::vector<std::function<Rect(int32_t)>> orders = {
      [](int32_t i) {
        return Rect::OfCell({2 * i, 0});
      },
      [](int32_t i) {
        return Rect::OfCell({-3 * i, 2 * i});
      },
      [](int32_t i) {
        return Rect::OfCell({i * i, 0});
      },
      [](int32_t i) {
        return i % 2 == 0 ? Rect{0, i, i, i} : Rect{i - 1, 0, i - 1, i - 1};
      },
  };
  for (const auto& nth : orders) {
    LiveTree tree = Ok(LiveTree::Over(Rect::Open(), std::nullopt, kDefaultMaxRooms));
    for (int32_t i = 0; i < kCount; ++i) tree = Ok(tree.With({{{nth(i), 1}}}));
    EXPECT_LE(tree.Depth(), 20) << nth(5);
    EXPECT_LE(tree.totals().pieces, 8 * kCount) << nth(5);
  }
}

TEST(Live, GivesNoStalePath) {
  LiveIndex live = Ok(LiveIndex::Build(MapOf("...")));
  const auto path = [&] { return Ok(live.FindPath({0, 0}, {2, 0})); };
  EXPECT_EQ(path().length(), 2);
  Ok(live.Block(Rect::OfCell({1, 0})));
  EXPECT_EQ(path().outcome(), Outcome::kUnreachable);
  Ok(live.Clear(Rect::OfCell({1, 0})));
  EXPECT_EQ(path().length(), 2);
}

TEST(Live, AFailedEditChangesNothing) {
  LiveIndex live = Ok(LiveIndex::Build(MapOf(".../.../..."), {}, /*max_rooms=*/3));
  EXPECT_THAT(ErrorOf(live.Block(Rect::OfCell({3, 0}))), HasSubstr("outside"));
  EXPECT_THAT(ErrorOf(live.Block(Rect::OfCell({1, 1}))), HasSubstr("`max_rooms`"));
  EXPECT_EQ(PictureOf(Ok(live.Snapshot()).ToMap()), ".../.../...");
}

TEST(Live, MemoryStaysFlatOverManyEditsThatUndoEachOther) {
  Map map = Ok(Generate("scatter", {.count = 200}));
  const Rect slab = {10'000, 10'000, 20'000, 20'000};
  map.Block(slab);
  LiveIndex live = Ok(LiveIndex::Build(map));
  const int64_t before = live.Bytes();
  Dice dice(2);
  for (int i = 0; i < 15'000; ++i) {
    const Rect cell = Rect::OfCell(dice.In({30'000, 0, 99'999, 99'999}));
    const Rect hole = Rect::OfCell(dice.In(slab));
    Ok(live.Block(cell));
    Ok(live.Clear(hole));
    Ok(live.Clear(cell));
    Ok(live.Block(hole));
  }
  EXPECT_LT(live.Bytes(), 2 * before);
}

}  // namespace
}  // namespace gridreach

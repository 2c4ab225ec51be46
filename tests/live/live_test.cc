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

TEST(Live, AgreesWithFloodFillAfterEveryEdit) {
  ForManyScenes({.side = 36, .movers = true}, [](const Scene& scene, Dice& dice) {
    CheckEdits(scene, Stretch(scene.map.bounds(), 1, dice), dice);
  });
}

TEST(Live, AgreesWithFloodFillWhenStretched) {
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

TEST(Live, WouldCutIsRightAndChangesNothing) {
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

TEST(Live, GivesNoStalePath) {
  LiveIndex live = Ok(LiveIndex::Build(MapOf("...")));
  const auto path = [&] { return Ok(PathFinder(Ok(live.Snapshot())).Find({0, 0}, {2, 0})); };
  EXPECT_EQ(path().length(), 2);
  Ok(live.Block(Rect::OfCell({1, 0})));
  EXPECT_EQ(path().outcome(), Outcome::kUnreachable);
  Ok(live.Clear(Rect::OfCell({1, 0})));
  EXPECT_EQ(path().length(), 2);
}

TEST(Live, AFailedEditChangesNothing) {
  LiveIndex live = Ok(LiveIndex::Build(MapOf(".../.../..."), {}, /*max_rooms=*/3));
  EXPECT_THAT(ErrorOf(live.Block(Rect::OfCell({3, 0}))), HasSubstr("outside"));
  EXPECT_THAT(ErrorOf(live.Block(Rect::OfCell({1, 1}))), HasSubstr("--max-rooms"));
  EXPECT_EQ(PictureOf(Ok(live.Snapshot()).ToMap()), ".../.../...");
}

TEST(Live, MemoryStaysFlatOverAMillionEditsThatUndoEachOther) {
  Map map = Ok(Generate("scatter", {.count = 200}));
  const Rect slab = {10'000, 10'000, 20'000, 20'000};
  map.Block(slab);
  LiveIndex live = Ok(LiveIndex::Build(map));
  const int64_t before = live.Bytes();
  Dice dice(2);
  for (int i = 0; i < 250'000; ++i) {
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

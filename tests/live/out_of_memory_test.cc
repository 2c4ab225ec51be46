// Every call that edits, with each of its allocations failing in turn.

#include "absl/strings/str_cat.h"
#include "support/allocations.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

std::string Describe(const Map& map) {
  std::string text = PictureOf(map);
  const auto& zones = map.legend().zones;
  absl::StrAppend(&text, zones ? " zones" : "", map.legend().costs ? " costs" : "");
  for (const auto& [r, cost] : zones ? *zones : std::vector<Zone>())
    absl::StrAppend(&text, " ", r.x1, ",", r.y1, ",", r.x2, ",", r.y2, "=", cost);
  return text;
}

// By its trees, and by a snapshot.
std::string Describe(LiveIndex& live) {
  std::string text = absl::StrCat(live.version(), " ", live.mark_count(), " ", live.model().agent);
  for (const Point cell : CellsOf(live.bounds()))
    absl::StrAppend(&text, static_cast<int>(live.Reach({3, 3}, cell)));
  absl::StrAppend(&text, " links ", live.legend().link_count(),
                  Describe(Ok(live.Snapshot()).ToMap()));
  for (const std::string& group : live.Groups()) {
    LiveIndex without(Ok(live.Snapshot()));
    Ok(without.Remove(group));
    absl::StrAppend(&text, " without ", group, Describe(Ok(without.Snapshot()).ToMap()));
  }
  return text;
}

// `edit` must leave a new `make()` either as it was, and say so, or as if nothing had failed.
template <typename Make, typename Edit>
void CheckEachAllocation(const char* name, const Make& make, const Edit& edit) {
  auto expected = make();
  const std::string before = Describe(expected);
  Ok(edit(expected));
  const std::string after = Describe(expected);
  int failures = 0;
  for (int64_t n = 0, failed = 1; failed != 0; ++n) {
    auto subject = make();
    bool ok = false;
    failed = FailAllocation(n, [&] { ok = edit(subject).ok(); });
    ASSERT_EQ(Describe(subject), ok ? after : before) << name << ", allocation " << n;
    if (ok) continue;
    ++failures;
    Ok(edit(subject));
    ASSERT_EQ(Describe(subject), after) << name << " again, after allocation " << n;
  }
  EXPECT_GT(failures, 0) << name;
}

Map SpeckledMap() {
  Map map(Rect::OfSize(20, 14));
  Dice dice(3);
  for (int i = 0; i < 60; ++i) map.Block(dice.In({6, 0, 19, 13}));
  return map;
}

std::vector<Rect> RandomCells(size_t count) {
  Dice dice(4);
  std::vector<Rect> cells(count);
  for (Rect& cell : cells) cell = Rect::OfCell(dice.In({5, 5, 19, 13}));
  return cells;
}

TEST(OutOfMemory, ChangesNoLiveIndex) {
  const Map map = SpeckledMap();
  const std::vector<Rect> few = RandomCells(3);
  const std::vector<Rect> many = RandomCells(80);
  const std::vector<Zone> zones = {{{0, 0, 9, 9}, 2}, {{5, 5, 19, 6}, 0.5}};
  const std::vector<Zone> many_zones(70, zones[0]);
  const std::vector<Point> wire = {{0, 0}, {9, 9}, {19, 9}};
  using Edit = std::function<absl::Status(LiveIndex&)>;
  const std::vector<std::pair<const char*, Edit>> edits = {
      {"Block",
       [&](auto& live) {
         return live.Block({0, 7, 19, 7});
       }},
      {"Clear",
       [&](auto& live) {
         return live.Clear({4, 2, 17, 9});
       }},
      {"BlockAll", [&](auto& live) { return live.BlockAll(few); }},
      {"ClearAll", [&](auto& live) { return live.ClearAll(few); }},
      {"a big BlockAll", [&](auto& live) { return live.BlockAll(many); }},
      {"a big ClearAll", [&](auto& live) { return live.ClearAll(many); }},
      {"BlockPath", [&](auto& live) { return live.BlockPath(wire); }},
      {"AddZones", [&](auto& live) { return live.AddZones(zones); }},
      {"a big AddZones", [&](auto& live) { return live.AddZones(many_zones); }},
      {"SetModel", [&](auto& live) { return live.SetModel({.agent = 3}); }},
      {"Mark", [&](auto& live) { return live.Mark(); }},
      {"WouldCut",
       [&](auto& live) {
         return live.WouldCut({4, 0, 4, 13}, {0, 0}, {5, 5}).status();
       }},
  };
  const auto from_index = [&] { return LiveIndex(Ok(Index::Build(map))); };
  const auto with_a_disc = [&] { return Ok(LiveIndex::Build(map, {.radius = 1})); };
  for (const auto& [name, edit] : edits) {
    CheckEachAllocation(name, from_index, edit);
    CheckEachAllocation(name, with_a_disc, edit);
  }
  const auto marked = [&] {
    LiveIndex live = with_a_disc();
    Ok(live.AddZones(zones));
    Ok(live.Mark());
    Ok(live.AddZones(zones));
    Ok(live.AddZones(zones, "a"));
    Ok(live.BlockAll(few, "a"));
    Ok(live.SetModel({.agent = 2}));
    return live;
  };
  CheckEachAllocation("Undo", marked, [](LiveIndex& live) { return live.Undo(); });
}

TEST(OutOfMemory, ChangesNoGroup) {
  const std::vector<Rect> many = RandomCells(64);
  const std::vector<Zone> zones = {{{0, 0, 9, 9}, 2}};
  const std::vector<Link> links = {{.from = {0, 0}, .to = {1, 9}, .cost = 1, .group = "a"}};
  const std::vector<uint8_t> tiles = {1, 0, 0, 1, 1, 0};
  const auto edited = [&] {
    LiveIndex live = Ok(LiveIndex::Build(SpeckledMap()));
    Ok(live.AddZones(zones));
    Ok(live.Block({4, 4, 8, 6}, "a"));
    Ok(live.AddZones(zones, "a"));
    Ok(live.AddLinks(links));
    return live;
  };
  const Index saved = Ok(edited().Snapshot());
  const auto check = [&](const char* name, const std::function<absl::Status(LiveIndex&)>& edit) {
    CheckEachAllocation(name, edited, edit);
    CheckEachAllocation(
        name, [&] { return LiveIndex(saved); }, edit);
  };
  check("Block", [](auto& live) { return live.Block({7, 5, 9, 5}, "b"); });
  check("a big BlockAll", [&](auto& live) { return live.BlockAll(many, "a"); });
  check("Clear", [](auto& live) { return live.Clear({7, 5, 9, 5}); });
  check("SetTiles", [&](auto& live) { return live.SetTiles(tiles, 3, 2, {7, 5}, "a"); });
  check("AddZones", [&](auto& live) { return live.AddZones(zones, "b"); });
  check("AddLinks", [&](auto& live) { return live.AddLinks(links); });
  check("Remove", [](auto& live) { return live.Remove("a"); });
}

TEST(OutOfMemory, ChangesNoMap) {
  std::vector<Rect> places = RandomCells(150);
  std::vector<Point> cells;
  for (Rect& place : places) {
    cells.push_back({place.x1, place.y1 - 5});
    place.x1 -= place.y1 % 3;
  }
  const std::vector<Zone> zones = {{{0, 0, 9, 9}, 2}};
  const auto check = [&](const char* name, const std::function<void(Map&)>& edit) {
    for (const bool from_index : {false, true}) {
      const auto make = [&] {
        return from_index ? Ok(Index::Build(SpeckledMap())).ToMap() : SpeckledMap();
      };
      CheckEachAllocation(name, make, [&](Map& map) {
        edit(map);
        return absl::OkStatus();
      });
    }
  };
  check("Block", [&](Map& map) { map.Block({0, 7, 19, 7}); });
  check("BlockAll of cells", [&](Map& map) { map.BlockAll(cells); });
  check("BlockAll of rectangles", [&](Map& map) { map.BlockAll(places); });
  check("AddZones", [&](Map& map) { Ok(map.legend().AddZones(map.bounds(), zones)); });
  check("SetCosts", [&](Map& map) { Ok(map.SetCosts(std::vector<double>(20 * 14, 2))); });
}

}  // namespace
}  // namespace gridreach

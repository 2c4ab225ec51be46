// Groups and bulk edits, against a set of cells for each group.

#include "map/groups.h"

#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "live/claims.h"
#include "map/rects.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {
namespace {

// The slow, obvious model.
struct Layers {
  explicit Layers(const Map& map) : bounds(map.bounds()) { Set(ObstaclesOf(map), "", true); }

  void Set(std::span<const Rect> rects, const std::string& group, bool block) {
    for (const Point cell : CellsOfAll(rects)) {
      if (block && bounds.Contains(cell)) cells[group].emplace(cell.x, cell.y);
      if (!block) cells[group].erase({cell.x, cell.y});
    }
  }
  void Remove(const std::string& group) {
    cells.erase(group);
    std::erase_if(zones, [&](const auto& zone) { return zone.first == group; });
    std::erase_if(links, [&](const Link& link) { return link.group == group; });
  }

  // Without its links.
  Map ToMap() const {
    Map map(bounds);
    for (const auto& [group, own] : cells) {
      for (const auto& [x, y] : own) map.Block({x, y});
    }
    for (const auto& [group, zone] : zones) Ok(map.legend().AddZones(bounds, {&zone, 1}));
    return map;
  }

  std::vector<std::string> Names() const {
    std::set<std::string> names;
    for (const auto& [group, own] : cells) names.insert(own.empty() ? "" : group);
    for (const auto& [group, zone] : zones) names.insert(group);
    for (const Link& link : links) names.insert(link.group);
    names.erase("");
    return {names.begin(), names.end()};
  }

  Rect bounds;
  std::map<std::string, std::set<std::pair<int32_t, int32_t>>> cells;
  std::vector<std::pair<std::string, Zone>> zones;
  std::vector<Link> links;
};

// Makes the same random edits to a LiveIndex and to the model.
class InStep {
 public:
  InStep(const Map& map, const Model& model, Dice& dice)
      : live(dice.OneIn(2) ? Ok(LiveIndex::Build(map, model))
                           : LiveIndex(Ok(Index::Build(map, model)))),
        layers(map),
        dice_(dice) {}

  void Edit(bool with_links) {
    const std::string group =
        std::array{"", "a", "b", "a long name, too long to be inline"}.at(dice_.Between(0, 3));
    const int choice = dice_.Between(0, 13);
    if (choice < 6) return BlockOrClear(group, choice < 4);
    if (choice == 6) return SetChunk(group);
    if (choice == 7) return AddZones(group);
    if (choice == 8 && with_links) return AddLink(group);
    if (choice == 9 || choice == 10) return MarkOrUndo();
    if (choice == 11 && dice_.OneIn(2)) return SaveAndOpen();
    if (group.empty()) return;
    Ok(live.Remove(group));
    layers.Remove(group);
  }

  LiveIndex live;
  Layers layers;

 private:
  // Now and then, enough to build a new index.
  std::vector<Rect> SomeRects() {
    std::vector<Rect> rects(dice_.OneIn(12) ? 70 : dice_.Between(0, 3));
    for (Rect& rect : rects) {
      rect =
          rects.size() > 3 ? Rect::OfCell(dice_.In(layers.bounds)) : dice_.Obstacle(layers.bounds);
    }
    return rects;
  }

  void BlockOrClear(const std::string& group, bool block) {
    const std::vector<Rect> rects = SomeRects();
    Ok(block ? live.BlockAll(rects, group) : live.ClearAll(rects, group));
    layers.Set(rects, group, block);
  }

  void SetChunk(const std::string& group) {
    const Point inside = dice_.In(layers.bounds);
    const Rect chunk = {inside.x - dice_.Between(0, 4), inside.y - dice_.Between(0, 4),
                        inside.x + dice_.Between(0, 4), inside.y + dice_.Between(0, 4)};
    std::vector<uint8_t> tiles;
    for (const Point cell : CellsOf(chunk)) {
      tiles.push_back(dice_.OneIn(3) ? 7 : 0);
      layers.Set({{Rect::OfCell(cell)}}, group, tiles.back() != 0);
    }
    Ok(live.SetTiles(tiles, chunk.width(), chunk.height(), chunk.low(), group));
  }

  void AddZones(const std::string& group) {
    std::vector<Zone> zones;
    for (const Rect& rect : SomeRects()) {
      zones.push_back({rect, dice_.Between(1, 6) / 2.0 + 0.25});
      layers.zones.emplace_back(group, zones.back());
    }
    Ok(live.AddZones(zones, group));
  }

  void AddLink(const std::string& group) {
    const Link link = {
        dice_.In(layers.bounds), dice_.In(layers.bounds), 2, dice_.OneIn(2), "", group};
    const Oracle cells(layers.ToMap());
    const bool is_free = cells.IsUsable(link.from) && cells.IsUsable(link.to);
    ASSERT_EQ(live.AddLinks({&link, 1}).ok(), is_free);
    if (is_free) layers.links.push_back(link);
  }

  void MarkOrUndo() {
    if (marked_.empty() || dice_.OneIn(2)) {
      Ok(live.Mark());
      marked_.push_back(layers);
      return;
    }
    if (dice_.OneIn(4)) {
      Model other = live.model();
      other.step_cost = other.step_cost == StepCost::kMean ? StepCost::kEntered : StepCost::kMean;
      Ok(live.SetModel(other));
    }
    Ok(live.Undo());
    layers = marked_.back();
    marked_.pop_back();
  }

  void SaveAndOpen() {
    const Index saved = Ok(live.Snapshot());
    live = LiveIndex(dice_.OneIn(2) ? saved : Ok(DecodeIndex(EncodeIndex(saved))));
    marked_.clear();
  }

  Dice& dice_;
  std::vector<Layers> marked_;
};

std::vector<std::string> LinksAsText(std::span<const Link> links) {
  std::vector<std::string> text;
  for (const Link& link : links)
    text.push_back(testing::PrintToString(Query{link.from, link.to}) + link.group);
  return text;
}

// A snapshot is taken only now and then, as it changes how later paths are found.
void CheckSameMap(InStep& both, Dice& dice) {
  ASSERT_EQ(both.live.Groups(), both.layers.Names());
  ASSERT_EQ(both.live.legend().has_terrain(), !both.layers.zones.empty());
  ASSERT_EQ(LinksAsText(both.live.legend().ListLinks()), LinksAsText(both.layers.links));
  if (!dice.OneIn(3)) return;
  const Index snapshot = Ok(both.live.Snapshot());
  ASSERT_EQ(PictureOf(snapshot.ToMap()), PictureOf(both.layers.ToMap()));
  ASSERT_EQ(LinksAsText(snapshot.legend().ListLinks()), LinksAsText(both.layers.links));
}

SOAK_TEST(Groups, AgreeWithASetOfCellsForEach) {
  ForManyScenes({.side = 20, .movers = true, .count = 100}, [](const Scene& scene, Dice& dice) {
    InStep both(scene.map, scene.model, dice);
    const Rect bounds = scene.map.bounds();
    for (int edit = 0; edit < 30; ++edit) {
      ASSERT_NO_FATAL_FAILURE(both.Edit(/*with_links=*/false));
      const Oracle oracle(both.layers.ToMap(), both.live.model());
      const Point from = dice.In(bounds);
      for (const Point to : CellsOf(bounds))
        ASSERT_EQ(both.live.Reach(from, to), oracle.Reach(from, to)) << "after edit " << edit;
      const Point to = dice.In(bounds);
      const Path path = Ok(both.live.FindPath(from, to));
      ASSERT_TRUE(!path.found() || oracle.IsShortest(path, from, to)) << "after edit " << edit;
      ASSERT_NO_FATAL_FAILURE(CheckSameMap(both, dice));
    }
  });
}

// The length from one cell to each, by trying every link until nothing gets shorter.
std::vector<double> LengthsWithLinks(const Layers& layers, const Model& model, Point from) {
  const Oracle oracle(layers.ToMap(), model);
  std::vector<double> lengths = oracle.Distances({from});
  const auto take = [&](Point entry, Point exit, double cost) {
    const double there = lengths[CellNumber(layers.bounds, entry)] + cost;
    if (!oracle.IsUsable(exit) || there >= lengths[CellNumber(layers.bounds, exit)]) return;
    const std::vector<double> beyond = oracle.Distances({exit});
    for (size_t i = 0; i < lengths.size(); ++i)
      lengths[i] = std::min(lengths[i], there + beyond[i]);
  };
  for (size_t round = 0; round < layers.links.size(); ++round) {
    for (const Link& link : layers.links) {
      take(link.from, link.to, link.cost);
      if (!link.one_way) take(link.to, link.from, link.cost);
    }
  }
  return lengths;
}

void CheckLengths(InStep& both, Dice& dice) {
  const Rect& bounds = both.layers.bounds;
  const Point from = dice.In(bounds);
  const std::vector<double> lengths = LengthsWithLinks(both.layers, both.live.model(), from);
  std::vector<Query> queries;
  for (const Point to : CellsOf(bounds)) queries.push_back({from, to});
  std::vector<Outcome> outcomes(queries.size());
  Ok(both.live.Reach(queries, outcomes));
  for (size_t i = 0; i < queries.size(); ++i) {
    ASSERT_EQ(outcomes[i] == Outcome::kReachable, std::isfinite(lengths[i])) << queries[i];
    ASSERT_EQ(outcomes[i], both.live.Reach(from, queries[i].to));
  }
  const Point to = dice.In(bounds);
  const double length = lengths[CellNumber(bounds, to)];
  if (std::isinf(length)) return;
  ASSERT_NEAR(Ok(both.live.FindPath(from, to)).length(), length, 1e-9);
  const std::vector<Rect> rects = {dice.Obstacle(bounds), Rect::OfCell(dice.In(bounds))};
  Layers blocked = both.layers;
  blocked.Set(rects, "", true);
  ASSERT_EQ(Ok(both.live.WouldCutAll(rects, from, to)),
            std::isinf(LengthsWithLinks(blocked, both.live.model(), from)[CellNumber(bounds, to)]));
}

SOAK_TEST(Groups, KeepTheirLinksAndFollowThem) {
  ForManyScenes({.side = 12, .movers = true, .count = 60}, [](const Scene& scene, Dice& dice) {
    InStep both(scene.map, scene.model, dice);
    for (int edit = 0; edit < 40; ++edit) {
      ASSERT_NO_FATAL_FAILURE(both.Edit(/*with_links=*/true));
      ASSERT_NO_FATAL_FAILURE(CheckLengths(both, dice)) << "after edit " << edit;
      ASSERT_NO_FATAL_FAILURE(CheckSameMap(both, dice));
    }
  });
}

SOAK_TEST(Groups, WorkOnTheGlobe) {
  Dice dice(Seed());
  Map map(Rect::OfSize(18, 9));
  map.legend().frame = Frame{20, {-180, -90}, 0, Surface::kGlobe};
  InStep both(map, {Diagonal::kClear}, dice);
  both.layers.links = {{.from = {3, 3}, .to = {9, 5}, .group = "canal"}};
  Ok(both.live.AddLinks(both.layers.links));
  for (int edit = 0; edit < 300; ++edit) {
    const std::string group = dice.OneIn(2) ? "ice" : "";
    const std::vector<Rect> rects = {dice.Obstacle(map.bounds())};
    const bool block = dice.OneIn(2);
    Ok(block ? both.live.BlockAll(rects, group) : both.live.ClearAll(rects, group));
    both.layers.Set(rects, group, block);
    if (dice.OneIn(9)) Ok(both.live.Remove("ice")), both.layers.Remove("ice");
    ASSERT_NO_FATAL_FAILURE(CheckSameMap(both, dice));
  }
}

TEST(Groups, AChunkWrapsRoundTheGlobe) {
  Map map(Rect::OfSize(6, 3));
  map.legend().frame = Frame{60, {-180, -90}, 0, Surface::kGlobe};
  LiveIndex live = Ok(LiveIndex::Build(map, {Diagonal::kAny}));
  Ok(live.SetTiles({{1, 0, 1, 1}}, 4, 1, {4, 1}));
  EXPECT_EQ(PictureOf(Ok(live.Snapshot()).ToMap()), "....../##..#./......");
  EXPECT_THAT(ErrorOf(live.SetTiles(std::vector<uint8_t>(7), 7, 1, {0, 0})), HasSubstr("once"));
}

TEST(Groups, NoEditLeavesItsFloors) {
  const Map stack = Ok(Map::Stack({{MapOf("###/###"), MapOf("##/##")}}));
  LiveIndex live = Ok(LiveIndex::Build(stack));
  const auto picture = [&] { return PictureOf(Ok(live.Snapshot()).ToMap()); };
  Ok(live.SetTiles(std::vector<uint8_t>(8), 2, 4, {1, 1}));
  EXPECT_EQ(picture(), "###/#../###/###/###");
  Ok(live.SetTiles(std::vector<uint8_t>(9), 3, 3, Ok(stack.legend().ToGrid({{1, -2}, 1}))));
  EXPECT_EQ(picture(), "###/#../###/#.#/###");
  Ok(live.Clear(live.bounds()));
  EXPECT_EQ(picture(), ".../.../###/..#/..#");
  Ok(live.BlockPath({{{0, 1}, {1, 1}, {1, 4}}}, 0, "wire", {{{.waypoint = 1}}}));
  EXPECT_EQ(picture(), ".../##./###/..#/.##");
  Ok(live.Remove("wire"));
  Ok(live.BlockPath({{{0, 1}}}, 2, "wire"));
  EXPECT_EQ(picture(), "###/###/###/..#/..#");
  EXPECT_THAT(ErrorOf(live.Clear({0, 2, 2, 2})), HasSubstr("floor"));
  EXPECT_THAT(ErrorOf(live.BlockPath({{{0, 0}, {0, 3}}})), HasSubstr("leaves"));
  EXPECT_THAT(ErrorOf(live.BlockPath({{{0, 0}}}, 0, "", {{{.waypoint = 1}}})), HasSubstr("links"));
}

TEST(Groups, LeaveNothingBehind) {
  const Map map = Ok(Generate("blocks", {.width = 300, .height = 300, .count = 200}));
  LiveIndex live = Ok(LiveIndex::Build(map));
  const int64_t before = live.Bytes();
  Ok(live.Block(Rect::OfCell({0, 0}), "stays"));
  Dice dice(5);
  for (int i = 0; i < 3000; ++i) {
    const std::string name = absl::StrCat("scan ", i);
    const Point hit = dice.In({1, 1, 290, 290});
    Ok(live.Block({hit.x, hit.y, hit.x + 3, hit.y + 3}, name));
    Ok(live.AddZones({{{Rect::OfCell(hit), 2}}}, name));
    Ok(live.Remove(name));
  }
  EXPECT_LT(live.Bytes(), 2 * before);
  const Index snapshot = Ok(live.Snapshot());
  EXPECT_LE(snapshot.legend().groups->obstacles.size(), 2);
  EXPECT_FALSE(snapshot.legend().has_terrain());
}

TEST(Groups, ALinkBuildsNoIndexAndNoTrees) {
  LiveIndex live(IndexOf(".#./.#./.#."));
  StageLog stages;
  Ok(live.AddLinks({{{.from = {0, 0}, .to = {2, 0}, .group = "bridge"}}}));
  EXPECT_EQ(live.Reach({0, 2}, {2, 2}), Outcome::kReachable);
  Ok(live.Remove("bridge"));
  EXPECT_EQ(live.Reach({0, 2}, {2, 2}), Outcome::kUnreachable);
  EXPECT_THAT(stages.count, IsEmpty());
}

TEST(Groups, ASavedIndexWithMalformedOnesIsRefused) {
  const auto error = [](const SavedGroups& groups) {
    Map map = Ok(Index::Build(MapOf("#."))).ToMap();
    map.legend().groups = std::make_shared<const SavedGroups>(groups);
    return ErrorOf(DecodeIndex(EncodeIndex(Ok(Index::Build(map)))));
  };
  EXPECT_EQ(error({"a", {1}, {{{0, 0, 0, 0}, 1}}}), "");
  for (const SavedGroups& groups : std::vector<SavedGroups>{{"a", {2}},
                                                            {"a", {0, 1}},
                                                            {"a", {1}, {{{0, 0, 0, 0}, 2}}},
                                                            {"a", {1}, {{{0, 0, 2, 0}, 1}}},
                                                            {"a", {1}, {}, 1},
                                                            {"a", {1}, {}, 0, {1}}}) {
    EXPECT_THAT(error(groups), HasSubstr("malformed groups"));
  }
}

TEST(Groups, RemovingNothingChangesNothing) {
  LiveIndex live = Ok(LiveIndex::Build(MapOf(".#.")));
  Ok(live.Remove("laser"));
  EXPECT_THAT(ErrorOf(live.Remove("")), HasSubstr("own group"));
  EXPECT_EQ(live.version(), 0);
}

SOAK_TEST(Claims, AgreeWithAList) {
  Dice dice(Seed());
  const Rect area = {-40, -40, 40, 40};
  const auto text = [](const Claim& claim) {
    return absl::StrCat(claim.group.text(), testing::PrintToString(claim.rect));
  };
  Claims claims;
  std::map<std::string, Claim> list;
  for (int step = 0; step < 300; ++step) {
    const std::string group = absl::StrCat("g", dice.Between(0, 30), " ");
    std::vector<const Claim*> removed = claims.Of(group);
    ASSERT_EQ(std::ssize(removed), std::ranges::count_if(list, [&](const auto& entry) {
                return entry.second.group.text() == group;
              }));
    std::erase_if(removed, [&](const Claim*) { return step < 200 && dice.OneIn(2); });
    for (const Claim* claim : removed) list.erase(text(*claim));
    std::vector<Claim> added(step < 200 ? dice.Between(0, 40) : 0);
    for (Claim& claim : added) {
      claim = !removed.empty() && dice.OneIn(9) ? *removed[0]
                                                : Claim{dice.Obstacle(area), GroupName(group)};
      list[text(claim)] = claim;
    }
    claims = claims.With(removed, added);
    ASSERT_EQ(claims.size(), std::ssize(list));

    std::vector<Rect> windows = {dice.Obstacle(area), dice.Obstacle(area)};
    std::multiset<std::string> expected;
    for (const auto& [key, claim] : list) {
      if (claim.rect.Overlaps(windows[0]) || claim.rect.Overlaps(windows[1])) expected.insert(key);
    }
    std::multiset<std::string> found;
    claims.Search(windows, [&](const Claim& claim, std::span<const Rect> /*overlapped*/) {
      found.insert(text(claim));
      return true;
    });
    ASSERT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace gridreach

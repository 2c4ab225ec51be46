#include <cmath>

#include "paths/links/lazy_route.h"
#include "paths/links/link_flood.h"
#include "paths/links/link_table.h"
#include "paths/links/linked_view.h"
#include "paths/planner.h"
#include "support/oracle.h"
#include "support/scenes.h"
#include "terrain/terrain_scenes.h"

namespace gridreach {
namespace {

Index Linked(const std::string& picture, const std::vector<Link>& links, const Model& model = {}) {
  Map map = MapOf(picture);
  Ok(map.AddLinks(links));
  return Ok(Index::Build(map, model));
}

TEST(Links, ALedgeLeadsOneWay) {
  const Index index = Linked("..#../..#..", {{{1, 0}, {3, 1}, 2.5, /*one_way=*/true}});
  EXPECT_EQ(index.Reach({0, 0}, {4, 0}), Outcome::kReachable);
  EXPECT_EQ(index.Reach({4, 0}, {0, 0}), Outcome::kUnreachable);
  EXPECT_EQ(index.region_count(), 2);
  const Path path = Ok(PathFinder(index).Find({0, 0}, {4, 1}));
  EXPECT_EQ(path.length(), 4.5);
  EXPECT_EQ(path.distance(), 2);
  EXPECT_THAT(path.waypoints(), ElementsAre(Point{0, 0}, Point{1, 0}, Point{3, 1}, Point{4, 1}));
  EXPECT_THAT(path.links(), ElementsAre(LinkTaken{0, 1}));
  EXPECT_EQ(path.cell_count(), 4);
}

TEST(Links, MayLeadOutOfARegionAndBackIntoIt) {
  const Index index =
      Linked("........./#########/...######", {{{0, 0}, {0, 2}, 0}, {{2, 2}, {8, 0}, 1}});
  const Path path = Ok(PathFinder(index).Find({0, 0}, {8, 0}));
  EXPECT_EQ(path.length(), 3);
  EXPECT_THAT(path.links(), ElementsAre(LinkTaken{0, 0}, LinkTaken{1, 2}));
}

TEST(Links, NeedRoomForTheMoverAtBothEnds) {
  const std::vector<Link> links = {{{0, 0}, {4, 1}, 1}};
  EXPECT_EQ(Linked("..#../..#..", links).Reach({0, 0}, {3, 0}), Outcome::kReachable);
  EXPECT_EQ(Linked("..#../..#..", links, {.agent = 2}).Reach({0, 0}, {3, 0}),
            Outcome::kUnreachable);
}

TEST(Links, BadOnesAreRefused) {
  Map map = MapOf("..#");
  EXPECT_EQ(ErrorOf(map.AddLinks({{{{0, 0}, {1, 0}}, {{0, 0}, {3, 0}, 1, false, "lift"}}})),
            "link 1 (lift) ends outside the map");
  for (const double cost : {-1.0, 1e101, std::nan("")})
    EXPECT_THAT(ErrorOf(map.AddLinks({{{{0, 0}, {1, 0}, cost}}})), HasSubstr("must cost"));
  EXPECT_EQ(map.legend().links, nullptr);
  Ok(map.AddLinks({{{{2, 0}, {0, 0}}}}));
  EXPECT_EQ(ErrorOf(Index::Build(map)), "link 0 starts on an obstacle");
}

TEST(Links, OneThatAnEditShutStaysInTheSavedMap) {
  LiveIndex live(Linked(".#..", {{{0, 0}, {2, 0}, 1}}));
  Ok(live.Block(Rect::OfCell({2, 0})));
  LiveIndex again = Ok(LiveIndex::Build(Ok(DecodeIndex(EncodeIndex(Ok(live.Snapshot())))).ToMap()));
  EXPECT_EQ(again.Reach({0, 0}, {3, 0}), Outcome::kUnreachable);
  Ok(again.Clear(Rect::OfCell({2, 0})));
  EXPECT_EQ(again.Reach({0, 0}, {3, 0}), Outcome::kReachable);
}

TEST(Links, WallsBreachesAndCutsAreRefusedByName) {
  const Index index = Linked(".#.#.", {{{0, 0}, {2, 0}, 1}});
  EXPECT_THAT(ErrorOf(index.FindWall({0, 0}, {4, 0})), HasSubstr("`links`"));
  EXPECT_THAT(ErrorOf(FindBreach(index, {0, 0}, {4, 0})), HasSubstr("`links`"));
  EXPECT_THAT(ErrorOf(FindCuts(index)), HasSubstr("`links`"));
}

TEST(Links, AStartOutsideTheMapIsNoPlaceForALandmark) {
  Map map(Rect::OfSize(40, 40));
  Ok(map.SetCosts(std::vector<double>(1600, 2)));
  Ok(map.AddLinks(std::vector<Link>(50, {{0, 0}, {1, 1}, 99})));
  PathFinder finder(Ok(Index::Build(map)));
  for (int i = 0; i < 300; ++i) {
    ASSERT_EQ(Ok(finder.Find({0, i % 40}, {39, 39})).length(), 2 * (78 - i % 40));
    ASSERT_EQ(Ok(finder.Find({0, -9'000'000}, {0, 0})).outcome(), Outcome::kStartOutside);
  }
}

TEST(Links, AGiantMapCostsNoMore) {
  Map map(Rect::Open());
  map.Block(Rect{0, -kMaxCoordinate, 0, kMaxCoordinate});
  Ok(map.AddLinks({{{{-1, kMaxCoordinate}, {1, -kMaxCoordinate}, 0.5}}}));
  const Index index = Ok(Index::Build(map));
  EXPECT_EQ(Ok(PathFinder(index).Find({-1, 0}, {1, 0})).length(), 2.0 * kMaxCoordinate + 0.5);
  EXPECT_EQ(Ok(Field::Build(index, {{{-1, 0}}})).Read({1, 0}).length, 2.0 * kMaxCoordinate + 0.5);
}

SOAK_TEST(Links, ASetKeepsWhatAListWould) {
  Dice dice(Seed());
  Legend legend;
  std::vector<Link> list;
  std::vector<std::pair<Legend, std::vector<Link>>> earlier;
  for (int64_t next = 0; earlier.size() < 300; earlier.emplace_back(legend, list)) {
    const std::string group = std::to_string(dice.Between(0, 9));
    if (dice.OneIn(4)) {
      const auto count = std::erase_if(list, [&](const Link& link) { return link.group == group; });
      ASSERT_EQ(legend.RemoveLinks(group), count);
      if (list.empty()) next = 0;
      continue;
    }
    std::vector<Link> added(dice.OneIn(10) ? 40 : 1, {.group = group});
    Ok(legend.AddLinks({}, added));
    for (Link& link : added) link.number = next++;
    list.insert(list.end(), added.begin(), added.end());
  }
  for (const auto& [old, links] : earlier) {
    ASSERT_EQ(old.ListLinks(), links);
    ASSERT_EQ(old.link_count(), std::ssize(links));
    const int64_t number = dice.Between(0, 900);
    ASSERT_EQ(old.FindLink(number) != nullptr,
              std::ranges::count(links, number, &Link::number) > 0);
  }
}

// Mostly with no circuits, and with enough ways on that many regions keep only a hull.
SOAK_TEST(Links, RegionsLeadWhereASearchDoes) {
  Dice dice(Seed());
  for (int round = 0; round < 6; ++round) {
    constexpr int32_t kCount = 600;
    Map map(Rect::OfSize(2 * kCount, 1));
    for (int32_t i = 0; i < kCount; ++i) map.Block({2 * i + 1, 0});
    std::vector<std::vector<int32_t>> next(kCount);
    std::vector<Link> links;
    for (int i = dice.Between(kCount / 2, 6 * kCount); i > 0; --i) {
      const int32_t from = dice.Between(0, kCount - 2);
      const int32_t to = dice.Between(from + 1, kCount - 1);
      links.push_back({{2 * from, 0}, {2 * to, 0}, 1, round % 2 == 0 || !dice.OneIn(50)});
      next[from].push_back(to);
      if (!links.back().one_way) next[to].push_back(from);
    }
    Ok(map.AddLinks(links));
    const Index index = Ok(Index::Build(map));
    for (int32_t from = 0; from < kCount; from += dice.Between(1, 20)) {
      std::set<int32_t> reached;
      for (std::vector<int32_t> stack = {from}; !stack.empty();) {
        const int32_t region = stack.back();
        stack.pop_back();
        if (reached.insert(region).second)
          std::ranges::copy(next[region], std::back_inserter(stack));
      }
      for (int32_t to = 0; to < kCount; ++to) {
        ASSERT_EQ(index.Reach({2 * from, 0}, {2 * to, 0}) == Outcome::kReachable,
                  reached.contains(to));
      }
    }
  }
}

Map WithLinksAndMore(const Scene& scene, Dice& dice) {
  Map map = scene.map;
  if (scene.model.diagonal != Diagonal::kAny && dice.OneIn(3))
    Ok(map.legend().AddZones(map.bounds(), {{{dice.Obstacle(map.bounds()), PickCost(dice)}}}));
  if (dice.OneIn(3)) map = Ok(Map::Stack({{map, Transposed(scene.map), map}}));
  std::vector<Link> links = PickLinks(map, map.bounds(), dice.OneIn(4) ? 120 : 16, dice);
  if (dice.OneIn(2)) {  // Two fronts meet only where links are cheap.
    for (Link& link : links) link.cost = std::fmod(link.cost, 2);
  }
  Ok(map.AddLinks(links));
  return map;
}

// Small maps would never leave the first of them.
SOAK_TEST(Links, EachWayToARouteFindsAShortest) {
  ForManyScenes({.side = 16, .movers = true, .count = 150}, [](Scene scene, Dice& dice) {
    if (dice.OneIn(4)) scene.model = {Diagonal::kAny};
    const Map map = WithLinksAndMore(scene, dice);
    if (map.legend().links == nullptr) return;
    const Oracle oracle(map, scene.model);
    const SharedView view = ViewOf(Ok(Index::Build(map, scene.model)));
    const auto strategy = Ok(Strategy::For(view, Method::kAuto, kDefaultMaxSearchMemory));
    Walks walks(*strategy, {});
    LinkTable table(*view);
    const bool has_table = Ok(table.Build(*strategy, Method::kAuto, kDefaultMaxSearchMemory, 1));
    ASSERT_EQ(has_table, !oracle.hops().empty());
    LinkTable::Reader reader(table);
    for (int i = 0; i < 6; ++i) {
      const Query ends = {dice.In(map.bounds()), dice.In(map.bounds())};
      if (oracle.Reach(ends.from, ends.to) != Outcome::kReachable) continue;
      const auto check = [&](const Hops& route, auto& finder, auto find) {
        Way way = Ok(WayBy(ends, route, [&](auto& walk) { return (finder.*find)(walk, true); }));
        EXPECT_TRUE(
            oracle.IsShortest(Planner::PathOf(std::move(way), *view, true), ends.from, ends.to));
      };
      const LeastLengths least(*view);
      for (const int64_t steps_alone : {1, 5, 1 << 20}) {
        const LinkQuery query = {*view, least, walks, ends, false, dice.OneIn(2)};
        check(Ok(FindRouteLazily(query, {.steps_alone = steps_alone})).route, walks, &Walks::Find);
      }
      const double shortest = oracle.Distance(ends.from, ends.to);
      const double limit = dice.OneIn(2) ? shortest : INFINITY;
      check(Ok(FindRouteByFloods(*view, *strategy, ends, limit)), walks, &Walks::Find);
      if (!has_table) continue;
      Hops route;
      const double length =
          Ok(reader.FindRoute(ends, RegionsOf(*view, {ends.from, ends.to}), route));
      const bool needs_link = !Ok(FindRouteByFloods(*view, *strategy, ends, INFINITY)).empty();
      ASSERT_TRUE(Agree(length, shortest) || (!needs_link && length > shortest));
      if (!route.empty() && Agree(length, shortest))
        check(route, reader, &LinkTable::Reader::FindWalk);
    }
  });
}

SOAK_TEST(Links, ABatchThatBuildsItsTableAgreesOnAnyThreads) {
  Dice dice(Seed());
  Map floor = Ok(Generate("blocks", {.width = 60, .height = 40, .count = 30, .seed = Seed()}));
  Map map = Ok(Map::Stack({{floor, floor, floor}}));
  Ok(map.AddLinks(PickLinks(map, map.bounds(), 40, dice)));
  const Model model = {kRules.at(dice.Between(0, 3))};
  const Index index = Ok(Index::Build(map, model));
  const std::vector<Query> queries = Ok(RandomPairs(index, 2000, Seed()));
  StageLog log;
  const std::vector<Path> paths = Ok(PathBatch(index, {}, 1).Find(queries));
  EXPECT_EQ(log.count["links"], 1);
  const std::vector<Path> again = Ok(PathBatch(index, {}, 2).Find(queries));
  const Oracle oracle(map, model);
  for (size_t i = 0; i < queries.size(); ++i) {
    ASSERT_EQ(paths[i].waypoints(), again[i].waypoints());
    if (i % 40 > 0 || oracle.Reach(queries[i].from, queries[i].to) != Outcome::kReachable) continue;
    ASSERT_TRUE(oracle.IsShortest(paths[i], queries[i].from, queries[i].to));
  }
}

}  // namespace
}  // namespace gridreach

// Links and floors.

#include <chrono>
#include <cmath>
#include <queue>
#include <random>

#include "absl/strings/str_cat.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

constexpr int32_t kFloorSide = 1024;
constexpr int32_t kFloorCount = 20;
const Model kClear = {Diagonal::kClear};

// Between free cells anywhere. Every other one goes one way.
std::vector<Link> Portals(const Index& index, size_t count) {
  std::vector<Link> links;
  for (const auto& [from, to] : UniformQueries(Map(index.bounds()), 40 * count)) {
    if (links.size() == count) break;
    if (index.Reach(from, to) < Outcome::kUnreachable) continue;
    links.push_back({from, to, 10, links.size() % 2 == 0});
  }
  return links;
}

// Each crosses 50 cells for the cost of 25, as a jump or a slide might.
std::vector<Link> Jumps(const Index& index, size_t count) {
  std::vector<Link> links;
  for (const auto& [from, far] : UniformQueries(Map(index.bounds()), 40 * count)) {
    if (links.size() == count) break;
    const Point to = {from.x + (far.x < from.x ? -30 : 30), from.y + (far.y < from.y ? -40 : 40)};
    if (index.Reach(from, to) >= Outcome::kUnreachable) links.push_back({from, to, 25, true});
  }
  return links;
}

using LinkMaker = std::vector<Link> (*)(const Index&, size_t);

Map LinkedMap(const std::string& workload, LinkMaker make, size_t count) {
  Map map = MapOf(workload);
  Ok(map.AddLinks(make(IndexOf(workload), count)));
  return map;
}

std::string TimeLinkedReach(Suite& suite, const std::string& workload, size_t links) {
  return suite.Time(absl::StrCat("links/reach/", workload, "/", links),
                    [=](benchmark::State& state) {
                      const Index index = Ok(Index::Build(LinkedMap(workload, Portals, links)));
                      // The ends of other links, so that both are free.
                      std::vector<Query> queries;
                      for (const Link& link : Portals(IndexOf(workload), 100'000))
                        queries.push_back({link.to, link.from});
                      for (size_t i = 1; i < queries.size(); ++i)
                        std::swap(queries[i].to, queries[i - 1].to);
                      std::vector<Outcome> outcomes(queries.size());
                      while (state.KeepRunning()) Ok(index.Reach(queries, outcomes, 1));
                      state.counters["items"] = static_cast<double>(queries.size());
                    });
}

Map FloorOf(const std::string& kind, uint64_t seed) {
  if (kind.ends_with(".map")) return MapOf(kind);
  const std::optional<int64_t> count = kind == "maze" ? std::optional(64) : std::nullopt;
  return Ok(Generate(kind, {kFloorSide, kFloorSide, count, seed}));
}

// Points in the largest region.
std::vector<Point> MainPoints(const Index& index, size_t count, uint64_t seed) {
  std::vector<Point> points;
  for (const Query& pair : Ok(RandomPairs(index, static_cast<int64_t>(8 * count), seed))) {
    if (points.size() < count && Ok(index.RegionIds({&pair.from, 1}))[0] == 0)
      points.push_back(pair.from);
  }
  return points;
}

struct Building {
  Map map;
  std::vector<Query> queries;  // From the first floor to the last.
};

// 200 stairs, shared out between the floors. Each comes out at the nearest cell above.
Building BuildingOf(const std::string& kind) {
  std::vector<Map> floors;
  std::vector<Index> indexes;
  indexes.reserve(kFloorCount);
  for (int32_t i = 0; i < kFloorCount; ++i) {
    indexes.push_back(Ok(Index::Build(floors.emplace_back(FloorOf(kind, i + 1)))));
  }
  Building building = {Ok(Map::Stack(floors))};
  const auto on_floor = [&](Point cell, int32_t floor) {
    return Ok(building.map.legend().ToGrid({cell, floor}));
  };
  for (int32_t i = 0; i < 200; ++i) {
    const int32_t floor = i % (kFloorCount - 1);
    const Point foot = MainPoints(indexes[floor], 1, i + 1).at(0);
    const Index& above = indexes[floor + 1];
    const Point head = Ok(above.Nearest(Ok(above.Regions())[0].sample, foot)).value();
    Ok(building.map.AddLinks({{{on_floor(foot, floor), on_floor(head, floor + 1), 20}}}));
  }
  const std::vector<Point> starts = MainPoints(indexes.front(), 200, 1001);
  const std::vector<Point> goals = MainPoints(indexes.back(), 200, 1002);
  for (size_t i = 0; i < std::min(starts.size(), goals.size()); ++i)
    building.queries.push_back({starts[i], on_floor(goals[i], kFloorCount - 1)});
  return building;
}

// One at a time, with waypoints, after other paths have warmed the finder.
void TimeWarmPaths(benchmark::State& state, const Map& map, std::span<const Query> queries) {
  PathFinder finder(Ok(Index::Build(map, kClear)));
  const size_t half = queries.size() / 2;
  for (size_t i = 0; i < 3000; ++i)
    Ok(finder.Find(queries[i % half].from, queries[i / 7 % half].to));
  while (state.KeepRunning()) {
    for (const Query& query : queries.subspan(half))
      Require(Ok(finder.Find(query.from, query.to)).found(), "a path");
  }
  state.counters["items"] = static_cast<double>(queries.size() - half);
}

// With a binary heap, under the rule `clear`.
double DijkstraOverCells(const std::vector<uint8_t>& free, const Map& map, Query ends) {
  const auto width = static_cast<int32_t>(map.bounds().width());
  const auto number = [&](Point cell) { return cell.y * width + cell.x; };
  std::multimap<int32_t, std::pair<int32_t, double>> links;
  for (const Link& link : map.legend().ListLinks()) {
    links.insert({{number(link.from), {number(link.to), link.cost}},
                  {number(link.to), {number(link.from), link.cost}}});
  }
  std::vector<bool> has_link(free.size());
  for (const auto& [cell, link] : links) has_link[cell] = true;
  std::vector<double> lengths(free.size(), INFINITY);
  using Entry = std::pair<double, int32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
  const auto offer = [&](int32_t cell, double length) {
    if (length < lengths[cell]) heap.emplace(lengths[cell] = length, cell);
  };
  const auto is_free = [&](Point cell) {
    return map.bounds().Contains(cell) && free[number(cell)] != 0;
  };
  for (offer(number(ends.from), 0); heap.top().second != number(ends.to);) {
    const auto [length, cell] = heap.top();
    heap.pop();
    if (length > lengths[cell]) continue;
    const Point at = {cell % width, cell / width};
    for (int32_t y = at.y - 1; y <= at.y + 1; ++y) {
      for (int32_t x = at.x - 1; x <= at.x + 1; ++x) {
        if (is_free({x, y}) && is_free({x, at.y}) && is_free({at.x, y}))
          offer(number({x, y}), length + (x != at.x && y != at.y ? std::numbers::sqrt2 : 1));
      }
    }
    if (!has_link[cell]) continue;
    for (auto [link, end] = links.equal_range(cell); link != end; ++link)
      offer(link->second.first, length + link->second.second);
  }
  return heap.top().first;
}

void AddBuildings(Suite& suite) {
  const std::vector<std::string> kinds =
      Available({"city", "caves", "maze", "Berlin_0_1024.map", "16room_000.map"});
  const auto through = [&](const std::string& kind) {
    return suite.Time("links/floors/" + kind, [=](benchmark::State& state) {
      const Building building = BuildingOf(kind);
      TimeWarmPaths(state, building.map, building.queries);
    });
  };
  suite.Table("A warm path through 20 floors with 200 stairs, against one on a single floor");
  for (const std::string& kind : kinds) {
    suite.Row(kind, through(kind),
              {suite.Time("links/one-floor/" + kind, [=](benchmark::State& state) {
                const Map floor = FloorOf(kind, 1);
                TimeWarmPaths(state, floor, Ok(RandomPairs(Ok(Index::Build(floor)), 400)));
              })});
  }
  const auto by_cells = [&](const std::string& kind) {
    return suite.Time("links/dijkstra/" + kind, [=](benchmark::State& state) {
      const auto [map, queries] = BuildingOf(kind);
      const std::vector<uint8_t> free = FreeCells(map);
      PathFinder finder(Ok(Index::Build(map, kClear)));
      const double ours = Ok(finder.Find(queries[0].from, queries[0].to)).length();
      while (state.KeepRunning())
        Require(std::abs(DijkstraOverCells(free, map, queries[0]) / ours - 1) < 1e-9, "a length");
    });
  };
  suite.Table("The same, against Dijkstra's algorithm over the cells");
  for (const std::string& kind : kinds) suite.Row(kind, through(kind), {by_cells(kind)});
  suite.Table("The index and the first such path, against that");
  for (const std::string& kind : kinds) {
    suite.Row(kind,
              suite.Time("links/first/" + kind,
                         [=](benchmark::State& state) {
                           const auto [map, queries] = BuildingOf(kind);
                           while (state.KeepRunning())
                             Ok(PathFinder(Ok(Index::Build(map, kClear, kDefaultMaxRooms, 1)))
                                    .Find(queries[0].from, queries[0].to));
                         }),
              {by_cells(kind)});
  }
}

// Adding the links, an index, and some paths or one field. A path through portals meets a random
// share of them, so it takes many to show the mean.
std::string TimeManyLinks(Suite& suite, const std::string& kind, size_t count, bool as_field) {
  const std::string name =
      absl::StrCat("links/many/", kind, as_field ? "/field/" : "/paths/", count);
  return suite.Time(name, [=](benchmark::State& state) {
    const std::string workload = "blocks-1e4";
    const std::vector<Link> links = (kind == "portals" ? Portals : Jumps)(IndexOf(workload), count);
    const std::vector<Query> queries =
        Ok(RandomPairs(IndexOf(workload), kind == "portals" ? 24 : 2));
    while (state.KeepRunning()) {
      const double before = BytesInUse();
      Map map = MapOf(workload);
      Ok(map.AddLinks(links));
      const Index index = Ok(Index::Build(map, kClear, kDefaultMaxRooms, 1));
      PathFinder finder(index);
      std::optional<Field> field;
      if (as_field) field = Ok(Field::Build(index, {&queries[0].from, 1}));
      for (const Query& query : as_field ? std::span<const Query>() : queries)
        Require(Ok(finder.Find(query.from, query.to)).found(), name);
      state.counters["bytes"] = BytesInUse() - before;
    }
  });
}

// An edit, and then a path of about 300 cells past it. The edit is a wall, or with `adds_link` a
// link that the path then takes. Its figure is the median.
std::string TimeLinkEdits(Suite& suite, const std::string& workload, size_t links, bool adds_link) {
  const std::string name =
      absl::StrCat("links/edit/", workload, "/", links, adds_link ? "/link" : "/door");
  return suite.Time(name, [=](benchmark::State& state) {
    LiveIndex live = Ok(LiveIndex::Build(LinkedMap(workload, Portals, links), kClear));
    std::vector<double> seconds;
    while (state.KeepRunning()) {
      Ok(live.Mark());
      for (const Query& query : Ok(RandomPairs(IndexOf(workload), 400, 2))) {
        const auto [x, y] = query.from;
        const Point to = {x + 250, y + 120};
        const Link link = {{x + 60, y + 10}, {x + 190, y + 110}, 20};
        const auto is_near = [&](Point p) {
          return IndexOf(workload).Reach({x, y}, p) == Outcome::kReachable &&
                 live.Reach(p, p) == Outcome::kReachable;
        };
        if (!is_near({x, y}) || !is_near(to) || !is_near(link.from) || !is_near(link.to)) continue;
        const auto start = std::chrono::steady_clock::now();
        Ok(adds_link ? live.AddLinks({&link, 1}) : live.Block({x + 125, y + 40, x + 125, y + 80}));
        Ok(live.FindPath({x, y}, to));
        seconds.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      }
      Ok(live.Undo());
    }
    std::ranges::sort(seconds);
    state.counters["median"] = seconds[seconds.size() / 2];
  }) + ":median";
}

void AddLinks(Suite& suite, const PeerPaths&) {
  suite.Table("A batched reach query with 10^4 links, against one with none");
  for (const std::string workload :
       {"scatter", "rings", "coast", "caves-4096", "speckle-4096", "noise-45"}) {
    suite.Row(workload, TimeLinkedReach(suite, workload, 10'000),
              {TimeLinkedReach(suite, workload, 0)});
  }
  AddBuildings(suite);
  suite.Table("10^5 links among 10^4 blocks, against 10^4 links");
  for (const std::string kind : {"portals", "jumps"}) {
    for (const bool as_field : {false, true}) {
      const std::string label = kind + (as_field ? ", a field" : ", paths");
      const std::string many = TimeManyLinks(suite, kind, 100'000, as_field);
      const std::string few = TimeManyLinks(suite, kind, 10'000, as_field);
      suite.Row(label, many, {few});
      suite.Row(label + ", heap bytes", many + ":bytes", {few + ":bytes"});
    }
  }
  suite.Table("An edit and a short path among 10^4 links, against a wall and that path among none");
  for (const std::string workload : {"scatter", "blocks", "coast"}) {
    const std::string plain = TimeLinkEdits(suite, workload, 0, false);
    suite.Row(workload + ", a wall", TimeLinkEdits(suite, workload, 10'000, false), {plain});
    suite.Row(workload + ", a link", TimeLinkEdits(suite, workload, 10'000, true), {plain});
  }
}

const Topic kLinksTopic("links", AddLinks);

}  // namespace
}  // namespace gridreach::bench

// Edits.

#include <chrono>
#include <numeric>
#include <random>

#include "absl/strings/str_cat.h"
#include "map/obstacles.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

constexpr size_t kEdits = 20'000;

// Edits a cell and asks one query, again and again; its figures are the median and the 99th
// percentile. On "scatter-split" the cell is one door in the wall. Elsewhere cells are blocked and
// then cleared, by turns anywhere and beside or on an obstacle.
std::string TimeEdits(Suite& suite, const std::string& workload) {
  return suite.Time("live/" + workload, [=](benchmark::State& state) {
    const Map& map = MapOf(workload);
    LiveIndex live = Ok(LiveIndex::Build(map));
    state.counters["bytes"] =
        static_cast<double>(live.Bytes()) / static_cast<double>(map.obstacle_count());
    const std::vector<Query> uniform = UniformQueries(map, 2 * kEdits);
    const std::vector<Query> near = NearQueries(map, kEdits);
    std::vector<double> seconds;
    while (state.KeepRunning()) {
      for (size_t i = 0; i < kEdits; ++i) {
        Point cell = i / 2 % 2 == 0 ? uniform[kEdits + i / 2].from : near[i / 2].from;
        if (workload == "scatter-split") cell = {31'415, 50'000};
        if (!map.bounds().Contains(cell)) continue;
        const auto start = std::chrono::steady_clock::now();
        Ok(i % 2 == 0 ? live.Block(Rect::OfCell(cell)) : live.Clear(Rect::OfCell(cell)));
        benchmark::DoNotOptimize(live.Reach(uniform[i].from, uniform[i].to));
        seconds.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      }
    }
    std::ranges::sort(seconds);
    state.counters["median"] = seconds[seconds.size() / 2];
    state.counters["p99"] = seconds[seconds.size() * 99 / 100];
  });
}

std::string TimeLiveQueries(Suite& suite, bool by_edits) {
  return suite.Time(by_edits ? "live/sorted" : "live/loaded", [=](benchmark::State& state) {
    const Map& map = MapOf("scatter-1e5");
    LiveIndex live = Ok(LiveIndex::Build(by_edits ? Map(map.bounds()) : map));
    if (by_edits) {
      for (const Rect& cell : Obstacles::Of(map).AsRects()) Ok(live.Block(cell));
    }
    const std::vector<Query> queries = UniformQueries(map, kEdits);
    while (state.KeepRunning()) {
      for (const Query& query : queries) benchmark::DoNotOptimize(live.Reach(query.from, query.to));
    }
    state.counters["items"] = kEdits;
  });
}

// A new wall, and then a path of about 600 cells past it; its figure is the median. With `far`, the
// path is between any two cells, and the figure is the mean.
std::string TimeEditAndPath(Suite& suite, const std::string& workload, bool far) {
  return suite.Time((far ? "live/far/" : "live/near/") + workload, [=](benchmark::State& state) {
    LiveIndex live = Ok(LiveIndex::Build(MapOf(workload), {Diagonal::kClear}));
    std::vector<Query> queries = UniformQueries(MapOf(workload), far ? 8 : 400);
    std::vector<double> seconds;
    while (state.KeepRunning()) {
      for (auto [from, to] : queries) {
        if (!far) to = {from.x + 500, from.y + 240};
        const Rect wall = {from.x + 250, from.y + 100, from.x + 250, from.y + 140};
        if (!live.bounds().Contains(wall) || live.Reach(from, to) != Outcome::kReachable) continue;
        const auto start = std::chrono::steady_clock::now();
        Ok(live.Block(wall));
        Ok(live.FindPath(from, to));
        seconds.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      }
    }
    std::ranges::sort(seconds);
    state.counters["figure"] =
        far ? std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size())
            : seconds[seconds.size() / 2];
  }) + ":figure";
}

// An index from the filled Map and its first path, for each of the far queries above.
std::string TimeRebuild(Suite& suite, const std::string& workload) {
  return suite.Time("live/rebuild/" + workload, [=](benchmark::State& state) {
    std::vector<Query> queries = UniformQueries(MapOf(workload), 8);
    std::erase_if(queries, [&](const Query& query) {
      return IndexOf(workload).Reach(query.from, query.to) != Outcome::kReachable;
    });
    while (state.KeepRunning()) {
      for (const Query& query : queries) {
        const Index index =
            Ok(Index::Build(MapOf(workload), {Diagonal::kClear}, kDefaultMaxRooms, 1));
        Ok(PathFinder(index).Find(query.from, query.to));
      }
    }
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

// `count` times, an edit and then a question, on a map that starts empty.
std::string TimeRun(Suite& suite, const std::string& name, int32_t count,
                    const std::function<void(LiveIndex&, int32_t)>& step) {
  return suite.Time(name + "/" + std::to_string(count), [=](benchmark::State& state) {
    const Map map(Rect::OfSize(100'000, 100'000));
    while (state.KeepRunning()) {
      LiveIndex live = Ok(LiveIndex::Build(map, {Diagonal::kClear}));
      for (int32_t i = 0; i < count; ++i) step(live, i);
    }
  });
}

void AddLongRuns(Suite& suite) {
  suite.Table("A long run of live edits, against a tenth of it");
  const auto add = [&](const std::string& name, int32_t count, const auto& step) {
    suite.Row(name, TimeRun(suite, "live/run/" + name, count, step),
              {TimeRun(suite, "live/run/" + name, count / 10, step)});
  };
  add("the same zone, and a path", 20'000, [](LiveIndex& live, int32_t /*i*/) {
    Ok(live.AddZones({{{{10, 10, 19, 19}, 3}}}));
    Ok(live.FindPath({5, 15}, {25, 15}));
  });
  for (const int32_t way : {1, -1}) {
    add(way > 0 ? "nested walls, outward" : "nested walls, inward", 4000,
        [way](LiveIndex& live, int32_t i) {
          const int32_t at = 50'000 + way * 10 * i;
          Ok(live.BlockAll({{{0, at, at, at}, {at, 0, at, at}}}));
        });
  }
}

// What a user without a live index does after an edit.
void FindAfresh(Map map, std::span<const Rect> blocked, const Model& model, Query ends) {
  map.BlockAll(blocked);
  Ok(PathFinder(Ok(Index::Build(map, model, kDefaultMaxRooms, 1))).Find(ends.from, ends.to));
}

// Blocks `count` cells at once and finds a path: in a live index, or in a copy of the map and a new
// index of that.
std::string TimeBulk(Suite& suite, const std::string& name, const std::function<Map()>& make,
                     const Model& model, size_t count, bool afresh) {
  const std::string full = absl::StrCat("live/bulk/", name, "/", count, afresh ? "/afresh" : "");
  return suite.Time(full, [=](benchmark::State& state) {
    const Map map = make();
    LiveIndex live = Ok(LiveIndex::Build(map, model));
    const Query ends = Ok(RandomPairs(Ok(live.Snapshot()), 1))[0];
    std::vector<Rect> cells;
    for (const Query& query : UniformQueries(map, count)) cells.push_back(Rect::OfCell(query.from));
    while (state.KeepRunning()) {
      if (afresh) {
        FindAfresh(map, cells, model, ends);
        continue;
      }
      Ok(live.Mark());
      Ok(live.BlockAll(cells));
      Ok(live.FindPath(ends.from, ends.to));
      Ok(live.Undo());
    }
  });
}

void AddBulkEdits(Suite& suite) {
  suite.Table("A bulk live edit and a path, against building afresh");
  const auto add = [&](const std::string& name, const auto& make, const Model& model,
                       size_t count) {
    suite.Row(absl::StrCat(name, ", ", count, " cells"),
              TimeBulk(suite, name, make, model, count, /*afresh=*/false),
              {TimeBulk(suite, name, make, model, count, /*afresh=*/true)});
  };
  for (const size_t count : {36, 360, 3600}) {
    if (MovingAiMaps().empty()) break;
    const auto read = [] { return Ok(ReadMap(DataFile("ros/nav2_warehouse/warehouse.yaml"))).map; };
    add("warehouse", read, {.diagonal = Diagonal::kClear, .radius = 10}, count);
  }
  for (const std::string workload : {"scatter", "blocks"}) {
    for (const size_t count : {1000, 10'000, 100'000}) {
      add(
          workload, [=] { return MapOf(workload); }, {Diagonal::kClear}, count);
    }
  }
}

// Loads 128 chunks of 32² cells into an empty world: each as one edit, or cell by cell.
std::string TimeChunks(Suite& suite, const std::string& kind, bool by_cells) {
  return suite.Time(
      "live/chunks/" + kind + (by_cells ? "/cells" : ""), [=](benchmark::State& state) {
        constexpr int32_t kSide = 32;
        const Map world = Ok(Generate(
            kind, {.width = 16 * kSide,
                   .height = 8 * kSide,
                   .count = kind == "scatter" ? std::optional<int64_t>(13'000) : std::nullopt}));
        std::vector<std::pair<Point, std::vector<uint8_t>>> chunks;
        for (int32_t i = 0; i < 128; ++i) {
          const Point at = {i % 16 * kSide, i / 16 * kSide};
          auto& [origin, tiles] = chunks.emplace_back(at, kSide * kSide);
          Ok(world.ToMask({at.x, at.y, at.x + kSide - 1, at.y + kSide - 1}, tiles));
        }
        while (state.KeepRunning()) {
          LiveIndex live = Ok(LiveIndex::Build(Map(Rect::OfSize(100'000, 100'000))));
          for (const auto& [origin, tiles] : chunks) {
            if (!by_cells) Ok(live.SetTiles(tiles, kSide, kSide, origin));
            for (int32_t i = 0; by_cells && i < kSide * kSide; ++i) {
              const Rect cell = Rect::OfCell({origin.x + i % kSide, origin.y + i / kSide});
              Ok(tiles[i] != 0 ? live.Block(cell) : live.Clear(cell));
            }
          }
        }
      });
}

// Adds a group of 360 cells and removes it, again and again; the figures are the time of each. The
// map's 10^5 boxes are its own, or are shared among `others` groups.
std::string TimeGroup(Suite& suite, size_t others, const Model& model) {
  return suite.Time(
      absl::StrCat("live/group/", others, "/", model.radius), [=](benchmark::State& state) {
        const Map map = Ok(Generate("blocks", {.count = 100'000}));
        LiveIndex live = Ok(LiveIndex::Build(others == 0 ? map : Map(map.bounds()), model));
        const std::vector<Rect> boxes = map.ToRects();
        for (size_t i = 0; i < others; ++i) {
          const size_t share = boxes.size() / others;
          Ok(live.BlockAll(std::span(boxes).subspan(i * share, share), absl::StrCat(i)));
        }
        std::vector<Rect> hits;
        for (const Query& query : UniformQueries(map, 360))
          hits.push_back(Rect::OfCell(query.from));
        for (int i = 0; i < 10; ++i) Ok(live.Block(hits[0]));  // Small edits bring back the trees.
        std::chrono::duration<double> adding{};
        std::chrono::duration<double> removing{};
        while (state.KeepRunning()) {
          const auto start = std::chrono::steady_clock::now();
          Ok(live.BlockAll(hits, "laser"));
          const auto added = std::chrono::steady_clock::now();
          Ok(live.Remove("laser"));
          removing += std::chrono::steady_clock::now() - added;
          adding += added - start;
        }
        state.counters["add"] = adding.count() / static_cast<double>(state.iterations());
        state.counters["remove"] = removing.count() / static_cast<double>(state.iterations());
      });
}

// A robot in the warehouse replaces its 360 hits and finds a path; or builds all afresh. One hit in
// `walls` + 1 is on free ground.
std::string TimeScans(Suite& suite, size_t walls, bool afresh) {
  const std::string name = absl::StrCat("live/scans/", walls, afresh ? "/afresh" : "");
  return suite.Time(name, [=](benchmark::State& state) {
    const Map map = Ok(ReadMap(DataFile("ros/nav2_warehouse/warehouse.yaml"))).map;
    const Model model = {.diagonal = Diagonal::kClear, .radius = 10};
    LiveIndex live(Ok(Index::Build(map, model, kDefaultMaxRooms, 1)));
    const Query ends = Ok(RandomPairs(Ok(live.Snapshot()), 1))[0];
    const std::vector<Rect> obstacles = map.ToRects();
    const std::vector<Query> anywhere = UniformQueries(map, 3600);
    for (size_t hit = 0; state.KeepRunning();) {
      std::vector<Rect> hits(360);
      for (Rect& cell : hits) {
        ++hit;
        cell = Rect::OfCell(hit % (walls + 1) == 0 ? anywhere[hit % anywhere.size()].from
                                                   : obstacles[hit * 7 % obstacles.size()].low());
      }
      if (afresh) {
        FindAfresh(map, hits, model, ends);
        continue;
      }
      Ok(live.Remove("laser"));
      Ok(live.BlockAll(hits, "laser"));
      Ok(live.FindPath(ends.from, ends.to));
    }
  });
}

// Routes 100 connectors with a cost for turns, among 5,000 boxes that are each a group. With
// `moving`, a box moves first. The boxes leave straight aisles, so the searches are very short, and
// what an edit adds to them shows most.
std::string TimeConnectors(Suite& suite, int32_t reach, bool moving) {
  const std::string name = absl::StrCat("live/connectors/", reach, moving ? "/moving" : "");
  return suite.Time(name, [=](benchmark::State& state) {
    // Each box lies somewhere in its own square, and a connector joins the sides of two.
    constexpr int32_t kColumns = 100;
    constexpr int32_t kRows = 50;
    constexpr int32_t kPitch = 200;
    std::mt19937 random(1);
    const auto below = [&](int32_t n) { return static_cast<int32_t>(random() % n); };
    const auto box_in = [&](int32_t square) {
      const Point low = {square % kColumns * kPitch + 10 + below(80),
                         square / kColumns * kPitch + 10 + below(80)};
      return Rect{low.x, low.y, low.x + 30 + below(70), low.y + 30 + below(70)};
    };
    LiveIndex live = Ok(LiveIndex::Build(Map(Rect::OfSize(kColumns * kPitch, kRows * kPitch))));
    std::vector<Rect> boxes;
    for (int32_t i = 0; i < kColumns * kRows; ++i)
      Ok(live.Block(boxes.emplace_back(box_in(i)), absl::StrCat(i)));
    std::vector<std::pair<int32_t, int32_t>> connectors;
    while (connectors.size() < 100) {
      const int32_t from = below(kColumns * kRows);
      const int32_t to = below(kColumns * kRows);
      if (std::abs(from % kColumns - to % kColumns) + std::abs(from / kColumns - to / kColumns) <=
          reach)
        connectors.emplace_back(from, to);
    }
    const auto route_all = [&] {
      for (const auto& [from, to] : connectors) {
        const Point start = {boxes[from].x2 + 1, boxes[from].y1 + 15};
        const Point goal = {boxes[to].x1 - 1, boxes[to].y1 + 15};
        Require(Ok(live.FindPath(start, goal, {.turns = {.cost = 50}})).found(), name);
      }
    };
    for (int i = 0; i < 20; ++i) route_all();  // So that routing alone has all its preparation.
    while (state.KeepRunning()) {
      if (moving) {
        const int32_t moved = below(kColumns * kRows);
        Ok(live.Remove(absl::StrCat(moved)));
        Ok(live.Block(boxes[moved] = box_in(moved), absl::StrCat(moved)));
      }
      route_all();
    }
  });
}

void AddGroups(Suite& suite) {
  suite.Table("Setting chunks of 32², against their cells as single edits");
  for (const std::string kind : {"caves", "scatter", "maze"})
    suite.Row(kind, TimeChunks(suite, kind, false), {TimeChunks(suite, kind, true)});
  suite.Table("Removing a group of 360 cells among 10^5 boxes, against adding it");
  const auto add = [&](const std::string& label, size_t others, const Model& model) {
    const std::string name = TimeGroup(suite, others, model);
    suite.Row(label, name + ":remove", {name + ":add"});
  };
  add("the map's own", 0, {});
  add("in one other group", 1, {});
  add("each in its own group", 100'000, {});
  add("the map's own, radius 5", 0, {.radius = 5});
  suite.Table("Replacing 360 laser hits and finding a path, against building afresh");
  for (const size_t walls : {0, 9}) {
    if (MovingAiMaps().empty()) break;
    suite.Row(walls == 0 ? "warehouse, hits anywhere" : "warehouse, 90% on walls",
              TimeScans(suite, walls, false), {TimeScans(suite, walls, true)});
  }
  suite.Table(
      "Moving one of 5,000 boxes in rows and routing 100 connectors, against routing alone");
  for (const int32_t reach : {10, 150}) {
    suite.Row(absl::StrCat("up to ", reach, " boxes apart"), TimeConnectors(suite, reach, true),
              {TimeConnectors(suite, reach, false)});
  }
}

std::string TimeLiveBuild(Suite& suite, const std::string& workload) {
  return suite.Time("live/build/" + workload, [=](benchmark::State& state) {
    const Map& map = MapOf(workload);
    while (state.KeepRunning()) Ok(LiveIndex::Build(map));
  });
}

void AddLive(Suite& suite, const PeerPaths&) {
  const std::vector<std::string> workloads = {"scatter", "rings", "comb", "scatter-split"};
  suite.Table("A live edit and a query, against an index build");
  for (const std::string& workload : workloads) {
    for (const char* figure : {"median", "p99"}) {
      suite.Row(workload + ", " + figure, TimeEdits(suite, workload) + ":" + figure,
                {TimeBuild(suite, workload)});
    }
  }
  suite.Table("A live edit and a path, against a new index and its first path");
  for (const std::string workload : {"scatter", "blocks", "coast"}) {
    for (const bool far : {false, true}) {
      suite.Row(workload + (far ? ", across the map" : ", 600 cells"),
                TimeEditAndPath(suite, workload, far), {TimeRebuild(suite, workload)});
    }
  }
  AddLongRuns(suite);
  AddBulkEdits(suite);
  AddGroups(suite);
  suite.Table("Building a live index, against a static one");
  for (const std::string workload : {"scatter", "blocks", "coast"})
    suite.Row(workload, TimeLiveBuild(suite, workload), {TimeBuild(suite, workload)});
  suite.Table("A live index's memory for each obstacle");
  for (const std::string& workload : workloads) {
    suite.Row(workload, TimeEdits(suite, workload) + ":bytes");
  }
  suite.Table("A live query after edits in sorted order, against one on the loaded map");
  suite.Row("scatter-1e5", TimeLiveQueries(suite, true), {TimeLiveQueries(suite, false)});
}

const Topic kLiveTopic("live", AddLive);

}  // namespace
}  // namespace gridreach::bench

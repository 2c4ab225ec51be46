// Edits.

#include <chrono>
#include <numeric>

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
        Map edited = map;
        edited.BlockAll(cells);
        Ok(PathFinder(Ok(Index::Build(edited, model, kDefaultMaxRooms, 1)))
               .Find(ends.from, ends.to));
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

// Edits.

#include <chrono>
#include <numeric>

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

// An index from the filled Map, and its first path.
std::string TimeRebuild(Suite& suite, const std::string& workload) {
  return suite.Time("live/rebuild/" + workload, [=](benchmark::State& state) {
    const Query query = Ok(RandomPairs(IndexOf(workload), 1))[0];
    while (state.KeepRunning()) {
      const Index index =
          Ok(Index::Build(MapOf(workload), {Diagonal::kClear}, kDefaultMaxRooms, 1));
      Ok(PathFinder(index).Find(query.from, query.to));
    }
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

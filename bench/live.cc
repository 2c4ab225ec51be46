// Edits.

#include <chrono>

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

std::string TimeQueries(Suite& suite, bool by_edits) {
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

void AddLive(Suite& suite, const PeerPaths&) {
  const std::vector<std::string> workloads = {"scatter", "rings", "comb", "scatter-split"};
  suite.Table("A live edit and a query, against an index build");
  for (const std::string& workload : workloads) {
    for (const char* figure : {"median", "p99"}) {
      suite.Row(workload + ", " + figure, TimeEdits(suite, workload) + ":" + figure,
                {TimeBuild(suite, workload)});
    }
  }
  suite.Table("A live index's memory for each obstacle");
  for (const std::string& workload : workloads) {
    suite.Row(workload, TimeEdits(suite, workload) + ":bytes");
  }
  suite.Table("A live query after edits in sorted order, against one on the loaded map");
  suite.Row("scatter-1e5", TimeQueries(suite, true), {TimeQueries(suite, false)});
}

const Topic kTopic("live", AddLive);

}  // namespace
}  // namespace gridreach::bench

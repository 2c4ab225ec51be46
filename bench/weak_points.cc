// Breaches and cuts. Each run reads the map and builds its index, as the command does.

#include "gridreach/weak_points.h"

#include "workloads.h"

namespace gridreach::bench {
namespace {

constexpr Point kCaspian = {64'166, 13'333};
constexpr Point kAtlantic = {40'000, 15'000};

std::string TimeRun(Suite& suite, const std::string& question, const std::string& workload,
                    const std::function<void(const Index&)>& ask) {
  return suite.Time("weak/" + question + "/" + workload, [=](benchmark::State& state) {
    const std::string file = ListOf(workload);
    while (state.KeepRunning()) ask(Ok(OpenIndex(file, {.threads = 1})));
  });
}

void AddWeakPoints(Suite& suite, const PeerPaths&) {
  suite.Table("A run that finds a breach or the cuts, against a plain `reach` run");
  const auto add = [&](const std::string& question, const std::string& workload,
                       const std::function<void(const Index&)>& ask) {
    if (Available({workload}).empty()) return;
    const auto reach = [](const Index& index) {
      benchmark::DoNotOptimize(index.Reach(kCaspian, kAtlantic));
    };
    suite.Row(workload + ", " + question, TimeRun(suite, question, workload, ask),
              {TimeRun(suite, "reach", workload, reach)});
  };
  const auto breach = [](Point from, Point to) {
    return [=](const Index& index) {
      Require(Ok(FindBreach(index, from, to)).has_value(), "a breach");
    };
  };
  const auto cuts = [](const Index& index) { Require(!Ok(FindCuts(index)).empty(), "cuts"); };
  add("breach-out", "world", breach(kCaspian, kAtlantic));
  add("breach-in", "world", breach(kAtlantic, kCaspian));
  add("cuts", "world", cuts);
  add("cuts", "rings", cuts);
}

const Topic kWeakPointsTopic("weak points", AddWeakPoints);

}  // namespace
}  // namespace gridreach::bench

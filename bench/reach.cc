// Building an index, and asking it.

#include <cstdio>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "peers/peers.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

constexpr size_t kQueries = 1'000'000;

std::vector<Query> QueriesOf(const std::string& workload, const std::string& spread, size_t count) {
  return (spread == "near" ? NearQueries : UniformQueries)(MapOf(workload), count);
}

std::string TimeBatch(Suite& suite, const std::string& workload, const std::string& spread,
                      int threads = 1, size_t count = kQueries) {
  const std::string name = "reach/" + workload + "/" + spread + "/" + std::to_string(count) + "/";
  return suite.Time(name + std::to_string(threads), [=](benchmark::State& state) {
    const Index& index = IndexOf(workload);
    const std::vector<Query> queries = QueriesOf(workload, spread, count);
    std::vector<Outcome> outcomes(count);
    while (state.KeepRunning()) Ok(index.Reach(queries, outcomes, threads));
    state.counters["items"] = static_cast<double>(count);
  });
}

// Looks up both ends of the same queries, in a set with one key an obstacle.
std::string TimeProbes(Suite& suite, const std::string& workload, const std::string& spread) {
  return suite.Time("probes/" + workload + "/" + spread, [=](benchmark::State& state) {
    absl::flat_hash_set<Point> set = MapOf(workload).cells();
    for (const Rect& rect : MapOf(workload).rects()) set.insert(rect.low());
    const std::vector<Query> queries = QueriesOf(workload, spread, kQueries);
    while (state.KeepRunning()) {
      size_t hits = 0;
      for (const Query& query : queries) hits += set.count(query.from) + set.count(query.to);
      benchmark::DoNotOptimize(hits);
    }
    state.counters["items"] = kQueries;
  });
}

// The script times itself, and prints the seconds for each query.
std::string TimePython(Suite& suite, const std::string& python) {
  const auto body = [=](benchmark::State& state) {
    setenv("GRIDREACH_PYTHON", python.c_str(), /*overwrite=*/1);
    setenv("GRIDREACH_SCRIPT", GRIDREACH_SOURCE "/bench/python_batch.py", /*overwrite=*/1);
    while (state.KeepRunning()) {
      FILE* output = popen(R"("$GRIDREACH_PYTHON" "$GRIDREACH_SCRIPT")", "r");
      Require(std::fscanf(output, "%lf", &state.counters["seconds"].value) == 1, "Python failed");
      pclose(output);
    }
  };
  return suite.Time("python/scatter", body) + ":seconds";
}

void AddPeer(Suite& suite, const std::string& peer, RegionCounter (*prepare)(const Map&),
             const std::string& workload) {
  const std::string theirs = suite.Time(peer + "/" + workload, [=](benchmark::State& state) {
    const RegionCounter count = prepare(MapOf(workload));
    const int64_t regions = IndexOf(workload).region_count();
    while (state.KeepRunning()) Require(count() == regions, peer);
  });
  suite.Row(peer + ", " + workload, TimeBuild(suite, workload), {theirs});
}

void AddReach(Suite& suite, const PeerPaths& peers) {
  suite.Table("Index build, against `std::sort`");
  for (const char* workload : {"scatter", "scatter-1e7", "scatter-giant", "blocks", "rings",
                               "clusters", "comb", "serpentine", "maze", "hidden-walls"}) {
    suite.Row(workload, TimeBuild(suite, workload), {TimeSort(suite, workload)});
  }

  suite.Table("Index build, against a smaller one");
  for (const auto& [big, small] : {std::pair<std::string, std::string>{"scatter", "scatter-1e5"},
                                   {"scatter-1e7", "scatter"},
                                   {"comb", "comb-1e4"},
                                   {"comb-1e6", "comb"},
                                   {"scatter-giant", "scatter"}}) {
    suite.Row(absl::StrCat(big, " against ", small), TimeBuild(suite, big),
              {TimeBuild(suite, small)});
  }

  suite.Table("Index build, against other ways to find regions");
  AddPeer(suite, "Boost.Polygon", BoostPolygon, "scatter");
  AddPeer(suite, "Boost.Polygon", BoostPolygon, "blocks");
#ifdef GRIDREACH_HAVE_OPENCV
  AddPeer(suite, "OpenCV", OpenCv, "scatter-16384");
  AddPeer(suite, "OpenCV", OpenCv, "noise-30");
#endif
  AddPeer(suite, "Boost.Graph BFS", BoostBfs, "scatter-2048");
  AddPeer(suite, "Textbook compression", TextbookCompression, "scatter-1e3");

  suite.Table("A query in a batch, against two `flat_hash_set` probes");
  for (const std::string workload : {"scatter", "rings", "blocks", "clusters", "comb"}) {
    for (const char* spread : {"uniform", "near"}) {
      suite.Row(workload + ", " + spread, TimeBatch(suite, workload, spread),
                {TimeProbes(suite, workload, spread)});
    }
  }

  if (!peers["python"].empty()) {
    suite.Table("A query in a batch from Python, against one from C++");
    suite.Row("scatter, uniform", TimePython(suite, peers["python"]),
              {TimeBatch(suite, "scatter", "uniform")});
  }

  suite.Table("A query in a batch of 10^7 on two threads, against one");
  for (const std::string workload : {"scatter", "rings"}) {
    suite.Row(workload + ", near", TimeBatch(suite, workload, "near", 2, 10 * kQueries),
              {TimeBatch(suite, workload, "near", 1, 10 * kQueries)});
  }
}

const Topic kTopic("reach", AddReach);

}  // namespace
}  // namespace gridreach::bench

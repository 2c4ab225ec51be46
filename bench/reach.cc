// Building an index, and asking it.

#include <memory>

#include "absl/strings/str_cat.h"
#include "paths/graph/core.h"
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

std::string TimeCore(Suite& suite, const std::string& workload) {
  return suite.Time("core/" + workload, [=](benchmark::State& state) {
    const Map& map = MapOf(workload);
    const RoomGraph rooms = Ok(Compress(map.bounds(), map.ToRects(), Diagonal::kClear));
    while (state.KeepRunning())
      benchmark::DoNotOptimize(Ok(Core::Build(map.bounds(), rooms, Diagonal::kClear)));
  });
}

#ifdef GRIDREACH_HAVE_OPENCV
// From a mask in memory. Both sides allocate their label image.
void AddMasks(Suite& suite) {
  suite.Table("From a mask, against OpenCV's `connectedComponents`");
  for (const std::string workload : {"speckle-512", "speckle-4096", "blobs-512", "blobs-4096",
                                     "caves-4096", "checkerboard", "upright-stripes"}) {
    const std::string theirs = suite.Time("OpenCV/" + workload, [=](benchmark::State& state) {
      const RegionCounter count = OpenCv(MapOf(workload));
      const int64_t regions = IndexOf(workload).region_count();
      while (state.KeepRunning()) Require(count() == regions, "OpenCV");
    });
    for (const std::string result : {"index", "labels"}) {
      const auto ours = [=](benchmark::State& state) {
        const Rect bounds = MapOf(workload).bounds();
        std::vector<uint8_t> mask(bounds.area());
        Ok(MapOf(workload).ToMask(bounds, mask));
        while (state.KeepRunning()) {
          const Map map = Ok(Map::FromMask(mask, bounds.width(), bounds.height()));
          const Index index = Ok(Index::Build(map, {}, kDefaultMaxRooms, 1));
          if (result == "index") continue;
          const auto labels = std::make_unique_for_overwrite<int32_t[]>(mask.size());
          Ok(index.Labels(bounds, {labels.get(), mask.size()}, 1));
        }
      };
      suite.Row(absl::StrCat(workload, ", to the ", result),
                suite.Time(absl::StrCat("mask/", workload, "/", result), ours), {theirs});
    }
  }
}
#endif

void AddPeer(Suite& suite, const std::string& peer, RegionCounter (*prepare)(const Map&),
             const std::string& workload) {
  const std::string theirs = suite.Time(peer + "/" + workload, [=](benchmark::State& state) {
    const RegionCounter count = prepare(MapOf(workload));
    const int64_t regions = IndexOf(workload).region_count();
    while (state.KeepRunning()) Require(count() == regions, peer);
  });
  suite.Row(peer + ", " + workload, TimeBuild(suite, workload), {theirs});
}

void AddReach(Suite& suite, const PeerPaths&) {
  suite.Table("Index build, against `std::sort`");
  for (const std::string& workload :
       Available({"world", "coast", "city", "caves-4096", "scatter", "scatter-1e7", "scatter-giant",
                  "blocks", "rings", "clusters", "comb", "serpentine", "maze", "hidden-walls"})) {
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

  suite.Table("Building the core that paths search, against a tenth of the blocks");
  suite.Row("blocks", TimeCore(suite, "blocks"), {TimeCore(suite, "blocks-1e4")});
  suite.Row("blocks-1e6", TimeCore(suite, "blocks-1e6"), {TimeCore(suite, "blocks")});

  suite.Table("Index build, against other ways to find regions");
  AddPeer(suite, "Boost.Polygon", BoostPolygon, "scatter");
  AddPeer(suite, "Boost.Polygon", BoostPolygon, "blocks");
#ifdef GRIDREACH_HAVE_OPENCV
  AddPeer(suite, "OpenCV", OpenCv, "scatter-16384");
#endif
  AddPeer(suite, "Boost.Graph BFS", BoostBfs, "scatter-2048");
  AddPeer(suite, "Textbook compression", TextbookCompression, "scatter-1e3");

#ifdef GRIDREACH_HAVE_OPENCV
  AddMasks(suite);
#endif

  suite.Table("Index build on two threads, against one");
  for (const std::string& workload :
       Available({"world", "city", "caves-4096", "scatter-1e7", "blocks", "comb"})) {
    suite.Row(workload, TimeBuild(suite, workload, 2), {TimeBuild(suite, workload)});
  }

  suite.Table("A query in a batch, against two `flat_hash_set` probes");
  for (const std::string& workload : Available(
           {"world", "city", "caves-4096", "scatter", "rings", "blocks", "clusters", "comb"})) {
    for (const char* spread : {"uniform", "near"}) {
      suite.Row(workload + ", " + spread, TimeBatch(suite, workload, spread),
                {TimeProbes(suite, workload, spread)});
    }
  }

  suite.Table("A query in a batch of 10^7 on two threads, against one");
  for (const std::string workload : {"scatter", "rings"}) {
    suite.Row(workload + ", near", TimeBatch(suite, workload, "near", 2, 10 * kQueries),
              {TimeBatch(suite, workload, "near", 1, 10 * kQueries)});
  }
}

const Topic kReachTopic("reach", AddReach);

}  // namespace
}  // namespace gridreach::bench

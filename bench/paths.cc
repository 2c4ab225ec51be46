// Shortest paths, in the library.

#include <cmath>
#include <fstream>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "paths/search.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

using QuerySource = std::function<std::vector<Query>()>;

// Pairs that cannot be reached need no search, so they are left out.
QuerySource Reachable(const std::string& workload, const QuerySource& source) {
  return [=] {
    std::vector<Query> queries = source();
    std::erase_if(queries, [&](const Query& query) {
      return IndexOf(workload).Reach(query.from, query.to) != Outcome::kReachable;
    });
    return queries;
  };
}

QuerySource RandomPairs(const std::string& workload, size_t count) {
  return Reachable(workload, [=] { return UniformQueries(MapOf(workload), count); });
}

QuerySource EndToEnd(const std::string& workload) {
  return [=] {
    const Rect bounds = MapOf(workload).bounds();
    return std::vector<Query>{{bounds.low(), bounds.high()}, {bounds.high(), bounds.low()}};
  };
}

struct Scenarios {
  std::vector<Query> queries;
  std::vector<double> lengths;  // As published.

  explicit Scenarios(const std::filesystem::path& map) {
    std::ifstream file(map.string() + ".scen");
    std::string word;
    file >> word >> word;
    Query q;
    double length = 0;
    while (file >> word >> word >> word >> word >> q.from.x >> q.from.y >> q.to.x >> q.to.y >>
           length) {
      // A few published scenarios start on an obstacle.
      if (IndexOf(map.filename()).Reach(q.from, q.to) != Outcome::kReachable) continue;
      queries.push_back(q);
      lengths.push_back(length);
    }
  }

  // The published lengths are rounded.
  void Check(size_t i, double length) const {
    if (std::abs(length - lengths[i]) > 0.0051) Require(false, "a MovingAI length");
  }
};

// One query at a time, after a first round has built what is built on first use.
std::string TimeFinder(Suite& suite, const std::string& workload, const QuerySource& source,
                       Diagonal diagonal = Diagonal::kClear, const PathOptions& options = {}) {
  const std::string name = absl::StrCat(options.waypoints ? "path/" : "length/", workload, "/",
                                        Name(diagonal), "/", Name(options.method));
  return suite.Time(name, [=](benchmark::State& state) {
    PathFinder finder(IndexOf(workload, diagonal), options);
    const std::vector<Query> queries = source();
    for (const Query& query : queries) Ok(finder.Find(query.from, query.to));
    while (state.KeepRunning()) {
      for (const Query& query : queries)
        Require(Ok(finder.Find(query.from, query.to)).found(), name);
    }
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

// Includes the landmarks.
std::string TimePathBatch(Suite& suite, const std::string& workload, size_t count, int threads) {
  const std::string name = "paths/" + workload + "/" + std::to_string(threads);
  return suite.Time(name, [=](benchmark::State& state) {
    const Index& index = IndexOf(workload, Diagonal::kClear);
    const std::vector<Query> queries = RandomPairs(workload, count)();
    Ok(PathFinder(index).Find(queries[0].from, queries[0].to));
    while (state.KeepRunning()) Ok(PathBatch(index, {}, threads).Find(queries));
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

void CheckPublishedLengths(Suite& suite) {
  for (const std::filesystem::path& map : MovingAiMaps()) {
    suite.Time("published/" + map.filename().string(), [=](benchmark::State& state) {
      const Scenarios all(map);
      while (state.KeepRunning()) {
        const std::vector<Path> paths =
            Ok(PathBatch(IndexOf(map.filename(), Diagonal::kClear), {}, 1).Find(all.queries));
        for (size_t i = 0; i < paths.size(); ++i) all.Check(i, paths[i].length());
      }
    });
  }
}

// Runs a program that keeps to the Grid-based Path Planning Competition's interface, in a folder of
// its own. Its figures are the seconds of its preprocessing, and of its own timer for a query.
std::string TimeEntry(Suite& suite, const std::string& name, const std::string& binary,
                      const std::filesystem::path& map) {
  return suite.Time(name + "/" + map.stem().string(), [=](benchmark::State& state) {
    const std::string folder = Scratch("entry-" + map.stem().string(), [](auto& path) {
      std::filesystem::create_directories(path + "/index_data");
    });
    setenv("GRIDREACH_FOLDER", folder.c_str(), /*overwrite=*/1);
    setenv("GRIDREACH_PEER", std::filesystem::absolute(binary).c_str(), /*overwrite=*/1);
    setenv("GRIDREACH_MAP", std::filesystem::absolute(map).c_str(), /*overwrite=*/1);
    const auto run = [](const std::string& rest) {
      Require(
          std::system(
              (R"(cd "$GRIDREACH_FOLDER" && "$GRIDREACH_PEER" >/dev/null 2>&1 )" + rest).c_str()) ==
              0,
          "the peer failed");
    };
    std::vector<double> times;
    while (state.KeepRunning()) {
      const auto start = std::chrono::steady_clock::now();
      run(R"(-pre "$GRIDREACH_MAP" none)");
      state.counters["preprocessing"] =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      run(R"(-run "$GRIDREACH_MAP" "$GRIDREACH_MAP.scen")");
    }
    std::ifstream results(folder + "/result.csv");
    for (std::string line; std::getline(results, line);) {
      const std::vector<std::string> fields = absl::StrSplit(line, ',');
      if (fields[0] != "map") times.push_back(std::stod(fields.at(6)) / 1e9);
    }
    state.counters["query"] =
        std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
  });
}

// The index, the core and as many landmarks as any run makes.
std::string TimePreprocessing(Suite& suite, const std::string& workload) {
  return suite.Time("prepare/" + workload, [=](benchmark::State& state) {
    const Map& map = MapOf(workload);
    while (state.KeepRunning()) {
      const Index index = Ok(Index::Build(map, {Diagonal::kClear}, kDefaultMaxRooms, 1));
      Ok(Ok(MakeSearcher(index, Method::kAuto, kDefaultMaxSearchMemory))->Expect(1e18, {}, 1));
    }
  });
}

void AddChJpd(Suite& suite, const PeerPaths& peers) {
  for (const std::string figure : {"length", "path", "preprocessing"}) {
    const std::string peer = figure == "length" ? "chjpd-lengths" : "chjpd";
    suite.Table("A MovingAI " + figure + ", against CH-JPD", /*with_mean=*/true);
    for (const std::filesystem::path& map : MovingAiMaps()) {
      std::vector<std::string> theirs;
      // Random maps take it minutes.
      if (!peers[peer].empty() && !map.stem().string().starts_with("random")) {
        theirs.push_back(TimeEntry(suite, peer, peers[peer], map) +
                         (figure == "preprocessing" ? ":preprocessing" : ":query"));
      }
      const QuerySource all = [=] { return Scenarios(map).queries; };
      suite.Row(map.stem(),
                figure == "preprocessing" ? TimePreprocessing(suite, map.filename())
                                          : TimeFinder(suite, map.filename(), all, Diagonal::kClear,
                                                       {.waypoints = figure == "path"}),
                theirs);
    }
  }
}

void AddPaths(Suite& suite, const PeerPaths& peers) {
  suite.Table("A path, against `std::sort`");
  for (const std::string& workload :
       Available({"world", "coast", "city", "caves-1024", "pillars-4095", "pillars-4096", "scatter",
                  "blocks", "blocks-giant", "rings", "maze"})) {
    suite.Row(workload + ", random pairs", TimeFinder(suite, workload, RandomPairs(workload, 100)),
              {TimeSort(suite, workload)});
  }
  for (const std::string workload : {"serpentine", "serpentine-upright"}) {
    suite.Row(workload + ", end to end", TimeFinder(suite, workload, EndToEnd(workload)),
              {TimeSort(suite, workload)});
  }

  CheckPublishedLengths(suite);
  AddChJpd(suite, peers);

  suite.Table("A path under another rule, against one under `clear`");
  for (const std::string& workload : Available({"world", "caves-1024", "blocks"})) {
    for (const Diagonal rule : {Diagonal::kNever, Diagonal::kGraze, Diagonal::kSqueeze}) {
      const QuerySource pairs = RandomPairs(workload, 100);
      suite.Row(workload + ", " + Name(rule), TimeFinder(suite, workload, pairs, rule),
                {TimeFinder(suite, workload, pairs)});
    }
  }

  suite.Table("A path with 4 neighbours by the sparse method, against the `bfs` method");
  for (const char* workload : {"noise-1", "noise-10", "noise-20", "noise-30", "noise-38"}) {
    const QuerySource pairs = RandomPairs(workload, 200);
    suite.Row(workload, TimeFinder(suite, workload, pairs, Diagonal::kNever, {Method::kSparse}),
              {TimeFinder(suite, workload, pairs, Diagonal::kNever, {Method::kBfs})});
  }

  suite.Table("A path in a batch on two threads, against one");
  for (const auto& [workload, count] : {std::pair{"scatter", 4000}, {"noise-10", 10'000}}) {
    suite.Row(workload, TimePathBatch(suite, workload, count, 2),
              {TimePathBatch(suite, workload, count, 1)});
  }
}

const Topic kPathsTopic("paths", AddPaths);

}  // namespace
}  // namespace gridreach::bench

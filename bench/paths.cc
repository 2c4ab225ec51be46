// Shortest paths, in the library.

#include <chrono>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "paths/search.h"
#include "scenarios.h"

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

// Those that can be reached.
std::vector<Scenario> ReachableScenarios(const std::filesystem::path& map) {
  std::vector<Scenario> all = ScenariosOf(map);
  std::erase_if(all, [&](const Scenario& s) {
    return IndexOf(map.filename()).Reach(s.ends.from, s.ends.to) != Outcome::kReachable;
  });
  return all;
}

std::vector<Query> EndsOf(const std::vector<Scenario>& scenarios) {
  std::vector<Query> queries(scenarios.size());
  std::ranges::transform(scenarios, queries.begin(), &Scenario::ends);
  return queries;
}

// One query at a time. A finder remembers parts of its paths, so each round has a new one, which
// first answers as many other queries.
std::string TimeFinder(Suite& suite, const std::string& workload, const QuerySource& source,
                       Diagonal diagonal = Diagonal::kClear, const PathOptions& options = {}) {
  const std::string name = absl::StrCat(options.waypoints ? "path/" : "length/", workload, "/",
                                        Name(diagonal), "/", Name(options.method));
  const auto body = [=](benchmark::State& state) {
    const Index& index = IndexOf(workload, diagonal);
    const std::vector<Query> queries = source();
    const std::vector<Query> others =
        Ok(gridreach::RandomPairs(index, std::ssize(queries), /*seed=*/2));
    std::chrono::duration<double> spent(0);
    while (state.KeepRunning()) {
      PathFinder finder(index, options);
      for (const Query& query : others) Ok(finder.Find(query.from, query.to));
      const auto start = std::chrono::steady_clock::now();
      for (const Query& query : queries)
        Require(Ok(finder.Find(query.from, query.to)).found(), name);
      spent += std::chrono::steady_clock::now() - start;
    }
    state.counters["query"] = {spent.count() / static_cast<double>(queries.size()),
                               benchmark::Counter::kAvgIterations};
  };
  return suite.Time(name, body) + ":query";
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
      const std::vector<Scenario> all = ReachableScenarios(map);
      while (state.KeepRunning()) {
        const std::vector<Path> paths =
            Ok(PathBatch(IndexOf(map.filename(), Diagonal::kClear), {}, 1).Find(EndsOf(all)));
        for (size_t i = 0; i < paths.size(); ++i)
          Require(std::abs(paths[i].length() - all[i].length) <= 0.0051, "a MovingAI length");
      }
    });
  }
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
      const QuerySource all = [=] { return EndsOf(ReachableScenarios(map)); };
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

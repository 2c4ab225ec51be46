// Shortest paths, in the library.

#include <cmath>
#include <fstream>

#include "peers/peers.h"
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

  Scenarios(const std::filesystem::path& map, size_t one_in) {
    std::ifstream file(map.string() + ".scen");
    std::string word;
    file >> word >> word;
    Query q;
    double length = 0;
    for (size_t i = 0;
         file >> word >> word >> word >> word >> q.from.x >> q.from.y >> q.to.x >> q.to.y >> length;
         ++i) {
      // A few published scenarios start on an obstacle.
      if (i % one_in != 0 || IndexOf(map.filename()).Reach(q.from, q.to) != Outcome::kReachable)
        continue;
      queries.push_back(q);
      lengths.push_back(length);
    }
  }

  // The published lengths are rounded.
  void Check(size_t i, double length) const {
    if (std::abs(length - lengths[i]) > 0.0051) Require(false, "a MovingAI length");
  }
};

// One query at a time, with waypoints, once what is built on first use has been.
std::string TimeFinder(Suite& suite, const std::string& workload, const QuerySource& source,
                       Diagonal diagonal = Diagonal::kClear, Method method = Method::kAuto) {
  const std::string name = "path/" + workload + "/" + Name(diagonal) + "/" + Name(method);
  return suite.Time(name, [=](benchmark::State& state) {
    PathFinder finder(IndexOf(workload, diagonal), {method});
    const std::vector<Query> queries = source();
    Ok(finder.Find(queries[0].from, queries[0].to));
    while (state.KeepRunning()) {
      for (const Query& query : queries)
        Require(Ok(finder.Find(query.from, query.to)).found(), name);
    }
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

// Includes the landmarks.
std::string TimeBatch(Suite& suite, const std::string& workload, size_t count, int threads) {
  const std::string name = "paths/" + workload + "/" + std::to_string(threads);
  return suite.Time(name, [=](benchmark::State& state) {
    const Index& index = IndexOf(workload, Diagonal::kClear);
    const std::vector<Query> queries = RandomPairs(workload, count)();
    Ok(PathFinder(index).Find(queries[0].from, queries[0].to));
    while (state.KeepRunning()) Ok(PathBatch(index, {}, threads).Find(queries));
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

void AddMovingAi(Suite& suite) {
  constexpr size_t kOneIn = 20;
  suite.Table("A MovingAI path, against Boost.Graph's A*", /*with_mean=*/true);
  for (const std::filesystem::path& map : MovingAiMaps()) {
    const std::string workload = map.filename();
    const std::string theirs = suite.Time("astar/" + workload, [=](benchmark::State& state) {
      const Scenarios sample(map, kOneIn);
      const auto search = BoostAStar(MapOf(workload));
      while (state.KeepRunning()) {
        for (size_t i = 0; i < sample.queries.size(); ++i)
          sample.Check(i, search(sample.queries[i]));
      }
      state.counters["items"] = static_cast<double>(sample.queries.size());
    });
    suite.Row(map.stem(),
              TimeFinder(suite, workload, [=] { return Scenarios(map, kOneIn).queries; }),
              {theirs});
    suite.Time("published/" + workload, [=](benchmark::State& state) {
      const Scenarios all(map, 1);
      while (state.KeepRunning()) {
        PathBatch batch(IndexOf(workload, Diagonal::kClear), {}, 1);
        const std::vector<Path> paths = Ok(batch.Find(all.queries));
        for (size_t i = 0; i < paths.size(); ++i) all.Check(i, paths[i].length());
      }
    });
  }
}

void AddPaths(Suite& suite, const PeerPaths&) {
  suite.Table("A path, against `std::sort`");
  for (const std::string workload : {"scatter", "blocks", "blocks-giant", "rings", "maze"}) {
    suite.Row(workload + ", random pairs", TimeFinder(suite, workload, RandomPairs(workload, 100)),
              {TimeSort(suite, workload)});
  }
  for (const std::string workload : {"serpentine", "serpentine-upright"}) {
    suite.Row(workload + ", end to end", TimeFinder(suite, workload, EndToEnd(workload)),
              {TimeSort(suite, workload)});
  }

  AddMovingAi(suite);

  suite.Table("A path with 4 neighbours by the sparse method, against dense BFS");
  for (const char* workload : {"noise-1", "noise-10", "noise-20", "noise-30", "noise-38"}) {
    const QuerySource pairs = RandomPairs(workload, 200);
    suite.Row(workload, TimeFinder(suite, workload, pairs, Diagonal::kNever, Method::kSparse),
              {TimeFinder(suite, workload, pairs, Diagonal::kNever, Method::kBfs)});
  }

  suite.Table("A path in a batch on two threads, against one");
  for (const auto& [workload, count] : {std::pair{"scatter", 4000}, {"noise-10", 10'000}}) {
    suite.Row(workload, TimeBatch(suite, workload, count, 2),
              {TimeBatch(suite, workload, count, 1)});
  }
}

const Topic kTopic("paths", AddPaths);

}  // namespace
}  // namespace gridreach::bench

// Paths and fields on terrain. bench/terrain.py has the comparisons with Python's libraries.

#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <numbers>
#include <queue>
#include <random>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

constexpr int32_t kZonedSide = 100'000;

// The standard zones, and then roads of cost 0.5 from edge to edge, scaled to `side`.
Map ZonedMap(int32_t side, int roads, int64_t count = 10'000) {
  std::vector<Zone> zones = *Ok(Generate("zones", {.count = count})).legend().zones;
  std::mt19937 random(1);
  for (int i = 0; i < roads; ++i) {
    const auto at = static_cast<int32_t>(random() % (kZonedSide - 10));
    const Rect road =
        i % 2 == 0 ? Rect{0, at, kZonedSide - 1, at + 9} : Rect{at, 0, at + 9, kZonedSide - 1};
    zones.push_back({road, 0.5});
  }
  const auto scaled = [&](int64_t x) { return static_cast<int32_t>(x * side / kZonedSide); };
  for (auto& [r, cost] : zones) {
    r = {scaled(r.x1), scaled(r.y1), scaled(r.x2 + 1) - 1, scaled(r.y2 + 1) - 1};
  }
  std::erase_if(zones, [](const Zone& zone) { return zone.rect.empty(); });
  Map map(Rect::OfSize(side, side));
  Ok(map.legend().AddZones(map.bounds(), zones));
  return map;
}

// Each cell costs from 1 to 10.
Map RandomCosts(int32_t side) {
  Map map(Rect::OfSize(side, side));
  std::mt19937 random(1);
  std::vector<double> costs(map.bounds().area());
  for (double& cost : costs) cost = 1 + 9 * std::ldexp(random(), -32);
  Ok(map.SetCosts(std::move(costs)));
  return map;
}

// Dijkstra's algorithm with a binary heap and eight neighbours, from the first cell to the last.
double CornerToCorner(const std::vector<double>& costs, int32_t side) {
  std::vector<double> lengths(costs.size(), INFINITY);
  using Entry = std::pair<double, int32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
  heap.emplace(lengths[0] = 0, 0);
  while (heap.top().second != side * side - 1) {
    const auto [length, cell] = heap.top();
    heap.pop();
    if (length > lengths[cell]) continue;
    const int32_t x = cell % side;
    const int32_t y = cell / side;
    for (int32_t row = std::max(y - 1, 0); row <= std::min(y + 1, side - 1); ++row) {
      for (int32_t column = std::max(x - 1, 0); column <= std::min(x + 1, side - 1); ++column) {
        const int32_t next = row * side + column;
        const double step = (row != y && column != x ? std::numbers::sqrt2 : 1) * costs[next];
        if (length + step < lengths[next]) heap.emplace(lengths[next] = length + step, next);
      }
    }
  }
  return lengths.back();
}

std::string TimeTextbook(Suite& suite) {
  return suite.Time("terrain/textbook", [](benchmark::State& state) {
    constexpr int32_t kSide = 2048;
    const Map map = RandomCosts(kSide);
    const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
    const std::vector<double> costs = map.legend().costs->Visit(
        [](auto all) { return std::vector<double>(all.begin(), all.end()); });
    const double ours = Ok(PathFinder(index).Find({0, 0}, map.bounds().high())).length();
    while (state.KeepRunning()) {
      Require(std::abs(CornerToCorner(costs, kSide) / ours - 1) < 1e-9, "a length");
    }
  });
}

// One query at a time, with waypoints, once what is built on first use has been.
std::string TimeQueries(Suite& suite, const std::string& name, const std::function<Map()>& make,
                        Method method = Method::kAuto) {
  return suite.Time("terrain/path/" + name, [=](benchmark::State& state) {
    const Map map = make();
    PathFinder finder(Ok(Index::Build(map, {Diagonal::kClear})), {method});
    const std::vector<Query> queries = UniformQueries(map, 50);
    Ok(finder.Find(queries[0].from, queries[0].to));
    while (state.KeepRunning()) {
      for (const auto& [from, to] : queries) Require(Ok(finder.Find(from, to)).found(), name);
    }
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

// Includes the patches and the landmarks.
std::string TimeZonedBatch(Suite& suite, const std::string& name, int roads) {
  return suite.Time("terrain/batch/" + name, [=](benchmark::State& state) {
    const Map map = ZonedMap(kZonedSide, roads);
    const std::vector<Query> queries = UniformQueries(map, 1000);
    while (state.KeepRunning()) {
      Ok(PathBatch(Ok(Index::Build(map, {Diagonal::kClear})), {}, 1).Find(queries));
    }
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

void AddZones(Suite& suite) {
  const std::string textbook = TimeTextbook(suite);
  suite.Table("A path among 10^4 zones on 10^5 square, against a textbook Dijkstra across 2048²");
  std::vector<std::string> small;
  for (const int roads : {0, 200}) {
    const std::string name = roads == 0 ? "zones" : "roads";
    const std::string label = roads == 0 ? "zones" : "zones and 200 cheap roads";
    small.push_back(TimeQueries(suite, name, [=] { return ZonedMap(kZonedSide, roads); }));
    suite.Row(label, small.back(), {textbook});
    suite.Row(label + ", in a batch of 1000", TimeZonedBatch(suite, name, roads), {textbook});
  }
  suite.Table("The same scaled to 10^9 square, against 10^5");
  suite.Row("zones", TimeQueries(suite, "zones-giant", [] { return ZonedMap(1'000'000'000, 0); }),
            {small[0]});
  suite.Row("zones and 200 cheap roads",
            TimeQueries(suite, "roads-giant", [] { return ZonedMap(1'000'000'000, 200); }),
            {small[1]});

  suite.Table("A path among 10^4 zones by patches, against one by cells");
  for (const int32_t side : {700, 1400, 2800}) {
    const auto time = [&](Method method) {
      const auto make = [=] { return ZonedMap(side, 0); };
      return TimeQueries(suite, absl::StrCat(Name(method), "/", side), make, method);
    };
    suite.Row(absl::StrCat(side * side / 10'000, " cells a zone"), time(Method::kSparse),
              {time(Method::kDijkstra)});
  }
}

// The seconds of JPSW's own timer, summed over the scenarios. It reads the map's name from those.
double RunJpsw(const std::string& binary, const std::filesystem::path& map) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / absl::StrCat("gridreach-jpsw-", getpid());
  fs::create_directories(folder / "maps/wc3maps");
  fs::copy_file(map, folder / "maps/wc3maps" / map.filename());
  fs::copy_file(map.string() + ".scen", folder / "scenarios");
  fs::create_symlink(fs::absolute(binary), folder / "jpsw");
  std::ofstream(folder / "costs") << ". 1\nS 3\nW 10\nT 0\n@ 0\n";
  const fs::path before = fs::current_path();
  fs::current_path(folder);
  const int status = std::system("./jpsw --alg jpsw --scen scenarios --costs costs >out 2>&1");
  fs::current_path(before);
  double nanoseconds = 0;
  std::ifstream out(folder / "out");
  for (std::string line; std::getline(out, line);) {
    constexpr size_t kTimeColumn = 9;
    std::istringstream fields(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(fields), {});
    if (words.size() > kTimeColumn && words[1] == "jpsw")
      nanoseconds += std::stod(words[kTimeColumn]);
  }
  fs::remove_all(folder);
  Require(status == 0 && nanoseconds > 0, "JPSW failed");
  return nanoseconds / 1e9;
}

std::vector<Query> QueriesOfScenarios(const std::filesystem::path& map) {
  std::ifstream file(map.string() + ".scen");
  std::string word;
  file >> word >> word;
  std::vector<Query> queries;
  for (Query q;
       file >> word >> word >> word >> word >> q.from.x >> q.from.y >> q.to.x >> q.to.y >> word;) {
    queries.push_back(q);
  }
  return queries;
}

void AddIcecrown(Suite& suite, const std::string& jpsw) {
  if (MovingAiMaps().empty()) return;
  const std::filesystem::path path = DataFile("movingai/icecrown.map");
  std::vector<std::string> theirs;
  if (!jpsw.empty()) {
    const auto run = [=](benchmark::State& state) {
      double seconds = 0;
      while (state.KeepRunning()) seconds = RunJpsw(jpsw, path);
      state.counters["searches"] = seconds / static_cast<double>(QueriesOfScenarios(path).size());
    };
    theirs.push_back(suite.Time("terrain/jpsw", run) + ":searches");
  }
  suite.Table("A scenario of icecrown with S=3 and W=10, against JPSW's searches alone");
  for (const StepCost cost : {StepCost::kEntered, StepCost::kMean}) {
    const auto run = [=](benchmark::State& state) {
      const Map map = Ok(ReadMap(path, {.costs = {{"S", 3}, {"W", 10}}})).map;
      const std::vector<Query> queries = QueriesOfScenarios(path);
      while (state.KeepRunning()) {
        const Index index =
            Ok(Index::Build(map, {.diagonal = Diagonal::kClear, .step_cost = cost}));
        Ok(PathBatch(index, {}, 1).Find(queries));
      }
      state.counters["items"] = static_cast<double>(queries.size());
    };
    suite.Row(absl::StrCat("a batch with all its set-up, `--step-cost ", Name(cost), "`"),
              suite.Time(absl::StrCat("terrain/icecrown/", Name(cost)), run), theirs);
  }
}

void AddRasters(Suite& suite) {
  suite.Table("On random costs, against a textbook Dijkstra across 2048²");
  const auto surface = [](benchmark::State& state) {
    const Map map = RandomCosts(2048);
    const Point source = {0, 0};
    std::vector<double> lengths(map.bounds().area());
    while (state.KeepRunning()) {
      const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
      Ok(Ok(Field::Build(index, {&source, 1})).Fill(map.bounds(), lengths));
    }
  };
  suite.Row("a whole cost surface of 2048², with all its set-up",
            suite.Time("terrain/surface", surface), {TimeTextbook(suite)});
  const auto ten_steps = [](benchmark::State& state) {
    static const Index index = Ok(Index::Build(RandomCosts(8192), {Diagonal::kClear}));
    const auto find = [] { return Ok(PathFinder(index).Find({4000, 4000}, {4010, 4000})); };
    find();
    while (state.KeepRunning()) find();
  };
  suite.Row("ten steps on 8192², by a new `PathFinder`", suite.Time("terrain/ten-steps", ten_steps),
            {TimeTextbook(suite)});
}

void AddTerrain(Suite& suite, const PeerPaths& peers) {
  AddZones(suite);
  AddIcecrown(suite, peers["jpsw"]);
  AddRasters(suite);
}

const Topic kTerrainTopic("terrain", AddTerrain);

}  // namespace
}  // namespace gridreach::bench

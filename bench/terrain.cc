// Paths and fields on terrain. python_jobs.py has the comparisons with Python's libraries.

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

Map WithZones(int32_t side, const std::vector<Zone>& zones) {
  Map map(Rect::OfSize(side, side));
  Ok(map.legend().AddZones(map.bounds(), zones));
  return map;
}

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
  return WithZones(side, zones);
}

// Each cell costs from 1 to 10.
Map RandomCosts(int32_t side) {
  Map map(Rect::OfSize(side, side));
  std::mt19937 random(1);
  std::vector<float> costs(map.bounds().area());
  for (float& cost : costs) cost = static_cast<float>(1 + 9 * std::ldexp(random(), -32));
  Ok(map.SetCosts(CostRaster(std::move(costs))));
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

// A zone of cost 3, as rows, on a map that is just big enough.
Map RoundZone(int32_t radius) {
  const int32_t side = 2 * radius + 41;
  const Shape disc = Disc{{radius + 20.0, radius + 20.0}, static_cast<double>(radius)};
  std::vector<Zone> zones;
  for (const Rect& row : Ok(Rasterize({&disc, 1}, Rect::OfSize(side, side))))
    zones.push_back({row, 3});
  return WithZones(side, zones);
}

// Cheap roads that all cross, so that patches far outnumber zones.
Map Lattice(int32_t side, int32_t spacing) {
  std::vector<Zone> zones;
  for (int32_t at = 0; at < side; at += spacing) {
    zones.insert(zones.end(), {{{at, 0, at, side - 1}, 0.5}, {{0, at, side - 1, at}, 0.6}});
  }
  return WithZones(side, zones);
}

// As thick as the standard zones are, and as big, on a map that grows with their number.
Map EvenZones(int64_t count) {
  const auto side = static_cast<int32_t>(1000 * std::sqrt(count));
  std::mt19937 random(1);
  const auto below = [&](int32_t end) { return static_cast<int32_t>(random() % end); };
  std::vector<Zone> zones(count);
  for (Zone& zone : zones) {
    const Point p = {below(side), below(side)};
    zone = {{p.x, p.y, p.x + below(1000), p.y + below(1000)}, 2.0 + below(8)};
  }
  return WithZones(side, zones);
}

// A path from the top of the map to its bottom, or else a field from there, with all its set-up.
std::string TimeCrossing(Suite& suite, const std::string& name, const std::function<Map()>& make,
                         Method method = Method::kAuto, bool as_field = false) {
  const std::string job = as_field ? "field" : "path";
  return suite.Time(absl::StrCat("terrain/first-", job, "/", name, "/", Name(method)),
                    [=](benchmark::State& state) {
                      const Map map = make();
                      const int32_t last = map.bounds().x2;
                      const Query ends = {{last * 2 / 5, 0}, {last * 3 / 5, last}};
                      while (state.KeepRunning()) {
                        const Index index = Ok(Index::Build(map, {Diagonal::kClear}));
                        const double length =
                            as_field
                                ? Ok(Field::Build(index, {&ends.from, 1}, {.method = method}))
                                      .Read(ends.to)
                                      .length
                                : Ok(PathFinder(index, {method}).Find(ends.from, ends.to)).length();
                        Require(std::isfinite(length), name);
                      }
                    });
}

void AddCliffs(Suite& suite) {
  suite.Table("A first path on terrain by `auto`, against the better of patches and cells");
  const std::vector<std::pair<std::string, std::function<Map()>>> maps = {{"round-100", [] { return RoundZone(100); }},
                                                                          {"round-1000", [] { return RoundZone(1000); }},
                                                                          {"round-2000", [] { return RoundZone(2000); }},
                                                                          {"lattice-8", [] { return Lattice(2000, 8); }},
                                                                          {"lattice-40", [] { return Lattice(2000, 40); }},
                                                                          {"zones-2000", [] { return ZonedMap(2000, 0); }}};
  for (const auto& [name, make] : maps) {
    suite.Row(name, TimeCrossing(suite, name, make),
              {TimeCrossing(suite, name, make, Method::kSparse),
               TimeCrossing(suite, name, make, Method::kDijkstra)});
  }

  suite.Table("On terrain, with all set-up, against a tenth of the zones");
  const auto tenfold = [&](const std::string& label, const std::string& kind, int32_t size,
                           const std::function<Map(int32_t)>& make, bool as_field = false) {
    const auto time = [&](int32_t n) {
      return TimeCrossing(
          suite, absl::StrCat(kind, "-", n), [=] { return make(n); }, Method::kAuto, as_field);
    };
    suite.Row(label, time(size), {time(size / 10)});
  };
  tenfold("a path across a round zone of radius 20,000", "round", 20'000, RoundZone);
  tenfold("a field there", "round", 20'000, RoundZone, /*as_field=*/true);
  tenfold("a path among 10^5 zones, as thick on a bigger map", "even", 100'000, EvenZones);
  tenfold("a path among 10^5 zones, thicker on the same map", "thick", 100'000,
          [](int32_t count) { return ZonedMap(kZonedSide, 0, count); });

  suite.Table("A path among 10^4 zones with one cell of cost 0.001, against none");
  const auto with_cheap_cell = [] {
    Map map = ZonedMap(kZonedSide, 0);
    Ok(map.legend().AddZones(map.bounds(), {{{Rect::OfCell({500, 500}), 0.001}}}));
    return map;
  };
  suite.Row("zones", TimeQueries(suite, "cheap-cell", with_cheap_cell),
            {TimeQueries(suite, "zones", [] { return ZonedMap(kZonedSide, 0); })});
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
    static const Index index = Ok(Index::Build(RandomCosts(16384), {Diagonal::kClear}));
    const auto find = [] { return Ok(PathFinder(index).Find({4000, 4000}, {4010, 4000})); };
    find();
    while (state.KeepRunning()) find();
  };
  suite.Row("ten steps on 16384², by a new `PathFinder`",
            suite.Time("terrain/ten-steps", ten_steps), {TimeTextbook(suite)});
}

void AddTerrain(Suite& suite, const PeerPaths& peers) {
  AddZones(suite);
  AddCliffs(suite);
  AddIcecrown(suite, peers["jpsw"]);
  AddRasters(suite);
}

const Topic kTerrainTopic("terrain", AddTerrain);

}  // namespace
}  // namespace gridreach::bench

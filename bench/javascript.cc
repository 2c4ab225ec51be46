// The npm package, beside the native engine and beside other packages. --js names its folder.

#include <cmath>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "scenarios.h"

namespace gridreach::bench {
namespace {

namespace fs = std::filesystem;

class Node {
 public:
  struct Run {
    double seconds;
    std::vector<double> printed;
  };

  explicit Node(const PeerPaths& peers)
      : package_(fs::absolute(peers["js"])), modules_(peers["node-modules"]) {}

  bool has_peers() const { return !modules_.empty(); }
  const fs::path& package() const { return package_; }

  Run Ours(std::vector<std::string> words) const {
    words.insert(words.begin(), {"node", GRIDREACH_SOURCE "/bench/javascript.mjs", package_});
    return Start(words);
  }
  Run Peer(const std::string& name, std::vector<std::string> words) const {
    words.insert(words.begin(), {"env", "NODE_PATH=" + fs::absolute(modules_).string(), "node",
                                 GRIDREACH_SOURCE "/bench/peers/" + name + ".js"});
    return Start(words);
  }

 private:
  static Run Start(const std::vector<std::string>& words) {
    const fs::path output = Scratch("output");
    const double seconds = RunPeer(output.parent_path(), words);
    std::ifstream file(output);
    return {seconds, {std::istream_iterator<double>(file), {}}};
  }

  fs::path package_;
  std::string modules_;
};

// A figure that another process gives.
std::string Figure(Suite& suite, const std::string& name, const std::function<double()>& measure,
                   const std::string& unit = "seconds") {
  const auto body = [=](benchmark::State& state) {
    while (state.KeepRunning()) state.counters[unit] = measure();
  };
  return suite.Time("js/" + name, body) + ":" + unit;
}

Index Opened(const fs::path& map, Diagonal rule) {
  return Ok(OpenIndex(map, {.model = {.diagonal = rule}, .threads = 1}));
}

double SumOfLengths(PathFinder& finder, std::span<const Scenario> scenarios) {
  double sum = 0;
  for (const Scenario& scenario : scenarios) {
    const Path path = Ok(finder.Find(scenario.ends.from, scenario.ends.to));
    if (path.found()) sum += path.length();
  }
  return sum;
}

void CheckSum(const Node::Run& run, const fs::path& map, Diagonal rule) {
  PathFinder finder(Opened(map, rule));
  Require(std::abs(run.printed.back() / SumOfLengths(finder, ScenariosOf(map)) - 1) < 1e-9,
          "the lengths from JavaScript");
}

void AddWarmPaths(Suite& suite, const Node& node, Diagonal rule) {
  suite.Table(absl::StrCat("A path from JavaScript under `", Name(rule), "`, warm, against native"),
              /*with_mean=*/true);
  for (const fs::path& map : MovingAiMaps()) {
    const std::string name = absl::StrCat("warm/", Name(rule), "/", map.stem().string());
    const std::string ours = Figure(suite, name, [=] {
      const Node::Run run = node.Ours({"warm", fs::absolute(map), Name(rule)});
      CheckSum(run, map, rule);
      return run.printed[0];
    });
    const std::string native = suite.Time("js/" + name + "/native", [=](benchmark::State& state) {
      const std::vector<Scenario> scenarios = ScenariosOf(map);
      PathFinder finder(Opened(map, rule));
      for (int pass = 0; pass < 3; ++pass) SumOfLengths(finder, scenarios);
      while (state.KeepRunning()) SumOfLengths(finder, scenarios);
      state.counters["items"] = static_cast<double>(scenarios.size());
    });
    suite.Row(map.stem(), ours, {native});
  }
}

void AddWholeRunsInNode(Suite& suite, const Node& node) {
  const auto add = [&](const std::string& peer, const std::function<double(fs::path)>& seconds) {
    suite.Table("Every scenario of a map in Node.js, with start-up, against " + peer,
                /*with_mean=*/true);
    for (const fs::path& map : MovingAiMaps()) {
      const std::string name = "whole/" + map.stem().string();
      const std::string ours = Figure(suite, name, [=] {
        const Node::Run run = node.Ours({"whole", fs::absolute(map)});
        CheckSum(run, map, Diagonal::kNever);
        return run.seconds;
      });
      suite.Row(map.stem(), ours, {Figure(suite, absl::StrCat(name, "/", peer), [=] {
                  return seconds(fs::absolute(map));
                })});
    }
  };
  add("l1-path-finder", [=](const fs::path& map) {
    return node.Peer("l1", {map, map.string() + ".scen"}).seconds;
  });
  add("pathfinding", [=](const fs::path& map) {
    const Node::Run run = node.Peer("pathfinding", {map, "never", "30"});
    return run.printed.at(0) + run.printed.at(1) * static_cast<double>(ScenariosOf(map).size());
  });
}

constexpr int kUnits = 300;

// 16 by 8 chunks of 32², with the scenarios of the units. Each has a random start, and one of
// `goals` random goals.
std::string GameMap(const std::string& kind, int goals) {
  return Scratch(absl::StrCat("game-", kind, "-", goals, ".map"), [&](const std::string& path) {
    GenerateOptions options = {.width = 16 * 32, .height = 8 * 32};
    if (kind == "scatter") options.count = options.width * options.height / 10;
    const Map map = Ok(Generate(kind, options));
    Ok(SaveMap(map, path));
    const Index index = Ok(Index::Build(map, {Diagonal::kAny}));
    const Point inside = Ok(index.Regions())[0].sample;
    std::vector<Query> units = Ok(RandomPairs(index, 10 * kUnits, /*seed=*/1));
    std::erase_if(units,
                  [&](Query q) { return index.Reach(q.from, inside) != Outcome::kReachable; });
    units.resize(kUnits);
    for (int i = goals; i < kUnits; ++i) units[i].to = units[i % goals].to;
    Ok(SaveScenario(index, units, "game", path + ".scen"));
  });
}

// A cell in the middle of the first unit's path.
Point DoorOf(const std::string& map) {
  const Query ends = ScenariosOf(map)[0].ends;
  const Path path = Ok(PathFinder(Opened(map, Diagonal::kAny)).Find(ends.from, ends.to));
  return path.waypoints()[path.waypoints().size() / 2];
}

void AddGameFrames(Suite& suite, const Node& node) {
  suite.Table("A door toggles and 300 units get any-angle paths, against pathfinding");
  for (const std::string kind : {"caves", "city", "scatter"}) {
    for (const int goals : {1, 10, kUnits}) {
      const std::string name = absl::StrCat("frame/", kind, "/", goals);
      const std::string ours = Figure(suite, name, [=] {
        const std::string map = GameMap(kind, goals);
        const Point door = DoorOf(map);
        const Node::Run run = node.Ours({"frame", map, absl::StrCat(door.x), absl::StrCat(door.y)});
        CheckSum(run, map, Diagonal::kAny);
        return run.printed[0];
      });
      const std::string theirs = Figure(suite, name + "/pathfinding", [=] {
        return kUnits *
               node.Peer("pathfinding", {GameMap(kind, goals), "any", "100"}).printed.at(1);
      });
      suite.Row(absl::StrCat(kind, ", goals: ", goals), ours, {theirs});
    }
  }
}

void AddJavaScript(Suite& suite, const PeerPaths& peers) {
  if (peers["js"].empty()) return;
  const Node node(peers);
  suite.Table("The npm package");
  const auto download = [=] {
    const fs::path tarball = node.package() / absl::StrCat("../gridreach-", Version(), ".tgz");
    return static_cast<double>(fs::file_size(tarball));
  };
  suite.Row("Its tarball", Figure(suite, "download", download, "bytes"));
  suite.Row("Loading it", Figure(suite, "load", [=] { return node.Ours({"load"}).printed.at(0); }));
  for (const Diagonal rule : {Diagonal::kClear, Diagonal::kAny}) AddWarmPaths(suite, node, rule);
  if (!node.has_peers()) return;
  AddWholeRunsInNode(suite, node);
  AddGameFrames(suite, node);
}

const Topic kJavaScriptTopic("javascript", AddJavaScript);

}  // namespace
}  // namespace gridreach::bench

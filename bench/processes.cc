// Whole processes, from their start to their exit, with output thrown away.

#include <fstream>

#include "absl/strings/str_cat.h"
#include "map/checks.h"
#include "process.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

namespace fs = std::filesystem;

std::string QueryFile() {
  return Scratch("queries.csv", [](auto& path) {
    std::ofstream file(path);
    for (const Query& query : UniformQueries(MapOf("scatter"), 1'000'000)) {
      file << ToString(query.from) << ',' << ToString(query.to) << '\n';
    }
  });
}

// Scatter, with the cell 50000,50000 sealed in.
std::string SealedList() {
  return Scratch("sealed.txt", [](auto& path) {
    Map map = MapOf("scatter");
    map.BlockAll(
        std::vector<Point>{{49'999, 50'000}, {50'001, 50'000}, {50'000, 49'999}, {50'000, 50'001}});
    Ok(SaveList(map, path));
  });
}

// Warthog takes S for an obstacle.
std::string WithoutSwamps(const fs::path& map) {
  return Scratch(map.filename(), [&](auto& path) {
    std::ifstream in(map);
    std::ofstream out(path);
    std::replace_copy(std::istreambuf_iterator(in), {}, std::ostreambuf_iterator(out), 'S', '.');
  });
}

void AddScatter(Suite& suite) {
  suite.Table("A whole run of 10^6 queries from files, against `std::sort`");
  for (const std::string threads : {"1", "2"}) {
    const auto batch = [=] {
      return Ours("reach --threads " + threads + " --queries", {QueryFile(), ListOf("scatter")});
    };
    suite.Row("scatter, `--threads " + threads + "`", TimeProcess(suite, "batch/" + threads, batch),
              {TimeSort(suite, "scatter")});
  }
  suite.Table("The peak memory of such a run");
  for (const char* workload : {"scatter", "scatter-1e7", "rings", "clusters"}) {
    const auto batch = [=] { return Ours("reach --queries", {QueryFile(), ListOf(workload)}); };
    suite.Row(workload, PeakMemory(suite, workload, batch));
  }

  suite.Table("A whole run on scatter with one cell sealed in, against a plain `reach`");
  const auto time = [&](const std::string& name, const std::string& flags,
                        const std::function<Words()>& files) {
    return TimeProcess(suite, name, [=] { return Ours(flags + " --threads 1", files()); });
  };
  const auto list = [] { return Words{SealedList()}; };
  const auto picture = [] { return Words{SealedList(), "-o", Scratch("picture.png")}; };
  const auto saved = [] {
    return Words{Scratch("sealed.gri",
                         [](auto& path) { Ok(SaveIndex(Ok(OpenIndex(SealedList())), path)); })};
  };
  const std::string sealed = " --from 0,0 --to 50000,50000";
  const std::string plain = time("plain", "reach" + sealed, list);
  suite.Row("`reach --why`", time("why", "reach --why" + sealed, list), {plain});
  suite.Row("`reach --nearest`", time("nearest", "reach --nearest" + sealed, list), {plain});
  suite.Row("`draw`", time("draw", "draw", picture), {plain});
  suite.Row("`draw` with a path", time("draw-path", "draw --from 0,0 --to 99999,99999", picture),
            {plain});
  suite.Row("`reach` on its `.gri`", time("gri", "reach" + sealed, saved), {plain});
}

void AddTiny(Suite& suite) {
  suite.Table("A whole run on a tiny map, against `true`");
  const auto tiny = [] {
    return Ours("path --costs ~=1,^=1", {GRIDREACH_SOURCE "/data/tiles.txt"});
  };
  suite.Row("`path`", TimeProcess(suite, "tiny", tiny),
            {TimeProcess(suite, "true", [] { return Words{"true"}; })});
}

// The time and the peak memory of a whole run, each over that of another.
void Compare(Suite& suite, const std::string& label, const std::string& flags,
             const std::string& workload, const std::string& other_flags,
             const std::string& other_workload) {
  const auto figure = [&](const auto& measure, const std::string& words, const std::string& map) {
    return measure(suite, map + "/" + words,
                   [=] { return Ours(words + " --threads 1", {ListOf(map)}); });
  };
  suite.Row(label, figure(TimeProcess, flags, workload),
            {figure(TimeProcess, other_flags, other_workload)});
  suite.Row(label + ", memory", figure(PeakMemory, flags, workload),
            {figure(PeakMemory, other_flags, other_workload)});
}

void AddRadii(Suite& suite) {
  suite.Table("A whole run with a radius, against one without");
  const std::string plain = "reach --from 5000,5000 --to 90000,40000";
  for (const std::string& workload : Available({"coast", "world", "discs"})) {
    for (const int radius : {1, 10, 100, 1000, 10'000}) {
      Compare(suite, absl::StrCat(workload, ", `--radius ", radius, "`"),
              absl::StrCat(plain, " --radius ", radius), workload, plain, workload);
    }
  }
}

void AddTenfold(Suite& suite) {
  suite.Table("A whole run, against one on a tenth of the obstacles");
  const auto add = [&](const std::string& label, const std::string& flags, const std::string& big,
                       const std::string& small) {
    Compare(suite, label + " on " + big, flags, big, flags, small);
  };
  const std::string breach = "reach --breach --from 0,0 --to 99999,99999";
  add("`--breach`", breach, "pockets-1e5", "pockets-1e4");
  add("`--breach --diagonal squeeze`", breach + " --diagonal squeeze", "pockets-1e5",
      "pockets-1e4");
  add("`reach`", "reach --from 0,0 --to 1,1", "comb-1e6", "comb");
}

void AddWholeRuns(Suite& suite, const PeerPaths& peers) {
  const auto ours = [&](const fs::path& map, const std::string& rule) {
    return TimeProcess(suite, rule + "/" + map.stem().string(), [=] {
      return Ours("path --threads 1 --diagonal " + rule + " --queries",
                  {map.string() + ".scen", map});
    });
  };
  suite.Table(
      "Every scenario of a MovingAI map, against the faster of Warthog's `jps2` and `jps2+`",
      /*with_mean=*/true);
  for (const fs::path& map : MovingAiMaps()) {
    Words theirs;
    for (const std::string algorithm : {"jps2", "jps2+"}) {
      if (peers["warthog"].empty()) break;
      theirs.push_back(TimeProcess(suite, algorithm + "/" + map.stem().string(), [=] {
        return Words{peers["warthog"],       "--alg", algorithm,         "--scen",
                     map.string() + ".scen", "--map", WithoutSwamps(map)};
      }));
    }
    suite.Row(map.stem(), ours(map, "clear"), theirs);
  }

  if (peers["node-modules"].empty()) return;
  setenv("NODE_PATH", peers["node-modules"].c_str(), /*overwrite=*/1);
  suite.Table("The same with 4 neighbours, against l1-path-finder", /*with_mean=*/true);
  for (const fs::path& map : MovingAiMaps()) {
    const std::string theirs = TimeProcess(suite, "l1/" + map.stem().string(), [=] {
      return Words{"node", GRIDREACH_SOURCE "/bench/peers/l1.js", map, map.string() + ".scen"};
    });
    suite.Row(map.stem(), ours(map, "never"), {theirs});
  }
}

void AddProcesses(Suite& suite, const PeerPaths& peers) {
  AddScatter(suite);
  AddTiny(suite);
  AddRadii(suite);
  AddTenfold(suite);
  AddWholeRuns(suite, peers);
}

const Topic kProcessesTopic("processes", AddProcesses);

}  // namespace
}  // namespace gridreach::bench

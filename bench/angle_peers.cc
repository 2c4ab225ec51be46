// Paths at any angle on the MovingAI maps, against Polyanya and EHL.

#include <cmath>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "scenarios.h"

namespace gridreach::bench {
namespace {

using std::filesystem::path;

// The peers' points are the corners of cells, and ours are their centres. So we get a map of twice
// the size, with a cell for each corner, side and centre of theirs.
struct Doubled {
  std::string file;
  std::vector<Query> queries;

  explicit Doubled(const path& map) {
    const Rect bounds = MapOf(map.filename()).bounds();
    const std::vector<uint8_t> free = FreeCells(MapOf(map.filename()));
    const auto is_free = [&](Point p) {
      const auto was_free = [&](int32_t dx, int32_t dy) {
        const Point cell = {(p.x - dx) >> 1, (p.y - dy) >> 1};
        return bounds.Contains(cell) && free[cell.y * bounds.width() + cell.x] != 0;
      };
      const int falling = int{was_free(0, 0)} + int{was_free(1, 1)};
      const int rising = int{was_free(0, 1)} + int{was_free(1, 0)};
      const bool is_pinched = std::abs(falling - rising) == 2;
      return falling + rising > 0 && !is_pinched;
    };
    file = Scratch("doubled-" + map.filename().string(), [&](auto& name) {
      std::ofstream out(name);
      out << "type octile\nheight " << 2 * bounds.height() + 1 << "\nwidth "
          << 2 * bounds.width() + 1 << "\nmap\n";
      for (Point p; p.y <= 2 * bounds.height(); ++p.y, out << '\n') {
        for (p.x = 0; p.x <= 2 * bounds.width(); ++p.x) out << (is_free(p) ? '.' : '@');
      }
    });
    // An end where two obstacles meet at a corner moves into its cell.
    const auto doubled = [&](Point p) {
      const int32_t inward = is_free({2 * p.x, 2 * p.y}) ? 0 : 1;
      return Point{2 * p.x + inward, 2 * p.y + inward};
    };
    for (const auto& [ends, length] : ScenariosOf(map))
      queries.push_back({doubled(ends.from), doubled(ends.to)});
  }

  Index Build() const {
    return Ok(Index::Build(Ok(ReadMap(file)).map, {Diagonal::kAny}, kDefaultMaxRooms, 1));
  }
  std::vector<Path> WholeRun() const { return Ok(PathBatch(Build(), {}, 1).Find(queries)); }

  // An end that was moved changes a length by less than 1.
  void Check(const std::vector<double>& theirs) const {
    const std::vector<Path> ours = WholeRun();
    for (size_t i = 0; i < ours.size(); ++i) {
      const int moved = queries[i].from.x % 2 + queries[i].to.x % 2;
      Require(!ours[i].found() || std::abs(ours[i].length() / 2 - theirs.at(i)) < 1e-4 + moved,
              absl::StrCat("scenario ", i, " of ", file));
    }
  }
};

std::string TimeWholeRun(Suite& suite, const path& map) {
  return suite.Time("angles/whole/" + map.stem().string(), [=](benchmark::State& state) {
    const Doubled doubled(map);
    while (state.KeepRunning()) doubled.WholeRun();
  });
}

// From the map's file to a saved index. Its other figure is the "bytes" of that.
std::string TimeIndexing(Suite& suite, const path& map) {
  return suite.Time("angles/index/" + map.stem().string(), [=](benchmark::State& state) {
    const Doubled doubled(map);
    while (state.KeepRunning()) Ok(SaveIndex(doubled.Build(), Scratch("doubled.gri")));
    state.counters["bytes"] =
        static_cast<double>(std::filesystem::file_size(Scratch("doubled.gri")));
  });
}

std::string TimeIndexed(Suite& suite, const path& map) {
  return suite.Time("angles/indexed/" + map.stem().string(), [=](benchmark::State& state) {
    const Doubled doubled(map);
    const Index index = doubled.Build();
    Ok(SaveIndex(index, Scratch("doubled.gri")));
    PathFinder finder(index);
    while (state.KeepRunning()) {
      for (const auto& [from, to] : doubled.queries) Ok(finder.Find(from, to));
    }
    state.counters["items"] = static_cast<double>(doubled.queries.size());
  });
}

// The folder of EHL's meshes that has one of this map. Empty if none has.
std::string EhlSetOf(const path& ehl, const path& map) {
  if (ehl.empty()) return "";
  for (const path& set : std::filesystem::directory_iterator(ehl / "dataset/merged-mesh")) {
    if (exists(set / (map.stem().string() + "-merged.mesh"))) return set.filename();
  }
  return "";
}

// Its figures are the seconds of its "preprocessing" from a mesh, the "bytes" that queries load,
// and the seconds of a "query" by its own timer.
std::string TimeEhl(Suite& suite, const path& ehl, const path& map) {
  const std::string name = map.stem();
  return suite.Time("ehl/" + name, [=](benchmark::State& state) {
    const std::string set = EhlSetOf(ehl, map);
    const auto file = [&](const char* kind, const char* ending) {
      create_directories(ehl / "dataset" / kind / set);
      return absl::StrCat("dataset/", kind, "/", set, "/", name, ending);
    };
    const std::string seen = file("visibility_graph", ".vis");
    const std::string graph = file("visibility_graph", ".txt");
    const std::string labels = file("ehl", ".nt_adj_4");
    const std::vector<std::vector<std::string>> steps = {
        {"bin/build_visibility_graph", file("merged-mesh", "-merged.mesh"), file("grid", ".map"),
         seen},
        {"bin/hub_label_converter", seen, graph},
        {"bin/construct_hl", graph, file("hub_label", ""), "none", name, set},
        {"bin/build_grid_based_hub_labelling", set, name, "4"}};
    while (state.KeepRunning()) {
      state.counters["preprocessing"] = 0;
      for (const auto& words : steps) state.counters["preprocessing"].value += RunPeer(ehl, words);
    }
    state.counters["bytes"] = static_cast<double>(file_size(ehl / labels) +
                                                  file_size(ehl / file("ehl", ".nt_triangles_4")) +
                                                  file_size(ehl / file("hub_label", ".label")));
    RunPeer(ehl, {"bin/testEHL", set, name, "4"});
    std::ifstream output(ehl / "output");
    for (std::string line; std::getline(output, line);) {
      if (absl::string_view rest = line; absl::ConsumePrefix(&rest, "ebhl: average time: "))
        state.counters["query"] = std::stod(std::string(rest)) / 1e6;
    }
  });
}

void AddAnglePeers(Suite& suite, const PeerPaths& peers) {
  suite.Table("Every scenario of a MovingAI map at any angle, against Polyanya",
              /*with_mean=*/true);
  for (const path& map : MovingAiMaps()) {
    std::vector<std::string> theirs;
    if (!peers["polyanya"].empty()) {
      const auto check = [=](const std::vector<double>& lengths) { Doubled(map).Check(lengths); };
      theirs.push_back(TimeEntry(suite, "polyanya", peers["polyanya"], map, check) + ":whole");
    }
    suite.Row(map.stem(), TimeWholeRun(suite, map), theirs);
  }
  for (const std::string figure : {"query", "preprocessing", "bytes"}) {
    suite.Table("At any angle from a saved index, against EHL: " + figure, /*with_mean=*/true);
    for (const path& map : MovingAiMaps()) {
      if (EhlSetOf(peers["ehl"], map).empty()) continue;
      suite.Row(map.stem(),
                figure == "query" ? TimeIndexed(suite, map)
                                  : TimeIndexing(suite, map) + (figure == "bytes" ? ":bytes" : ""),
                {TimeEhl(suite, peers["ehl"], map) + ":" + figure});
    }
  }
}

const Topic kAnglePeersTopic("angle peers", AddAnglePeers);

}  // namespace
}  // namespace gridreach::bench

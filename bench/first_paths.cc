// The first path on a new index, which is most of what one run of the command asks.

#include "absl/strings/str_cat.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

struct Terrain {
  const char* name;
  std::vector<Zone> zones;
};

// For a square of 10^5.
std::vector<Terrain> Terrains() {
  std::vector<Zone> roads;
  for (int32_t at = 20'000; at < 100'000; at += 30'000) {
    roads.push_back({{0, at, 99'999, at + 9}, 0.5});
    roads.push_back({{at, 0, at + 9, 99'999}, 0.5});
  }
  return {{"no terrain", {}},
          {"a far cell of cost 2", {{{99'000, 5, 99'000, 5}, 2}}},
          {"a far cell of cost 0.5", {{{99'000, 5, 99'000, 5}, 0.5}}},
          {"three lakes",
           {{{10'000, 5000, 30'000, 40'000}, 3},
            {{45'000, 30'000, 55'000, 80'000}, 1.2},
            {{60'000, 70'000, 90'000, 85'000}, 8}}},
          {"six roads", roads}};
}

// An index from the filled Map, and one path: of about 100 steps, or else across the map.
std::string TimeFirstPath(Suite& suite, const std::string& workload, const Terrain& terrain,
                          bool is_short) {
  const std::string name =
      absl::StrCat("first/", workload, "/", terrain.name, is_short ? "/short" : "/long");
  return suite.Time(name, [=](benchmark::State& state) {
    Map map = MapOf(workload);
    Ok(map.legend().AddZones(map.bounds(), terrain.zones));
    const Index& plain = IndexOf(workload);
    Query ends = Ok(RandomPairs(plain, 1))[0];
    ends.to = is_short ? Point{ends.from.x + 80, ends.from.y + 50} : Point{97'000, 91'000};
    if (!is_short) ends.from = {1000, 9000};
    ends.to = Ok(plain.Nearest(ends.from, ends.to)).value();
    while (state.KeepRunning()) {
      const Index index = Ok(Index::Build(map, {Diagonal::kClear}, kDefaultMaxRooms, 1));
      Require(Ok(PathFinder(index).Find(ends.from, ends.to)).found(), name);
    }
  });
}

void AddFirstPaths(Suite& suite, const PeerPaths&) {
  const std::vector<Terrain> terrains = Terrains();
  suite.Table("An index and a short path, against the index alone");
  for (const std::string workload : {"scatter", "blocks", "coast", "city"}) {
    for (const Terrain& terrain : {terrains[0], terrains[2]}) {
      suite.Row(workload + ", " + terrain.name, TimeFirstPath(suite, workload, terrain, true),
                {TimeBuild(suite, workload)});
    }
  }
  suite.Table("An index and a path across scatter with terrain, against the same without");
  for (const Terrain& terrain : std::span(terrains).subspan(1)) {
    suite.Row(terrain.name, TimeFirstPath(suite, "scatter", terrain, false),
              {TimeFirstPath(suite, "scatter", terrains[0], false)});
  }
}

const Topic kFirstPathsTopic("first paths", AddFirstPaths);

}  // namespace
}  // namespace gridreach::bench

// Paths and lines of sight at any angle.

#include "absl/strings/str_cat.h"
#include "paths/search.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

constexpr size_t kPairs = 100;

// With waypoints, once as much has been prepared as `index` would store.
std::string TimePrepared(Suite& suite, const std::string& workload, Diagonal rule) {
  return suite.Time(absl::StrCat("angles/path/", workload, "/", Name(rule)),
                    [=](benchmark::State& state) {
                      const Index& index = IndexOf(workload, rule);
                      const std::vector<Query> queries = Ok(RandomPairs(index, kPairs));
                      Ok(SaveIndex(index, Scratch("prepared.gri")));
                      PathFinder finder(index);
                      for (const auto& [from, to] : queries) Ok(finder.Find(from, to));
                      while (state.KeepRunning()) {
                        for (const auto& [from, to] : queries)
                          Require(Ok(finder.Find(from, to)).found(), workload);
                      }
                      state.counters["items"] = kPairs;
                    });
}

// From the map's file to an index, and with `with_guides` on to its corner graph and landmarks.
std::string TimeGuides(Suite& suite, const std::string& workload, bool with_guides) {
  const std::string name = absl::StrCat("angles/prepare/", workload, with_guides ? "" : "/reach");
  return suite.Time(name, [=](benchmark::State& state) {
    const std::string file = ListOf(workload);
    while (state.KeepRunning()) {
      const Index index =
          Ok(Index::Build(Ok(ReadMap(file)).map, {Diagonal::kAny}, kDefaultMaxRooms, 1));
      if (!with_guides) continue;
      const auto searcher = Ok(MakeSearcher(index, Method::kAuto, kDefaultMaxSearchMemory));
      for (int guide = 0; guide < 2; ++guide) Ok(searcher->Expect(1e18, {}, 1));
    }
  });
}

// Every cell that the leg passes within 1 of, until one is blocked.
bool WalkCells(const std::vector<uint8_t>& free, int64_t width, Point a, Point b) {
  const int64_t dx = std::abs(b.x - a.x);
  const int64_t dy = std::abs(b.y - a.y);
  const int64_t along_x = b.x < a.x ? -1 : 1;
  const int64_t along_y = b.y < a.y ? -width : width;
  const int64_t forward = dx >= dy ? along_x : along_y;
  const int64_t aside = dx >= dy ? along_y : along_x;
  const int64_t steps = std::max(dx, dy);
  const uint8_t* cell = &free[a.y * width + a.x];
  for (int64_t left = steps, beyond = 0; left > 0; --left, cell += forward) {
    // The leg is `beyond / steps` aside from this cell.
    beyond += std::min(dx, dy);
    if (!cell[forward] || (beyond > 0 && !(cell[aside] && cell[aside + forward]))) return false;
    if (beyond < steps) continue;
    beyond -= steps;
    cell += aside;
    if (beyond > 0 && !(cell[aside] && cell[aside + forward])) return false;
  }
  return true;
}

// Each goal is moved towards its start, to be at most `reach` from it.
std::vector<Query> Sightlines(const std::string& workload, int64_t reach) {
  std::vector<Query> queries = Ok(RandomPairs(IndexOf(workload), 100'000));
  for (auto& [from, to] : queries) {
    const int64_t apart = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    if (apart <= reach) continue;
    to = {static_cast<int32_t>(from.x + (to.x - from.x) * reach / apart),
          static_cast<int32_t>(from.y + (to.y - from.y) * reach / apart)};
  }
  return queries;
}

std::string TimeSight(Suite& suite, const std::string& workload, int64_t reach, bool by_walking) {
  const std::string name =
      absl::StrCat("angles/sight/", workload, "/", reach, by_walking ? "/walk" : "");
  return suite.Time(name, [=](benchmark::State& state) {
    const Index& index = IndexOf(workload);
    const std::vector<Query> queries = Sightlines(workload, reach);
    std::vector<Outcome> outcomes(queries.size());
    Ok(index.Visible(queries, outcomes, 1));
    const std::vector<uint8_t> free =
        by_walking ? FreeCells(MapOf(workload)) : std::vector<uint8_t>();
    while (state.KeepRunning()) {
      if (!by_walking) Ok(index.Visible(queries, outcomes, 1));
      for (size_t i = 0; by_walking && i < queries.size(); ++i) {
        const bool sees = WalkCells(free, index.bounds().width(), queries[i].from, queries[i].to);
        if (sees != (outcomes[i] == Outcome::kReachable)) Require(false, name);
      }
    }
    state.counters["items"] = static_cast<double>(queries.size());
  });
}

void AddAngles(Suite& suite, const PeerPaths&) {
  suite.Table("A path at any angle once prepared, against one under `clear`");
  for (const std::string& workload :
       Available({"world", "coast", "scatter", "scatter-giant", "blocks", "blocks-giant"})) {
    suite.Row(workload, TimePrepared(suite, workload, Diagonal::kAny),
              {TimePrepared(suite, workload, Diagonal::kClear)});
  }
  suite.Table("Preparing for those paths, against reading the map and building its index");
  for (const std::string& workload : Available({"world", "coast"}))
    suite.Row(workload, TimeGuides(suite, workload, true), {TimeGuides(suite, workload, false)});
  suite.Table("A line of sight between random cells, against walking the cells",
              /*with_mean=*/true);
  for (const std::filesystem::path& map : MovingAiMaps()) {
    suite.Row(map.stem(), TimeSight(suite, map.filename(), INT32_MAX, /*by_walking=*/false),
              {TimeSight(suite, map.filename(), INT32_MAX, /*by_walking=*/true)});
  }
  suite.Table("A line of sight across a giant map, against one of 1,000 cells");
  for (const std::string& workload : Available({"world", "scatter", "blocks", "blocks-giant"})) {
    suite.Row(workload, TimeSight(suite, workload, INT32_MAX, /*by_walking=*/false),
              {TimeSight(suite, workload, 1000, /*by_walking=*/false)});
  }
}

const Topic kAnglesTopic("angles", AddAngles);

}  // namespace
}  // namespace gridreach::bench

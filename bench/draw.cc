// The viewer's tiles.

#include <algorithm>
#include <cmath>

#include "gridreach/tile_set.h"
#include "workloads.h"

namespace gridreach::bench {
namespace {

// The most that a screen of 1920 by 1080 pixels can touch.
constexpr int64_t kScreenColumns = 9;
constexpr int64_t kScreenRows = 6;

// Draws the tiles of a screen with `middle` in it.
void DrawScreen(const TileSet& tiles, const Rect& bounds, Point middle, int32_t level) {
  const auto side = static_cast<int64_t>(std::ldexp(kTileSide, level));
  const int64_t columns = (bounds.width() - 1) / side + 1;
  const int64_t rows = (bounds.height() - 1) / side + 1;
  const int64_t left = std::max<int64_t>(
      0, std::min(middle.x / side - kScreenColumns / 2, columns - kScreenColumns));
  const int64_t top =
      std::max<int64_t>(0, std::min(middle.y / side - kScreenRows / 2, rows - kScreenRows));
  for (int64_t row = top; row < std::min(top + kScreenRows, rows); ++row) {
    for (int64_t column = left; column < std::min(left + kScreenColumns, columns); ++column) {
      benchmark::DoNotOptimize(Ok(tiles.Draw({level, column, row})));
    }
  }
}

std::string TimeScreen(Suite& suite, const std::string& workload, int32_t level) {
  constexpr Point kNorway = {52'000, 8'000};  // The world's most ragged coast.
  return suite.Time(
      "tiles/" + workload + "/" + std::to_string(level), [=](benchmark::State& state) {
        const Index& index = IndexOf(workload);
        const TileSet tiles = Ok(TileSet::Build(index));
        DrawScreen(tiles, index.bounds(), kNorway, 0);  // The first builds what the others share.
        while (state.KeepRunning()) DrawScreen(tiles, index.bounds(), kNorway, level);
      });
}

std::string TimeDrawRun(Suite& suite, const std::string& workload) {
  return suite.Time("tiles/" + workload + "/draw", [=](benchmark::State& state) {
    const std::string file = ListOf(workload);
    while (state.KeepRunning())
      benchmark::DoNotOptimize(Ok(EncodePng(Ok(Draw(Ok(OpenIndex(file, {.threads = 1})))))));
  });
}

void AddTiles(Suite& suite, const PeerPaths&) {
  suite.Table("A screen of up to 54 tiles, against a whole `draw` run");
  for (const std::string& workload : Available({"world", "scatter"})) {
    for (const int32_t level : {7, 6, 5, 4, 2, 0, -4}) {
      const std::string zoom = level >= 0 ? std::to_string(1 << level) + " cells a pixel"
                                          : std::to_string(1 << -level) + " pixels a cell";
      suite.Row((workload + ", ").append(zoom), TimeScreen(suite, workload, level),
                {TimeDrawRun(suite, workload)});
    }
  }
}

const Topic kTilesTopic("tiles", AddTiles);

}  // namespace
}  // namespace gridreach::bench

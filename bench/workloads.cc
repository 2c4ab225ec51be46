#include "workloads.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "compress/compress.h"
#include "map/obstacles.h"

namespace gridreach::bench {
namespace {

constexpr int32_t kSide = 100'000;
constexpr int32_t kGiantSide = 1'000'000'000;
constexpr int32_t kCombSide = 10'000'000;

Map Square(const std::string& kind, int32_t side, std::optional<int64_t> count = {}) {
  return Ok(Generate(kind, {side, side, count}));
}

Map ScaledUp(const Map& map, int32_t factor) {
  const auto scale = [&](const Rect& r) {
    return Rect{r.x1 * factor, r.y1 * factor, (r.x2 + 1) * factor - 1, (r.y2 + 1) * factor - 1};
  };
  Map big(scale(map.bounds()));
  for (const Rect& rect : map.ToRects()) big.Block(scale(rect));
  return big;
}

// Staggered walls under overlapping bars of the full width.
Map HiddenWalls(int32_t count) {
  Map map(Rect::OfSize(kSide, kSide));
  for (int32_t i = 0; i < count; ++i) {
    map.Block(Rect{1 + 4 * i, 10 + i, 1 + 4 * i, 50'000 + i});
    map.Block(Rect{0, 1 + 3 * i, kSide - 1, 20'000 + 3 * i});
  }
  return map;
}

// Each cell is blocked with this chance.
Map Speckle(int32_t side, double chance) {
  std::mt19937_64 random(1);
  std::vector<uint8_t> mask(int64_t{side} * side);
  for (uint8_t& cell : mask) cell = std::bernoulli_distribution(chance)(random) ? 1 : 0;
  return Ok(Map::FromMask(mask, side, side));
}

// Filled, and as the runs of their rows.
Map Discs(int32_t side, int count, int32_t least_radius) {
  std::mt19937_64 random(1);
  const auto below = [&](int32_t end) { return static_cast<double>(random() % end); };
  Map map(Rect::OfSize(side, side));
  for (int i = 0; i < count; ++i)
    Ok(BlockShape(map, Disc{{below(side), below(side)}, least_radius + below(3 * least_radius)}));
  return map;
}

Map Pillars(int32_t side) {
  Map map(Rect::OfSize(side, side));
  for (int32_t y = 5; y < side; y += 10) {
    for (int32_t x = 5; x < side; x += 10) map.Block({x, y});
  }
  return map;
}

// Solid rock with `count` pockets of up to 5 cells a side, and one in each of two opposite corners.
Map Pockets(int count) {
  std::mt19937_64 random(1);
  const auto below = [&](int32_t end) { return static_cast<int32_t>(random() % end); };
  Map map(Rect::OfSize(kSide, kSide));
  std::vector<Rect> pockets = {Rect::OfCell({0, 0}), Rect::OfCell(map.bounds().high())};
  for (int i = 0; i < count; ++i) {
    const Point p = {below(kSide - 5), below(kSide - 5)};
    pockets.push_back({p.x, p.y, p.x + below(5), p.y + below(5)});
  }
  map.BlockAll(Ok(Complement(map.bounds(), pockets)));
  return map;
}

// A mask of 4096 by 4096.
Map Pattern(bool (*is_blocked)(int32_t x, int32_t y)) {
  constexpr int32_t kMaskSide = 4096;
  std::vector<uint8_t> mask(size_t{kMaskSide} * kMaskSide);
  for (int32_t i = 0; i < std::ssize(mask); ++i)
    mask[i] = is_blocked(i % kMaskSide, i / kMaskSide) ? 1 : 0;
  return Ok(Map::FromMask(mask, kMaskSide, kMaskSide));
}

// In hash sets, as a program would fill it.
Map Refilled(const Map& map) {
  Map filled(map.bounds());
  filled.BlockAll(map.ToRects());
  return filled;
}

Map WithWallAcross(Map map) {
  map.Block(Rect{0, kSide / 2, kSide - 1, kSide / 2});
  return map;
}

Map Make(const std::string& workload) {
  const std::map<std::string, std::function<Map()>> special = {
      {"scatter-1e3", [] { return Square("scatter", kSide, 1000); }},
      {"scatter-1e5", [] { return Square("scatter", kSide, 100'000); }},
      {"scatter-1e7", [] { return Square("scatter", kSide, 10'000'000); }},
      {"scatter-giant", [] { return Square("scatter", kGiantSide); }},
      {"scatter-16384", [] { return Square("scatter", 16'384, 1'000'000); }},
      {"scatter-2048", [] { return Square("scatter", 2048, 100'000); }},
      {"scatter-split", [] { return WithWallAcross(MapOf("scatter")); }},
      {"blocks-giant", [] { return ScaledUp(MapOf("blocks"), kGiantSide / kSide); }},
      {"clusters", [] { return Square("clusters", kGiantSide); }},
      {"comb", [] { return Square("comb", kCombSide); }},
      {"comb-1e4", [] { return Square("comb", kCombSide, 10'000); }},
      {"comb-1e6", [] { return Square("comb", kCombSide, 1'000'000); }},
      {"serpentine-upright", [] { return Ok(Generate("serpentine", {.transpose = true})); }},
      {"world", [] { return Refilled(Ok(ReadMap(DataFile("world/land-100000.txt.gz"))).map); }},
      {"speckle-512", [] { return Speckle(512, 0.3); }},
      {"speckle-4096", [] { return Speckle(4096, 0.3); }},
      {"blobs-512", [] { return Discs(512, 100, 8); }},
      {"blobs-4096", [] { return Discs(4096, 1600, 16); }},
      {"caves-1024", [] { return Square("caves", 1024); }},
      {"caves-4096", [] { return Square("caves", 4096, 4096); }},
      {"discs", [] { return Discs(kSide, 100, 500); }},
      {"pillars-4095", [] { return Pillars(4095); }},
      {"pillars-4096", [] { return Pillars(4096); }},
      {"pockets-1e4", [] { return Pockets(10'000); }},
      {"pockets-1e5", [] { return Pockets(100'000); }},
      {"blocks-1e4", [] { return Square("blocks", 31'623, 10'000); }},
      {"blocks-1e6", [] { return Square("blocks", 316'228, 1'000'000); }},
      {"checkerboard",
       [] { return Pattern([](int32_t x, int32_t y) { return (x + y) % 2 == 0; }); }},
      {"upright-stripes", [] { return Pattern([](int32_t x, int32_t) { return x % 2 == 0; }); }},
      {"hidden-walls", [] { return HiddenWalls(20'000); }},
  };
  if (workload.ends_with(".map")) return Ok(ReadMap(DataFile("movingai/" + workload))).map;
  if (workload.starts_with("noise-")) {  // Then the percentage of cells that are blocked.
    return Square("scatter", 512, 512 * 512 * std::stoi(workload.substr(6)) / 100);
  }
  return special.contains(workload) ? special.at(workload)() : Square(workload, kSide);
}

template <typename Pick>
std::vector<Query> Queries(size_t count, const Pick& pick) {
  std::mt19937_64 random(1);
  const auto between = [&](int32_t least, int32_t most) {
    return std::uniform_int_distribution(least, most)(random);
  };
  std::vector<Query> queries(count);
  for (Query& query : queries) query = {pick(between), pick(between)};
  return queries;
}

}  // namespace

const Map& MapOf(const std::string& workload) {
  static std::map<std::string, Map> maps;
  if (!maps.contains(workload)) maps.emplace(workload, Make(workload));
  return maps.at(workload);
}

const Index& IndexOf(const std::string& workload, Diagonal diagonal) {
  static std::map<std::pair<std::string, Diagonal>, Index> indexes;
  const std::pair key(workload, diagonal);
  if (!indexes.contains(key))
    indexes.emplace(key, Ok(Index::Build(MapOf(workload), {diagonal}, kDefaultMaxRooms, 1)));
  return indexes.at(key);
}

std::vector<Query> UniformQueries(const Map& map, size_t count) {
  const Rect& r = map.bounds();
  return Queries(count, [&](auto& between) {
    return Point{between(r.x1, r.x2), between(r.y1, r.y2)};
  });
}

std::vector<Query> NearQueries(const Map& map, size_t count) {
  const std::vector<Rect> obstacles = map.ToRects();
  return Queries(count, [&](auto& between) {
    const Rect& r = obstacles[between(0, static_cast<int32_t>(obstacles.size()) - 1)];
    return Point{r.x1 + between(-2, 2), r.y1 + between(-2, 2)};
  });
}

std::string TimeSort(Suite& suite, const std::string& workload) {
  return suite.Time("sort/" + workload, [=](benchmark::State& state) {
    std::vector<uint64_t> keys;
    for (const Point cell : MapOf(workload).cells()) keys.push_back(KeyOf(cell));
    for (const Rect& rect : MapOf(workload).rects()) keys.push_back(KeyOf(rect.low()));
    std::mt19937_64 random(1);
    while (state.KeepRunning()) {
      state.PauseTiming();
      std::ranges::shuffle(keys, random);
      state.ResumeTiming();
      std::sort(keys.begin(), keys.end());
    }
  });
}

std::string TimeBuild(Suite& suite, const std::string& workload, int threads) {
  return suite.Time(
      "build/" + workload + "/" + std::to_string(threads), [=](benchmark::State& state) {
        const Map& map = MapOf(workload);
        while (state.KeepRunning())
          benchmark::DoNotOptimize(Ok(Index::Build(map, {}, kDefaultMaxRooms, threads)));
      });
}

double BytesInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

std::vector<uint8_t> FreeCells(const Map& map) {
  std::vector<uint8_t> free(map.bounds().area(), 1);
  for (const Rect& r : map.ToRects()) {
    for (int64_t y = r.y1; y <= r.y2; ++y) {
      std::fill_n(&free[y * map.bounds().width() + r.x1], r.width(), 0);
    }
  }
  return free;
}

std::vector<std::string> Available(std::vector<std::string> workloads) {
  if (DataFile("world").empty()) std::erase(workloads, "world");
  return workloads;
}

std::string Scratch(const std::string& name, const std::function<void(const std::string&)>& make) {
  namespace fs = std::filesystem;
  static const struct Folder {
    fs::path path = fs::temp_directory_path() / ("gridreach-bench-" + std::to_string(getpid()));
    Folder() { fs::create_directory(path); }
    ~Folder() { fs::remove_all(path); }
  } folder;
  std::string path = folder.path / name;
  if (make && !fs::exists(path)) make(path);
  return path;
}

std::string ListOf(const std::string& workload) {
  if (workload == "world") return DataFile("world/land-100000.txt.gz");
  return Scratch(workload + ".txt", [&](auto& path) { Ok(SaveList(MapOf(workload), path)); });
}

std::filesystem::path DataFile(const std::string& name) {
  const char* folder = std::getenv("GRIDREACH_DATA");
  return folder == nullptr ? "" : std::filesystem::path(folder) / name;
}

std::vector<std::filesystem::path> MovingAiMaps() {
  std::vector<std::filesystem::path> maps;
  if (DataFile("movingai").empty()) return maps;
  for (const auto& entry : std::filesystem::directory_iterator(DataFile("movingai"))) {
    if (entry.path().extension() == ".map") maps.push_back(entry.path());
  }
  std::ranges::sort(maps);
  return maps;
}

}  // namespace gridreach::bench

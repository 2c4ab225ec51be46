#include "jobs.h"

#include <cmath>
#include <fstream>
#include <random>

#include "absl/strings/str_cat.h"

namespace gridreach::bench {
namespace {

constexpr uint64_t kJobSeed = 2027;  // No other workload has it.

struct Draft {
  Index index;
  std::vector<Step> steps;
};

int32_t SideAt(double scale, int32_t usual) {
  return static_cast<int32_t>(std::lround(usual * std::sqrt(scale)));
}

Map Drawn(const std::string& kind, int32_t side, std::optional<int64_t> count = {},
          uint64_t seed = kJobSeed) {
  return Ok(Generate(kind, {side, side, count, seed}));
}

Index Built(const Map& map, const Model& model) { return Ok(Index::Build(map, model)); }

// Of the largest region.
std::vector<Point> Spots(const Index& index, size_t count, uint64_t seed) {
  std::vector<Point> spots;
  for (const Query& pair : Ok(RandomPairs(index, static_cast<int64_t>(4 * count + 64), seed))) {
    if (Ok(index.RegionIds({&pair.from, 1}))[0] == 0) spots.push_back(pair.from);
  }
  Require(spots.size() >= count, "the largest region is too small");
  spots.resize(count);
  return spots;
}

// A step like `kind` for each pair, or one for all of them.
std::vector<Step> Asking(const Step& kind, const std::vector<Point>& from,
                         const std::vector<Point>& to, bool as_batch) {
  std::vector<Step> steps(as_batch ? 1 : from.size(), kind);
  for (size_t i = 0; i < from.size(); ++i) {
    steps[i % steps.size()].from.push_back(from[i]);
    steps[i % steps.size()].to.push_back(to[i]);
  }
  return steps;
}

Draft OnCaves(double scale, Op op, size_t count, bool as_batch) {
  const Index index = Built(Drawn("caves", SideAt(scale, 512)), {Diagonal::kAny});
  return {index, Asking({op}, Spots(index, count, 1), Spots(index, count, 2), as_batch)};
}

std::vector<Point> Anywhere(const Rect& bounds, size_t count, uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Point> points(count);
  for (Point& point : points) {
    point = {bounds.x1 + static_cast<int32_t>(random() % bounds.width()),
             bounds.y1 + static_cast<int32_t>(random() % bounds.height())};
  }
  return points;
}

// The ends are anywhere, so many snap.
Draft SeaRoutes(double scale, bool as_batch) {
  const auto height = static_cast<int32_t>(1800 * scale);
  Map map = Ok(Generate("coast", {2 * height, height, {}, kJobSeed}));
  map.legend().frame = Frame{180.0 / height, {-180, -90}, 0, Surface::kGlobe};
  const Step kind = {.snap = height / 36.0};
  return {Built(map, {Diagonal::kAny}),
          Asking(kind, Anywhere(map.bounds(), 500, 1), Anywhere(map.bounds(), 500, 2), as_batch)};
}

Draft Snapped(double scale, bool as_batch) {
  const Map map = Drawn("caves", SideAt(scale, 512));
  return {Built(map, {.diagonal = Diagonal::kClear, .radius = 1}),
          Asking({.snap = 8}, Anywhere(map.bounds(), 2000, 1), Anywhere(map.bounds(), 2000, 2),
                 as_batch)};
}

// Floors of caves, with ten stairs from each to the next.
struct House {
  House(int32_t side, int32_t count, Diagonal rule) {
    std::vector<Map> floors;
    for (int32_t i = 0; i < count; ++i)
      alone.push_back(Built(floors.emplace_back(Drawn("caves", side, {}, kJobSeed + i)), {}));
    Map map = Ok(Map::Stack(floors));
    legend = map.legend();
    for (int32_t i = 1; i < count; ++i) {
      const Point inside = Ok(alone[i].Regions())[0].sample;
      for (const Point foot : Spots(alone[i - 1], 10, i)) {
        const Point head = Ok(alone[i].Nearest(inside, foot)).value();
        Ok(map.AddLinks({{{On(i - 1, {foot})[0], On(i, {head})[0], 20}}}));
      }
    }
    index = Built(map, {rule});
  }

  std::vector<Point> On(int32_t floor, std::vector<Point> cells) const {
    for (Point& cell : cells) cell = Ok(legend.ToGrid({cell, floor}));
    return cells;
  }
  std::vector<Point> SpotsOn(int32_t floor, size_t count, uint64_t seed) const {
    return On(floor, Spots(alone[floor], count, seed));
  }

  std::vector<Index> alone;
  Legend legend;
  std::optional<Index> index;
};

Draft Upstairs(double scale, Op op, bool as_batch) {
  const House house(SideAt(scale, 256), 4, Diagonal::kClear);
  Draft draft = {house.index.value(),
                 Asking({op}, house.SpotsOn(0, 2000, 11), house.SpotsOn(3, 2000, 12), as_batch)};
  if (op == Op::kField) draft.steps[0].to.resize(1);
  return draft;
}

// In each of 20 frames a door shuts or opens, and 300 units plan their way to a few goals upstairs.
Draft Game(double scale) {
  const House house(SideAt(scale, 128), 2, Diagonal::kAny);
  const std::vector<Point> doors = house.SpotsOn(0, 10, 11);
  const std::vector<Point> bases = house.SpotsOn(1, 5, 12);
  Step plan = {.from = house.SpotsOn(0, 300, 13), .snap = 1};
  for (size_t i = 0; i < plan.from.size(); ++i) plan.to.push_back(bases[i % bases.size()]);
  Draft draft = {house.index.value()};
  for (const Point door : doors) {
    draft.steps.insert(draft.steps.end(), {{.op = Op::kBlock, .from = {door}, .group = "door"},
                                           plan,
                                           {.op = Op::kRemove, .group = "door"},
                                           plan});
  }
  return draft;
}

// Each connector has headings of its own, and joins places that are near each other.
Draft Connectors(double scale) {
  const Index index = Built(Drawn("blocks", SideAt(scale, 10'000), std::lround(1000 * scale)), {});
  const std::vector<Point> shifts = Anywhere({-800, -800, 800, 800}, 2000, 2);
  Draft draft = {index};
  for (size_t i = 0; const Point from : Spots(index, shifts.size(), 1)) {
    const Point to = {from.x + shifts[i].x, from.y + shifts[i].y};
    const Turns turns = {10, static_cast<Heading>(i % 4), static_cast<Heading>(i / 4 % 4)};
    draft.steps.push_back({.from = {from}, .to = {to}, .turns = turns});
    ++i;
  }
  return draft;
}

// Each of 100 scans replaces 360 hits, most of them on walls, and the robot plans again.
Draft Robot(double scale) {
  const int32_t side = SideAt(scale, 1000);
  const Map map = Drawn("city", side, side / 60 + 2);
  const Index bare = Built(map, {Diagonal::kAny});
  Draft draft = {Built(map, {.diagonal = Diagonal::kAny, .radius = 1})};
  const Point dock = Spots(draft.index, 1, 1)[0];
  for (const Point here : Spots(draft.index, 100, 2)) {
    Step scan = {.op = Op::kBlock, .group = "laser"};
    for (int degrees = 0; degrees < 360; ++degrees) {
      const double angle = degrees * std::numbers::pi / 180;
      for (int range = 1; range <= 100; ++range) {
        const Point hit = {here.x + static_cast<int32_t>(range * std::cos(angle)),
                           here.y + static_cast<int32_t>(range * std::sin(angle))};
        const Outcome there = bare.Reach(hit, hit);
        const bool is_person = degrees % 90 < 5 && range == 20;
        if (there == Outcome::kReachable && !is_person) continue;
        if (there != Outcome::kStartOutside) scan.from.push_back(hit);
        break;
      }
    }
    draft.steps.insert(
        draft.steps.end(),
        {{.op = Op::kRemove, .group = "laser"}, scan, {.from = {here}, .to = {dock}}});
  }
  return draft;
}

// A world streams in, and each chunk is followed by a path within it.
Draft Chunks(double scale) {
  const int32_t side = std::max(SideAt(scale, 16), 1) * kChunkSide;
  const Map map = Drawn("caves", side);
  Draft draft = {Built(Map(Rect::OfSize(100'000, 100'000)), {Diagonal::kClear})};
  for (int32_t y = 0; y < side; y += kChunkSide) {
    for (int32_t x = 0; x < side; x += kChunkSide) {
      const Rect chunk = {x, y, x + kChunkSide - 1, y + kChunkSide - 1};
      Step set = {.op = Op::kSet, .from = {chunk.low()}};
      set.tiles.resize(chunk.area());
      Ok(map.ToMask(chunk, set.tiles));
      const std::vector<Point> ends = Anywhere(chunk, 2, draft.steps.size());
      draft.steps.insert(draft.steps.end(), {set, {.from = {ends[0]}, .to = {ends[1]}}});
    }
  }
  return draft;
}

using Drafter = Draft (*)(double scale);
const std::vector<std::pair<std::string, Drafter>> kDrafters = {
    {"any angle", [](double scale) { return OnCaves(scale, Op::kPath, 2000, false); }},
    {"any angle, batch", [](double scale) { return OnCaves(scale, Op::kPath, 2000, true); }},
    {"sight", [](double scale) { return OnCaves(scale, Op::kReach, 20'000, false); }},
    {"sight, batch", [](double scale) { return OnCaves(scale, Op::kReach, 100'000, true); }},
    {"globe", [](double scale) { return SeaRoutes(scale, false); }},
    {"globe, batch", [](double scale) { return SeaRoutes(scale, true); }},
    {"snap", [](double scale) { return Snapped(scale, false); }},
    {"snap, batch", [](double scale) { return Snapped(scale, true); }},
    {"floors", [](double scale) { return Upstairs(scale, Op::kPath, false); }},
    {"floors, batch", [](double scale) { return Upstairs(scale, Op::kPath, true); }},
    {"floors, field", [](double scale) { return Upstairs(scale, Op::kField, true); }},
    {"game", Game},
    {"connectors", Connectors},
    {"robot", Robot},
    {"chunks", Chunks},
};

}  // namespace

std::vector<std::string> JobNames() {
  std::vector<std::string> names;
  names.reserve(std::size(kDrafters));
  for (const auto& [name, drafter] : kDrafters) names.push_back(name);
  return names;
}

Job MakeJob(const std::string& name, double scale) {
  const auto named = std::ranges::find_if(kDrafters, [&](auto& job) { return job.first == name; });
  Draft draft = named->second(scale);
  const auto save = [&](const std::string& path) {
    std::ofstream(path, std::ios::binary) << EncodeIndex(draft.index);
  };
  return {Scratch(absl::StrCat(name, "-", scale, ".gri"), save), std::move(draft.steps)};
}

}  // namespace gridreach::bench

// The map is cut in two along the edge of a layer, again and again, until each part has one cost.
// Then parts are joined again where they make a rectangle.
//
// Those parts follow the layers, so a disc that is given as rows stays rows. A search would carry
// a profile as long as the disc is wide across each of them. So for a search the map is cut a
// second time, along only the *borders* where the cost changes. Parts are then small beside a
// curve, and grow with their distance from it.

#include "paths/terrain/overlay.h"

#include <array>
#include <cassert>
#include <span>
#include <utility>

#include "base/progress.h"
#include "base/sort.h"
#include "base/status.h"
#include "compress/compress.h"

namespace gridreach {
namespace {

Rect Mirrored(const Rect& rect) { return {rect.y1, rect.x1, rect.y2, rect.x2}; }

// The cells of `rect` cost `cost`, unless a later layer covers them.
struct Layer : Zone {};

// A line between cells: a rectangle that has no width, or no height. The cells just right of it, or
// just below it, cost `cost`. Borders are listed from left to right, and from top to bottom.
struct Border : Zone {};

// A part of the map. Its layers or borders are those from `first` to before `last` in some list.
// Each of them has an edge inside the window.
struct Portion {
  Rect window;
  double ground = kHole;  // The cost under its layers; or among borders, that of its first cell.
  size_t first = 0;
  size_t last = 0;

  // These keep what is inside the window, if it changes anything.
  void Add(const Layer& layer, std::span<Zone> list) {
    const Rect inside = layer.rect.Intersection(window);
    if (inside.empty()) return;
    if (inside == window) {
      ground = layer.cost;
      last = first;
    } else if (last > first || layer.cost != ground) {
      list[last++] = {inside, layer.cost};
    }
  }
  void Add(const Border& border, std::span<Zone> list) {
    const Rect& line = border.rect;
    if (line.x1 > window.x2 || line.y1 > window.y2) return;
    const bool reaches_columns = line.x2 >= window.x1;
    const bool reaches_rows = line.y2 >= window.y1;
    if (reaches_columns && reaches_rows) {
      list[last++] = {line.Intersection(window), border.cost};
    } else if (line.x1 <= window.x1 && line.y1 <= window.y1 && (reaches_columns || reaches_rows)) {
      ground = border.cost;  // It is straight above the first cell, or straight to its left.
    }
  }
};

struct Split {
  double score = kHole;
  int32_t x = 0;  // The first column of the second half.
};

// The best cut between columns. A half scores its layers times its perimeter, so a good cut goes
// the short way, splits few layers, and either parts them evenly or frees much empty ground.
Split BestCut(const Rect& window, std::span<const Rect> sample) {
  Split best;
  for (const Rect& candidate : sample) {
    for (const int32_t x : {candidate.x1, candidate.x2 + 1}) {
      if (x == window.x1 || x > window.x2) continue;
      int64_t left = 0;
      int64_t right = 0;
      for (const Rect& rect : sample) {
        left += rect.x1 < x ? 1 : 0;
        right += rect.x2 >= x ? 1 : 0;
      }
      const auto score = static_cast<double>(left * (window.height() + x - window.x1) +
                                             right * (window.height() + window.x2 - x + 1));
      if (score < best.score) best = {score, x};
    }
  }
  return best;
}

std::pair<Rect, Rect> Halves(const Rect& window, std::span<const Zone> layers) {
  constexpr size_t kSample = 8;
  const size_t count = std::min(kSample, layers.size());
  std::array<Rect, kSample> sample;
  std::array<Rect, kSample> mirrored;
  for (size_t i = 0; i < count; ++i) {
    sample[i] = layers[count < kSample ? i : (2 * i + 1) * layers.size() / (2 * kSample)].rect;
    mirrored[i] = Mirrored(sample[i]);
  }
  const Split column = BestCut(window, {sample.data(), count});
  const Split row = BestCut(Mirrored(window), {mirrored.data(), count});
  assert(column.score < kHole || row.score < kHole);
  std::pair halves(window, window);
  if (column.score < row.score) {
    halves.first.x2 = column.x - 1;
    halves.second.x1 = column.x;
  } else {
    halves.first.y2 = row.x - 1;
    halves.second.y1 = row.x;
  }
  return halves;
}

// Tiles `bounds` with parts of one cost, holes too. `stack` starts as the Layers or the Borders.
// Then it holds those of the parts that wait, in the same order.
template <typename Kind>
absl::StatusOr<std::vector<Zone>> CutUp(const Rect& bounds, std::vector<Zone> stack,
                                        int64_t max_rooms) {
  constexpr size_t kCheckpointWork = 1 << 17;
  std::vector<Portion> waiting = {{bounds}};
  for (const Zone& layer : stack) waiting[0].Add(Kind{layer}, stack);
  std::vector<Zone> spare(waiting[0].last);
  std::vector<Zone> plain;
  int64_t rooms = 0;
  for (size_t work = 0; !waiting.empty();) {
    const Portion part = waiting.back();
    waiting.pop_back();
    const size_t count = part.last - part.first;
    if (count == 0) {
      plain.push_back({part.window, part.ground});
      if (part.ground != kHole && ++rooms > std::min(max_rooms, kHighestMaxRooms))
        return RoomLimitError(max_rooms);
      continue;
    }
    if (work += count; work > kCheckpointWork) {
      work = 0;
      GR_TRY(Checkpoint("patches", std::ssize(plain)));
    }
    if (stack.size() < part.last + count) stack.resize(part.last + count);
    const std::span<const Zone> layers = std::span(stack).subspan(part.first, count);
    const auto [low, high] = Halves(part.window, layers);
    Portion now = {low, part.ground};
    Portion later = {high, part.ground, part.first, part.first};
    for (const Zone& layer : layers) {
      now.Add(Kind{layer}, spare);
      later.Add(Kind{layer}, stack);
    }
    std::ranges::copy(std::span(spare).first(now.last), stack.data() + later.last);
    waiting.push_back(later);
    waiting.push_back({low, now.ground, later.last, later.last + now.last});
  }
  return plain;
}

// Joins each zone to the one above it, if that has the same columns and cost.
void JoinDownwards(std::vector<Zone>& zones) {
  std::vector<WideKey> keys(zones.size());
  for (size_t i = 0; i < zones.size(); ++i) {
    const Rect& rect = zones[i].rect;
    keys[i] = {.low = uint64_t{ToOrdered(rect.y1)} << 32 | i,
               .high = uint64_t{ToOrdered(rect.x1)} << 32 | ToOrdered(rect.x2)};
  }
  Sort(keys);
  for (size_t top = 0, i = 1; i < keys.size(); ++i) {
    if (keys[i].high == keys[top].high) {
      Zone& above = zones[static_cast<uint32_t>(keys[top].low)];
      Zone& zone = zones[static_cast<uint32_t>(keys[i].low)];
      if (above.rect.y2 + 1 == zone.rect.y1 && above.cost == zone.cost) {
        above.rect.y2 = zone.rect.y2;
        zone.rect.y1 = zone.rect.y2 + 1;
        continue;
      }
    }
    top = i;
  }
  std::erase_if(zones, [](const Zone& zone) { return zone.rect.empty(); });
}

void Mirror(std::vector<Zone>& zones) {
  for (Zone& zone : zones) zone.rect = Mirrored(zone.rect);
}

// Adds the borders along the tops of `tiles`, which tile the map.
void AddBordersAbove(std::span<const Zone> tiles, std::vector<Zone>& borders) {
  // Both lists are in order of the row below the edge, then along it.
  const auto edges = [&](auto row_below) {
    std::vector<WideKey> keys(tiles.size());
    for (size_t i = 0; i < tiles.size(); ++i) {
      const Rect& rect = tiles[i].rect;
      keys[i] = {.low = i, .high = uint64_t{ToOrdered(row_below(rect))} << 32 | ToOrdered(rect.x1)};
    }
    Sort(keys);
    return keys;
  };
  const std::vector<WideKey> tops = edges([](const Rect& rect) { return rect.y1; });
  const std::vector<WideKey> bottoms = edges([](const Rect& rect) { return rect.y2 + 1; });
  const auto add = [&](int32_t first, int32_t last, const Zone& below) {
    const Rect line = {first, below.rect.y1, last, below.rect.y1 - 1};
    Zone* const before = borders.empty() ? nullptr : &borders.back();
    if (before != nullptr && before->cost == below.cost && before->rect.x2 + 1 == first &&
        before->rect.y1 == line.y1 && before->rect.y2 == line.y2) {
      before->rect.x2 = last;
    } else {
      borders.push_back({line, below.cost});
    }
  };
  auto bottom = bottoms.begin();
  for (const WideKey top : tops) {
    const Zone& below = tiles[top.low];
    if (top.high < bottoms[0].high) {
      add(below.rect.x1, below.rect.x2, below);  // The top of the map.
      continue;
    }
    for (int32_t x = below.rect.x1; x <= below.rect.x2;) {
      const Zone& above = tiles[bottom->low];
      const int32_t last = std::min(above.rect.x2, below.rect.x2);
      if (above.cost != below.cost) add(x, last, below);
      if (last == above.rect.x2) ++bottom;
      x = last + 1;
    }
  }
}

absl::StatusOr<std::vector<Zone>> BordersOf(std::vector<Zone> tiles) {
  std::vector<Zone> borders;
  for (int way = 0; way < 2; ++way) {
    GR_TRY(Checkpoint("patches", std::ssize(tiles)));
    AddBordersAbove(tiles, borders);
    Mirror(tiles);
    Mirror(borders);
  }
  return borders;
}

absl::StatusOr<std::vector<Zone>> JoinedWithoutHoles(std::vector<Zone> tiles) {
  std::erase_if(tiles, [](const Zone& tile) { return tile.cost == kHole; });
  for (int way = 0; way < 2; ++way) {
    GR_TRY(Checkpoint("patches", std::ssize(tiles)));
    JoinDownwards(tiles);
    Mirror(tiles);
  }
  return tiles;
}

// Adds a layer for each run of one cost along a row.
void AddRunsOf(const CostRaster& costs, const Rect& bounds, std::vector<Zone>& layers) {
  size_t number = 0;
  for (int32_t y = bounds.y1; y <= bounds.y2; ++y) {
    for (int32_t x = bounds.x1; x <= bounds.x2; ++x) {
      const double cost = costs[number++];
      if (x == bounds.x1 || cost != layers.back().cost) layers.push_back({{x, y, x, y}, cost});
      layers.back().rect.x2 = x;
    }
  }
}

}  // namespace

absl::StatusOr<std::vector<Zone>> FlattenZones(const Rect& bounds, std::vector<Zone> layers,
                                               int64_t max_rooms) {
  GR_ASSIGN(std::vector<Zone> tiles, CutUp<Layer>(bounds, std::move(layers), max_rooms));
  return JoinedWithoutHoles(std::move(tiles));
}

absl::StatusOr<std::vector<Zone>> FlattenAlongBorders(const Rect& bounds, std::vector<Zone> layers,
                                                      int64_t max_rooms) {
  GR_ASSIGN(std::vector<Zone> tiles, CutUp<Layer>(bounds, std::move(layers), max_rooms));
  GR_ASSIGN(std::vector<Zone> borders, BordersOf(std::move(tiles)));
  GR_ASSIGN(tiles, CutUp<Border>(bounds, std::move(borders), max_rooms));
  return JoinedWithoutHoles(std::move(tiles));
}

absl::StatusOr<std::vector<Zone>> CutIntoPatches(const Rect& bounds, const Legend& terrain,
                                                 std::span<const Rect> solid, int64_t max_rooms) {
  std::vector<Zone> layers = {{bounds, 1}};
  if (terrain.costs != nullptr) AddRunsOf(*terrain.costs, bounds, layers);
  if (terrain.zones != nullptr)
    layers.insert(layers.end(), terrain.zones->begin(), terrain.zones->end());
  const int64_t zones = std::ssize(layers);
  for (const Rect& obstacle : solid) layers.push_back({obstacle, kHole});
  // Cutting along borders costs the same for each layer. It saves at most a piece for each pair of
  // zones, and nothing on a curved obstacle, so a few zones on a coast do without it.
  constexpr int64_t kPiecesPerLayer = 16;
  const bool pays = zones * zones > kPiecesPerLayer * std::ssize(layers);
  return (pays ? FlattenAlongBorders : FlattenZones)(bounds, std::move(layers), max_rooms);
}

}  // namespace gridreach

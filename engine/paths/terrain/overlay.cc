// The map is cut in two along the edge of a layer, again and again, until each part has one cost.
// Then parts are joined again where they make a rectangle.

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

// A part of the map. Its layers are those from `first` to before `last` in some list.
struct Portion {
  Rect window;
  double ground = kHole;  // The cost under them.
  size_t first = 0;
  size_t last = 0;

  // Keeps `layer`, cut to the window, if it changes anything. One that fills the window becomes the
  // ground, so each that is kept has an edge inside.
  void Lay(const Zone& layer, std::span<Zone> list) {
    const Rect inside = layer.rect.Intersection(window);
    if (inside.empty()) return;
    if (inside == window) {
      ground = layer.cost;
      last = first;
    } else if (last > first || layer.cost != ground) {
      list[last++] = {inside, layer.cost};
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

// `stack` holds the layers of the parts that wait, in the same order.
absl::StatusOr<std::vector<Zone>> CutUp(const Rect& bounds, std::vector<Zone> stack,
                                        int64_t max_rooms) {
  constexpr size_t kCheckpointWork = 1 << 17;
  std::vector<Portion> waiting = {{bounds}};
  for (const Zone& layer : stack) waiting[0].Lay(layer, stack);
  std::vector<Zone> spare(waiting[0].last);
  std::vector<Zone> plain;
  for (size_t work = 0; !waiting.empty();) {
    const Portion part = waiting.back();
    waiting.pop_back();
    const size_t count = part.last - part.first;
    if (count == 0) {
      if (part.ground != kHole) plain.push_back({part.window, part.ground});
      if (std::ssize(plain) > max_rooms) return RoomLimitError(max_rooms);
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
      now.Lay(layer, spare);
      later.Lay(layer, stack);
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
        zone.cost = kHole;
        continue;
      }
    }
    top = i;
  }
  std::erase_if(zones, [](const Zone& zone) { return zone.cost == kHole; });
}

}  // namespace

absl::StatusOr<std::vector<Zone>> FlattenZones(const Rect& bounds, std::vector<Zone> layers,
                                               int64_t max_rooms) {
  GR_ASSIGN(std::vector<Zone> zones,
            CutUp(bounds, std::move(layers), std::min(max_rooms, kHighestMaxRooms)));
  // Joins make others possible. It goes on while a round saves an eighth.
  for (size_t before = SIZE_MAX; zones.size() < before - before / 8;) {
    before = zones.size();
    for (int way = 0; way < 2; ++way) {
      GR_TRY(Checkpoint("patches", std::ssize(zones)));
      JoinDownwards(zones);
      for (Zone& zone : zones) zone.rect = Mirrored(zone.rect);
    }
  }
  return zones;
}

}  // namespace gridreach

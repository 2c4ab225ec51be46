// Random pairs of cells that can reach each other.

#include <algorithm>
#include <random>

#include "base/int128.h"
#include "base/progress.h"
#include "base/sort.h"
#include "gridreach/generate.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// Numbers the cells of every region that has two or more, region by region.
class CellRoll {
 public:
  CellRoll(const IndexData& index, std::span<const Rect> rooms) {
    std::vector<Point> corners(rooms.size());
    std::ranges::transform(rooms, corners.begin(), &Rect::low);
    std::vector<Label> labels(rooms.size());
    index.Locate(corners, labels);
    std::vector<uint64_t> keys(rooms.size());
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = uint64_t{labels[i]} << 32 | i;
    Sort(keys);
    for (size_t i = 0; i < keys.size(); ++i) {
      const Rect& room = rooms[static_cast<uint32_t>(keys[i])];
      const bool ends_region = i + 1 == keys.size() || keys[i + 1] >> 32 != keys[i] >> 32;
      if (ends_region && room.area() == 1 && size() == region_starts_.back()) continue;
      rooms_.push_back(room);
      room_starts_.push_back(size() + room.area());
      if (ends_region) region_starts_.push_back(size());
    }
  }

  uint64_t size() const { return room_starts_.back(); }

  Point operator[](uint64_t number) const {
    const auto start = std::ranges::upper_bound(room_starts_, number) - 1;
    const Rect& room = rooms_[start - room_starts_.begin()];
    const auto offset = static_cast<int64_t>(number - *start);
    return {static_cast<int32_t>(room.x1 + offset % room.width()),
            static_cast<int32_t>(room.y1 + offset / room.width())};
  }

  // The first number of its region, and the one after the last.
  std::pair<uint64_t, uint64_t> RegionOf(uint64_t number) const {
    const auto end = std::ranges::upper_bound(region_starts_, number);
    return {end[-1], end[0]};
  }

 private:
  std::vector<Rect> rooms_;
  std::vector<uint64_t> room_starts_ = {0};
  std::vector<uint64_t> region_starts_ = {0};
};

}  // namespace

absl::StatusOr<std::vector<Query>> RandomPairs(const Index& index, int64_t count, uint64_t seed) {
  if (count < 0) return Invalid("the `count` must be 0 or more");
  if (count > kMaxRandomPairs) return OverLimit("the `count` is limited to ", kMaxRandomPairs);
  const IndexData& data = IndexData::Of(index);
  GR_ASSIGN(const MapRooms* map, data.Derived<MapRooms>());
  const CellRoll cells(data, map->graph.rooms);
  if (cells.size() == 0 && count > 0)
    return Invalid("no two cells of the map can reach each other");
  std::mt19937_64 random(seed);
  const auto below = [&](uint64_t end) {
    return static_cast<uint64_t>(Uint128{random()} * end >> 64);
  };
  std::vector<Query> pairs;
  while (std::ssize(pairs) < count) {
    if (pairs.size() % 65536 == 0) GR_TRY(Checkpoint("pairs", std::ssize(pairs), count));
    const uint64_t start = below(cells.size());
    const auto [first, end] = cells.RegionOf(start);
    const uint64_t goal = first + below(end - first - 1);
    pairs.push_back({cells[start], cells[goal < start ? goal : goal + 1]});
  }
  return pairs;
}

}  // namespace gridreach

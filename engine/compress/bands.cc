#include "compress/bands.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/buffer.h"
#include "base/parallel.h"
#include "base/status.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

// The parts of `obstacles` in the band, in the same order.
std::vector<Rect> InBand(std::span<const Rect> obstacles, const Rect& band) {
  const auto first = std::ranges::upper_bound(obstacles, band.y1, {}, &Rect::y1);
  const auto last = std::ranges::upper_bound(obstacles, band.y2, {}, &Rect::y1);
  std::vector<Rect> inside;
  for (const Rect& rect : std::span(obstacles.begin(), first)) {
    if (rect.y2 >= band.y1) inside.push_back(rect.Intersection(band));
  }
  SortRects(inside);
  ReserveBig(inside, inside.size() + (last - first));
  for (const Rect& rect : std::span(first, last)) inside.push_back(rect.Intersection(band));
  return inside;
}

// Adds the graph of the band that starts at row `y`. `open` has the rooms that reach the row
// before, from left to right, and is brought up to `last_row`.
void AppendBand(RoomGraph& graph, std::vector<uint32_t>& open, const RoomGraph& band, int32_t y,
                int32_t last_row, int32_t reach) {
  std::vector<uint32_t> numbers;  // Of the band's first row.
  auto above = open.begin();
  for (; numbers.size() < band.rooms.size() && band.rooms[numbers.size()].y1 == y;) {
    const Rect& room = band.rooms[numbers.size()];
    while (above != open.end() && graph.rooms[*above].x2 < room.x1 - reach) ++above;
    if (above != open.end() && graph.rooms[*above].x1 == room.x1 &&
        graph.rooms[*above].x2 == room.x2) {
      graph.rooms[*above].y2 = room.y2;
      numbers.push_back(*above);
      continue;
    }
    numbers.push_back(static_cast<uint32_t>(graph.rooms.size()));
    graph.rooms.push_back(room);
    for (auto upper = above; upper != open.end() && graph.rooms[*upper].x1 <= room.x2 + reach;
         ++upper) {
      graph.doors.push_back({*upper, numbers.back()});
    }
  }
  const auto shift = static_cast<uint32_t>(graph.rooms.size() - numbers.size());
  const auto number = [&](uint32_t own) {
    return own < numbers.size() ? numbers[own] : own + shift;
  };
  graph.rooms.insert(graph.rooms.end(), band.rooms.begin() + std::ssize(numbers), band.rooms.end());
  for (const Door& door : band.doors)
    graph.doors.push_back({number(door.upper), door.lower + shift});
  open.clear();
  for (uint32_t own = 0; own < band.rooms.size(); ++own) {
    if (band.rooms[own].y2 == last_row) open.push_back(number(own));
  }
  std::ranges::sort(open, {}, [&](uint32_t room) { return graph.rooms[room].x1; });
}

// About how many obstacles go on from the row above into row `y`.
size_t CountCrossing(std::span<const Rect> obstacles, int32_t y) {
  constexpr size_t kSamples = 512;
  const size_t step = obstacles.size() / kSamples + 1;
  size_t count = 0;
  for (size_t i = 0; i < obstacles.size() && obstacles[i].y1 < y; i += step) {
    if (obstacles[i].y2 >= y) count += step;
  }
  return count;
}

// Bands in which about equally many obstacles start. An obstacle that crosses a seam costs both
// bands and the joining too, so a seam that many cross saves nothing.
std::vector<Rect> BandsOf(const Rect& bounds, std::span<const Rect> obstacles, int threads) {
  constexpr size_t kLeastPerBand = 1 << 13;
  const size_t count = std::min<size_t>(ThreadCount(threads), obstacles.size() / kLeastPerBand);
  std::vector<Rect> bands = {bounds};
  for (size_t i = 1; i < count; ++i) {
    const int32_t y = obstacles[obstacles.size() * i / count].y1;
    if (y == bands.back().y1 || 2 * CountCrossing(obstacles, y) > obstacles.size() / count)
      continue;
    bands.back().y2 = y - 1;
    bands.push_back({bounds.x1, y, bounds.x2, bounds.y2});
  }
  return bands;
}

}  // namespace

absl::StatusOr<RoomGraph> CompressInBands(const Rect& bounds, std::vector<Rect> obstacles,
                                          Diagonal diagonal, int64_t max_rooms, int threads) {
  const std::vector<Rect> bands = BandsOf(bounds, obstacles, threads);
  if (bands.size() == 1) return Compress(bounds, std::move(obstacles), diagonal, max_rooms);

  // Only obstacles that cross make more rooms. One thread counts those before it stores them.
  const int64_t usual_rooms = std::min(max_rooms, int64_t{4} * std::ssize(obstacles));
  std::vector<RoomGraph> graphs(bands.size());
  const absl::Status status =
      ParallelFor("compress", bands.size(), 1, threads, [&](Slice slice) -> absl::Status {
        const Rect& band = bands[slice.begin];
        GR_ASSIGN(graphs[slice.begin],
                  Compress(band, InBand(obstacles, band), diagonal, usual_rooms));
        return absl::OkStatus();
      });
  if (absl::IsResourceExhausted(status)) {
    graphs.clear();
    return Compress(bounds, std::move(obstacles), diagonal, max_rooms);
  }
  GR_TRY(status);
  RoomGraph graph;
  ReserveBig(graph.rooms, UsualRooms(obstacles.size()));
  ReserveBig(graph.doors, 4 * obstacles.size());
  std::vector<uint32_t> open;
  const int32_t reach = diagonal == Diagonal::kSqueeze ? 1 : 0;
  for (size_t i = 0; i < bands.size(); ++i) {
    AppendBand(graph, open, std::exchange(graphs[i], {}), bands[i].y1, bands[i].y2, reach);
    if (std::ssize(graph.rooms) > max_rooms) return RoomLimitError(max_rooms);
  }
  return graph;
}

}  // namespace gridreach

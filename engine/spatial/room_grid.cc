#include "spatial/room_grid.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "base/buffer.h"
#include "base/parallel.h"

namespace gridreach {
namespace {

using FourInts = int32_t __attribute__((vector_size(16)));

// Halves whichever side of the buckets cuts fewer rooms, until there are enough.
RoomGrid::Shape ShapeFor(const Rect& bounds, std::span<const Rect> rooms) {
  constexpr size_t kRoomsABucket = 2;
  double widths = 0;
  double heights = 0;
  for (size_t i = 0; i < rooms.size(); i += rooms.size() / 4096 * 2 + 1) {
    widths += static_cast<double>(rooms[i].width());
    heights += static_cast<double>(rooms[i].height() - 1) + 0.5;
  }
  const auto bits = [](int64_t side) {
    return static_cast<uint32_t>(std::bit_width<uint64_t>(side - 1));
  };
  RoomGrid::Shape shape = {bounds, bits(bounds.width()), bits(bounds.height())};
  while (shape.size() * kRoomsABucket < rooms.size() && shape.x_shift + shape.y_shift > 0) {
    const bool narrower = widths * (1U << shape.y_shift) < heights * (1U << shape.x_shift);
    --(shape.y_shift == 0 || (narrower && shape.x_shift > 0) ? shape.x_shift : shape.y_shift);
  }
  return shape;
}

// Calls visit(bucket, room) for the buckets in some rows.
template <typename Visit>
void ForEachOverlap(const RoomGrid::Shape shape, std::span<const Rect> rooms, Slice rows,
                    const Visit& visit) {
  const size_t columns = shape.columns();
  for (size_t i = 0; i < rooms.size() && shape.Row(rooms[i].y1) < rows.end; ++i) {
    const Rect room = rooms[i];
    const size_t end = std::min(shape.Row(room.y2) + 1, rows.end);
    for (size_t row = std::max(shape.Row(room.y1), rows.begin); row < end; ++row) {
      for (size_t column = shape.Column(room.x1); column <= shape.Column(room.x2); ++column) {
        visit(row * columns + column, i);
      }
    }
  }
}

uint32_t Scan(const RoomGrid::Entry* entry, const RoomGrid::Entry* end, Point p) {
  // x1 > x and y1 > y must fail, and x2 > x - 1 and y2 > y - 1 must hold.
  const FourInts limits = {p.x, p.y, p.x - 1, p.y - 1};
  for (; entry != end; ++entry) {
    const auto [low, high] =
        std::bit_cast<std::array<uint64_t, 2>>(std::bit_cast<FourInts>(entry->rect) > limits);
    if ((low | ~high) == 0) return entry->value;
  }
  return 0;
}

}  // namespace

std::optional<RoomGrid> RoomGrid::Build(const Rect& bounds, std::span<const Rect> rooms,
                                        std::span<const uint32_t> values, int threads) {
  constexpr size_t kMostBucketsARoom = 5;
  constexpr uint32_t kLongestList = 256;
  constexpr size_t kRoomsAThread = 1 << 15;
  const Shape shape = ShapeFor(bounds, rooms);
  size_t total = 0;
  for (const Rect& r : rooms) {
    total +=
        (shape.Column(r.x2) - shape.Column(r.x1) + 1) * (shape.Row(r.y2) - shape.Row(r.y1) + 1);
  }
  if (total > std::min<size_t>(kMostBucketsARoom * rooms.size(), UINT32_MAX)) return std::nullopt;

  const size_t rows = shape.Row(bounds.y2) + 1;
  const size_t bands = std::min<size_t>(ThreadCount(threads), rooms.size() / kRoomsAThread + 1);
  const auto for_each_overlap = [&](const auto& visit) {
    // Nothing here allocates, and a stop that is asked for is seen at the caller's next checkpoint.
    ParallelFor(nullptr, rows, (rows + bands - 1) / bands, threads, [&](Slice band) {
      ForEachOverlap(shape, rooms, band, visit);
      return absl::OkStatus();
    }).IgnoreError();
  };
  Buffer<uint32_t> starts(shape.size() + 1, 0);
  for_each_overlap([counts = starts.data() + 1](size_t bucket, size_t) { ++counts[bucket]; });
  if (std::ranges::max(starts) > kLongestList) return std::nullopt;
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  Buffer<Entry> entries(total);
  for_each_overlap([=, next = starts.data() + 1, out = entries.data()](size_t bucket, size_t i) {
    out[next[bucket]++] = {rooms[i], values.empty() ? static_cast<uint32_t>(i + 1) : values[i]};
  });
  return RoomGrid{shape, Array(std::move(starts)), Array(std::move(entries))};
}

uint32_t RoomGrid::Find(Point p) const {
  if (!shape.bounds.Contains(p)) return 0;
  const uint32_t* start = &starts[shape.Row(p.y) * shape.columns() + shape.Column(p.x)];
  return Scan(entries.data() + start[0], entries.data() + start[1], p);
}

// In three passes over a group, each of which fetches what the next needs.
void RoomGrid::Find(std::span<const Point> points, std::span<uint32_t> values) const {
  constexpr size_t kGroup = 64;
  constexpr std::array<uint32_t, 2> kNone = {0, 0};
  const Shape own = shape;
  const size_t columns = own.columns();
  std::array<const uint32_t*, kGroup> lists;
  for (size_t first = 0; first < points.size(); first += kGroup) {
    const size_t count = std::min(kGroup, points.size() - first);
    for (size_t i = 0; i < count; ++i) {
      const Point p = points[first + i];
      lists[i] =
          own.bounds.Contains(p) ? &starts[own.Row(p.y) * columns + own.Column(p.x)] : kNone.data();
      __builtin_prefetch(lists[i]);
    }
    for (size_t i = 0; i < count; ++i) {
      __builtin_prefetch(entries.data() + lists[i][0]);
      __builtin_prefetch(entries.data() + (size_t{lists[i][0]} + lists[i][1]) / 2);
      __builtin_prefetch(entries.data() + lists[i][1]);
    }
    for (size_t i = 0; i < count; ++i) {
      if (lists[i] == kNone.data()) {
        values[first + i] = 0;
      } else {
        values[first + i] =
            Scan(entries.data() + lists[i][0], entries.data() + lists[i][1], points[first + i]);
      }
    }
  }
}

bool RoomGrid::IsValid(const Rect& bounds, uint32_t most) const {
  return shape.bounds == bounds && shape.x_shift < 32 && shape.y_shift < 32 &&
         starts.size() == shape.size() + 1 && std::ranges::is_sorted(starts) &&
         starts.back() == entries.size() &&
         std::ranges::all_of(entries, [&](const Entry& entry) { return entry.value <= most; });
}

}  // namespace gridreach

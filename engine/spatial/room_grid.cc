#include "spatial/room_grid.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/buffer.h"
#include "base/cpu.h"

namespace gridreach {
namespace {

constexpr size_t kEntriesAtOnce = 6;  // Nearly every list is no longer.

// Halves whichever side of the buckets crosses fewer rooms, until there are enough.
RoomGrid::Shape ShapeFor(const Rect& bounds, std::span<const Rect> rooms) {
  constexpr size_t kRoomsPerBucket = 2;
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
  while (shape.size() * kRoomsPerBucket < rooms.size() && shape.x_shift + shape.y_shift > 0) {
    const bool narrower = widths * (1U << shape.y_shift) < heights * (1U << shape.x_shift);
    if (shape.y_shift == 0 || (narrower && shape.x_shift > 0)) {
      --shape.x_shift;
    } else {
      --shape.y_shift;
    }
  }
  return shape;
}

// Calls visit(bucket, room) for each bucket that each room overlaps.
template <typename Visit>
void ForEachOverlap(const RoomGrid::Shape shape, std::span<const Rect> rooms, const Visit& visit) {
  const size_t columns = shape.columns();
  for (size_t i = 0; i < rooms.size(); ++i) {
    const Rect room = rooms[i];
    for (size_t row = shape.Row(room.y1); row <= shape.Row(room.y2); ++row) {
      for (size_t column = shape.Column(room.x1); column <= shape.Column(room.x2); ++column) {
        visit(row * columns + column, i);
      }
    }
  }
}

// It looks past the end of the list, which saves a branch: a room that holds the point is the
// answer, whichever bucket lists it.
uint32_t Scan(const RoomGrid::Entry* entry, const RoomGrid::Entry* end, Point offset) {
  // Both coordinates are subtracted at once. If either goes below 0, a sign bit is set.
  constexpr uint64_t kSignBits = 0x8000'0000'8000'0000;
  const auto both = [](Point p) { return std::bit_cast<uint64_t>(p); };
  uint32_t found = 0;
  do {
    for (size_t i = 0; i < kEntriesAtOnce; ++i, ++entry) {
      const uint64_t gaps = (both(offset) - both(entry->low)) | (both(entry->high) - both(offset));
      found = std::max(found, entry->value & -static_cast<uint32_t>((gaps & kSignBits) == 0));
    }
  } while (entry < end && found == 0);
  return found;
}

}  // namespace

std::optional<RoomGrid> RoomGrid::Build(const Rect& bounds, std::span<const Rect> rooms,
                                        std::span<const uint32_t> values) {
  constexpr size_t kMostBucketsPerRoom = 5;
  constexpr uint32_t kLongestList = 256;
  const Shape shape = ShapeFor(bounds, rooms);
  uint64_t total = 0;
  for (const Rect& r : rooms) {
    total +=
        (shape.Column(r.x2) - shape.Column(r.x1) + 1) * (shape.Row(r.y2) - shape.Row(r.y1) + 1);
  }
  if (total > std::min<size_t>(kMostBucketsPerRoom * rooms.size(), UINT32_MAX)) return std::nullopt;

  Buffer<uint32_t> starts(shape.size() + 1, 0);
  ForEachOverlap(shape, rooms,
                 [counts = starts.data() + 1](size_t bucket, size_t) { ++counts[bucket]; });
  if (std::ranges::max(starts) > kLongestList) return std::nullopt;
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
  Buffer<Entry> entries(total + kEntriesAtOnce);
  std::fill_n(&entries[total], kEntriesAtOnce, Entry{});
  ForEachOverlap(
      shape, rooms, [=, next = starts.data() + 1, out = entries.data()](size_t bucket, size_t i) {
        out[next[bucket]++] = {shape.Offset(rooms[i].low()), shape.Offset(rooms[i].high()),
                               values.empty() ? static_cast<uint32_t>(i + 1) : values[i]};
      });
  return RoomGrid{shape, Array(std::move(starts)), Array(std::move(entries))};
}

uint32_t RoomGrid::Find(Point p) const {
  if (!shape.bounds.Contains(p)) return 0;
  const uint32_t* start = &starts[shape.Row(p.y) * shape.columns() + shape.Column(p.x)];
  return Scan(entries.data() + start[0], entries.data() + start[1], shape.Offset(p));
}

// While it scans for one point, it fetches the list of a later one, and where a still later one's
// is.
void RoomGrid::Find(std::span<const Point> points, std::span<uint32_t> values) const {
  WithBestInstructions([=, own = shape, starts = starts.data(), entries = entries.data()] {
    constexpr size_t kLead = 12;
    const size_t columns = own.columns();
    const size_t count = points.size();
    uint32_t* const buckets = values.data();  // Until each is replaced by its value.
    for (size_t i = 0; i < count + 2 * kLead; ++i) {
      if (i < count) {
        const Point p = points[i];
        buckets[i] = own.bounds.Contains(p) ? own.Row(p.y) * columns + own.Column(p.x) : 0;
        Prefetch(starts + buckets[i]);
      }
      if (const size_t next = i - kLead; next < count) {
        for (const size_t ahead : {size_t{0}, kEntriesAtOnce / 2, kEntriesAtOnce})
          Prefetch(entries + starts[buckets[next]] + ahead);
      }
      if (const size_t now = i - 2 * kLead; now < count) {
        const uint32_t* const list = starts + buckets[now];
        values[now] = own.bounds.Contains(points[now])
                          ? Scan(entries + list[0], entries + list[1], own.Offset(points[now]))
                          : 0;
      }
    }
  });
}

bool RoomGrid::IsValid(const Rect& bounds, uint32_t most) const {
  return shape.bounds == bounds && shape.x_shift < 32 && shape.y_shift < 32 &&
         starts.size() == shape.size() + 1 && std::ranges::is_sorted(starts) &&
         starts.back() + kEntriesAtOnce == entries.size() &&
         std::ranges::all_of(entries, [&](const Entry& entry) { return entry.value <= most; });
}

}  // namespace gridreach

#include "paths/angles/globe_core.h"

#include <algorithm>
#include <numeric>

#include "base/status.h"

namespace gridreach {
namespace {

std::vector<Rect> Transposed(const Globe& globe, const Obstacles& solid) {
  const Rect& map = globe.bounds();
  const Rect core = BoundsOfCore(globe);
  std::vector<Rect> rects = solid.AsRects();
  for (size_t i = 0, count = rects.size(); i < count; ++i) {
    const Rect r = rects[i];
    rects[i] = {r.y1, r.x1, r.y2, r.x2};
    if (globe.wraps() && r.x1 == map.x1)
      rects.push_back({rects[i].x1, core.y2, rects[i].x2, core.y2});
  }
  return rects;
}

// Cuts rooms across, where their rows must be rooms of their own.
class RoomSlicer {
 public:
  explicit RoomSlicer(const Globe& globe)
      : globe_(globe), bounds_(BoundsOfCore(globe)), quarter_((globe.half_turn() + 1) / 2) {}

  bool IsPinned(int32_t y) const {
    return (y - bounds_.y1) % quarter_ == 0 || (globe_.wraps() && y == bounds_.y2);
  }

  // The pieces of each row come from left to right, as the rooms that hold them are taken in order
  // of x. So doors keep that order too.
  absl::StatusOr<RoomGraph> Slice(const RoomGraph& whole, int64_t max_rooms) const {
    std::vector<uint32_t> order(whole.rooms.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](uint32_t room) { return whole.rooms[room].x1; });
    std::vector<uint32_t> next(bounds_.height() + 1);  // By row: the number of its next piece.
    int64_t count = 0;
    for (const Rect& room : whole.rooms) {
      ForEachPiece(room, [&](const Rect& piece) { ++next[piece.y1 - bounds_.y1], ++count; });
      if (count > max_rooms) return RoomLimitError(max_rooms);
    }
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);

    RoomGraph graph = {std::vector<Rect>(count)};
    std::vector<Door> ends(whole.rooms.size());  // Each room's first and last pieces.
    for (const uint32_t room : order) {
      ForEachPiece(whole.rooms[room], [&](const Rect& piece) {
        const uint32_t number = next[piece.y1 - bounds_.y1]++;
        graph.rooms[number] = piece;
        if (piece.y1 == whole.rooms[room].y1) {
          ends[room].upper = number;
        } else {
          graph.doors.push_back({ends[room].lower, number});
        }
        ends[room].lower = number;
      });
    }
    for (const Door& door : whole.doors)
      graph.doors.push_back({ends[door.upper].lower, ends[door.lower].upper});
    std::ranges::stable_sort(graph.doors, {}, &Door::lower);
    return graph;
  }

 private:
  bool IsConvex(const Rect& room) const {
    const Rect& map = globe_.bounds();
    return (room.x2 > map.y2 || !globe_.HoldsBackLegs(room.x2, /*is_to_north=*/true)) &&
           (room.x1 < map.y1 || !globe_.HoldsBackLegs(room.x1, /*is_to_north=*/false));
  }

  template <typename Visit>
  void ForEachPiece(const Rect& room, const Visit& visit) const {
    const bool is_convex = IsConvex(room);
    for (int32_t y = room.y1; y <= room.y2;) {
      int32_t last = y;
      if (is_convex && !IsPinned(y)) {
        last = static_cast<int32_t>(
            std::min<int64_t>(int64_t{y} + quarter_ - 1 - (y - bounds_.y1) % quarter_, room.y2));
        if (IsPinned(last)) --last;
      }
      visit(Rect{room.x1, y, room.x2, last});
      y = last + 1;
    }
  }

  const Globe& globe_;
  const Rect bounds_;
  const int32_t quarter_;
};

}  // namespace

std::optional<Globe> GlobeOfCore(const IndexData& index) {
  const std::optional<Globe> globe = Globe::Of(index.bounds, index.legend);
  if (!globe) return std::nullopt;
  const std::vector<Rect> solid = index.solid.AsRects();
  return globe->ForLegs([&](const Rect& row) {
    return std::ranges::none_of(solid, [&](const Rect& rect) { return rect.Overlaps(row); });
  });
}

Rect BoundsOfCore(const Globe& globe) {
  const Rect& map = globe.bounds();
  return {map.y1 - (globe.has_south_pole() ? 1 : 0), map.x1,
          map.y2 + (globe.has_north_pole() ? 1 : 0), map.x2 + (globe.wraps() ? 1 : 0)};
}

absl::StatusOr<Core> BuildGlobeCore(const Globe& globe, const Obstacles& solid, int64_t max_rooms) {
  const Rect bounds = BoundsOfCore(globe);
  GR_ASSIGN(RoomGraph graph,
            Compress(bounds, Transposed(globe, solid), Diagonal::kClear, max_rooms));
  const RoomSlicer slicer(globe);
  GR_ASSIGN(graph, slicer.Slice(graph, max_rooms));
  std::vector<uint32_t> pinned;
  for (uint32_t room = 0; room < graph.rooms.size(); ++room) {
    if (slicer.IsPinned(graph.rooms[room].y1)) pinned.push_back(room);
  }
  return Core::Build(bounds, graph, Diagonal::kClear, pinned);
}

}  // namespace gridreach

#include "paths/graph/pins.h"

#include <algorithm>

#include "base/sort.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

// Puts the rooms and doors back in order. Returns each room's new number.
std::vector<uint32_t> Renumber(RoomGraph& graph) {
  std::vector<WideKey> keys(graph.rooms.size());
  for (size_t i = 0; i < keys.size(); ++i)
    keys[i] = {.low = i, .high = KeyOf(graph.rooms[i].low())};
  Sort(keys);
  std::vector<Rect> rooms(keys.size());
  std::vector<uint32_t> numbers(keys.size());
  for (uint32_t i = 0; i < keys.size(); ++i) {
    rooms[i] = graph.rooms[keys[i].low];
    numbers[keys[i].low] = i;
  }
  graph.rooms = std::move(rooms);
  for (Door& door : graph.doors) door = {numbers[door.upper], numbers[door.lower]};
  std::ranges::stable_sort(graph.doors, {}, &Door::lower);
  return numbers;
}

}  // namespace

std::vector<uint32_t> SplitRoomsAt(std::vector<Pin> pins, RoomGraph& graph) {
  std::ranges::sort(pins);
  pins.erase(std::unique(pins.begin(), pins.end()), pins.end());
  // A room keeps its number for its top piece.
  std::vector<uint32_t> last_pieces(graph.rooms.size());
  for (uint32_t room = 0; room < last_pieces.size(); ++room) last_pieces[room] = room;
  const size_t old_doors = graph.doors.size();
  const auto split_above = [&](uint32_t& piece, int32_t y) {
    const Rect whole = graph.rooms[piece];
    if (y <= whole.y1 || y > whole.y2) return;
    graph.rooms[piece].y2 = y - 1;
    graph.doors.push_back({piece, static_cast<uint32_t>(graph.rooms.size())});
    graph.rooms.push_back({whole.x1, y, whole.x2, whole.y2});
    piece = graph.doors.back().lower;
  };
  std::vector<uint32_t> pinned;
  for (const Pin& pin : pins) {
    split_above(last_pieces[pin.room], pin.y);
    pinned.push_back(last_pieces[pin.room]);
    split_above(last_pieces[pin.room], pin.y + 1);
  }
  for (Door& door : std::span(graph.doors).first(old_doors)) door.upper = last_pieces[door.upper];
  const std::vector<uint32_t> numbers = Renumber(graph);
  for (uint32_t& room : pinned) room = numbers[room];
  return pinned;
}

}  // namespace gridreach

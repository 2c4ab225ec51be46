#include "reach/bfs.h"

#include "base/cpu.h"
#include "reach/groups.h"

namespace gridreach {

Labels LabelRegions(size_t room_count, std::span<const Door> doors) {
  const Groups<uint32_t> neighbours = NeighboursOf(room_count, doors);
  Labels labels;
  AssignBig(labels.of_room, room_count);
  // A bit a room stays in the cache, where the labels of a big map would not.
  std::vector<uint64_t> seen(room_count / 64 + 1);
  const auto see = [bits = seen.data()](uint32_t room) {
    const bool is_new = (bits[room / 64] >> room % 64 & 1) == 0;
    bits[room / 64] |= uint64_t{1} << room % 64;
    return is_new;
  };
  Buffer<uint32_t> queue(room_count + 1);
  constexpr size_t kLookAhead = 8;
  size_t head = 0;
  size_t tail = 0;
  for (uint32_t seed = 0; seed < room_count; ++seed) {
    if (!see(seed)) continue;
    const Label region = ++labels.count;
    queue[tail++] = seed;
    for (; head < tail; ++head) {
      if (head + 2 * kLookAhead < tail) {
        neighbours.FetchStart(queue[head + 2 * kLookAhead]);
        Prefetch(neighbours[queue[head + kLookAhead]].data());
      }
      labels.of_room[queue[head]] = region;
      // Each neighbour is queued, but stays only if it is new, which saves a branch.
      for (const uint32_t room : neighbours[queue[head]]) {
        queue[tail] = room;
        tail += see(room) ? 1 : 0;
      }
    }
  }
  return labels;
}

}  // namespace gridreach

#include "reach/bfs.h"

#include "base/cpu.h"
#include "reach/groups.h"

namespace gridreach {

Labels LabelRegions(size_t room_count, std::span<const Door> doors) {
  const Groups<uint32_t> neighbours = NeighboursOf(room_count, doors);
  Labels labels;
  ResizeBig(labels.of_room, room_count);
  Buffer<uint32_t> queue(room_count + 1);
  constexpr size_t kLookAhead = 8;
  size_t head = 0;
  size_t tail = 0;
  for (uint32_t seed = 0; seed < room_count; ++seed) {
    if (labels.of_room[seed] != 0) continue;
    const Label region = labels.of_room[seed] = ++labels.count;
    queue[tail++] = seed;
    while (head < tail) {
      if (head + kLookAhead < tail) Prefetch(neighbours[queue[head + kLookAhead]].data());
      // Each neighbour is queued, but stays only if it is new, which saves a branch.
      for (const uint32_t room : neighbours[queue[head++]]) {
        queue[tail] = room;
        tail += labels.of_room[room] == 0 ? 1 : 0;
        labels.of_room[room] = region;
      }
    }
  }
  return labels;
}

}  // namespace gridreach

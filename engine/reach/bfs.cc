#include "reach/bfs.h"

#include <numeric>
#include <utility>

#include "base/buffer.h"
#include "base/cpu.h"

namespace gridreach {

Labels LabelRegions(size_t room_count, std::span<const Door> doors) {
  // Room r's neighbours are those from first[r] to before first[r + 1].
  std::vector<uint32_t> first(room_count + 1);
  for (const Door& door : doors) {
    ++first[door.upper];
    ++first[door.lower];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  Buffer<uint32_t> neighbours(2 * doors.size());
  for (const Door& door : doors) {
    neighbours[--first[door.upper]] = door.lower;
    neighbours[--first[door.lower]] = door.upper;
  }

  Labels labels = {.of_room = std::vector<Label>(room_count)};
  Buffer<uint32_t> queue(room_count + 1);
  constexpr size_t kLookAhead = 8;
  size_t head = 0;
  size_t tail = 0;
  for (uint32_t seed = 0; seed < room_count; ++seed) {
    if (labels.of_room[seed] != 0) continue;
    const Label region = labels.of_room[seed] = ++labels.count;
    queue[tail++] = seed;
    while (head < tail) {
      if (head + kLookAhead < tail) Prefetch(neighbours.data() + first[queue[head + kLookAhead]]);
      const uint32_t room = queue[head++];
      // Each neighbour is queued, but stays only if it is new, which saves a branch.
      for (uint32_t i = first[room], end = first[room + 1]; i < end; ++i) {
        queue[tail] = neighbours[i];
        tail += std::exchange(labels.of_room[neighbours[i]], region) == 0 ? 1 : 0;
      }
    }
  }
  return labels;
}

}  // namespace gridreach

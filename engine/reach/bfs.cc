#include "reach/bfs.h"

#include <numeric>

namespace gridreach {

Labels LabelRegions(size_t room_count, std::span<const Door> doors) {
  // Room r's neighbours are those from first[r] to before first[r + 1].
  std::vector<uint32_t> first(room_count + 1);
  for (const Door& door : doors) {
    ++first[door.upper];
    ++first[door.lower];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<uint32_t> neighbours(2 * doors.size());
  for (const Door& door : doors) {
    neighbours[--first[door.upper]] = door.lower;
    neighbours[--first[door.lower]] = door.upper;
  }

  Labels labels = {.of_room = std::vector<Label>(room_count)};
  std::vector<uint32_t> queue(room_count);
  size_t head = 0;
  size_t tail = 0;
  for (uint32_t seed = 0; seed < room_count; ++seed) {
    if (labels.of_room[seed] != 0) continue;
    labels.of_room[seed] = ++labels.count;
    queue[tail++] = seed;
    while (head < tail) {
      const uint32_t room = queue[head++];
      for (uint32_t i = first[room]; i < first[room + 1]; ++i) {
        if (labels.of_room[neighbours[i]] != 0) continue;
        labels.of_room[neighbours[i]] = labels.count;
        queue[tail++] = neighbours[i];
      }
    }
  }
  return labels;
}

}  // namespace gridreach

#include "reach/depth_first.h"

#include <algorithm>

#include "base/progress.h"
#include "base/status.h"

namespace gridreach {

absl::StatusOr<Buffer<DepthFirstVisit>> SearchDepthFirst(const Groups<uint32_t>& neighbours,
                                                         uint32_t first_root, const char* stage) {
  constexpr uint32_t kUnseen = UINT32_MAX;
  struct Open {
    uint32_t place;
    uint32_t lowest;  // The least place that an edge from its subtree reaches.
    uint32_t next;    // The neighbours that are left, in neighbours.items().
    uint32_t end;
  };
  const size_t count = neighbours.key_count();
  Buffer<uint32_t> places(count, kUnseen);
  Buffer<DepthFirstVisit> visits;
  Buffer<Open> stack;
  visits.reserve(count);
  stack.reserve(count);
  const auto enter = [&](uint32_t node) {
    const auto place = places[node] = static_cast<uint32_t>(visits.size());
    visits.push_back({.node = node, .parent = stack.empty() ? place : stack.back().place});
    stack.push_back({place, place, neighbours.StartOf(node), neighbours.StartOf(node + 1)});
  };
  const auto leave = [&] {
    const Open left = stack.back();
    stack.pop_back();
    DepthFirstVisit& visit = visits[left.place];
    visit.size = static_cast<uint32_t>(visits.size()) - left.place;
    visit.hangs = left.lowest >= visit.parent;
    if (!stack.empty()) stack.back().lowest = std::min(stack.back().lowest, left.lowest);
  };

  Pacer pacer(stage, 1 << 20);
  for (uint32_t root = first_root; visits.size() < count; root = root + 1 < count ? root + 1 : 0) {
    if (places[root] == kUnseen) enter(root);
    while (!stack.empty()) {
      Open& top = stack.back();
      if (top.next == top.end) {
        leave();
      } else if (const uint32_t other = neighbours.items()[top.next++]; places[other] == kUnseen) {
        enter(other);
        GR_TRY(pacer.Add(1));
      } else {
        top.lowest = std::min(top.lowest, places[other]);
      }
    }
  }
  return visits;
}

}  // namespace gridreach

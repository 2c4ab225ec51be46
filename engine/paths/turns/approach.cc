#include "paths/turns/approach.h"

#include <algorithm>

#include "paths/turns/heading.h"

namespace gridreach {
namespace {

// The last free line, going straight from `cell` towards that side.
int32_t LastInSight(const PatchGraph& graph, PatchId id, Point cell, Side side) {
  while (true) {
    const Patch& patch = graph.patches()[id];
    const std::span<const PatchDoor> doors = graph.DoorsOf(patch, side);
    const auto door = std::ranges::find_if(
        doors, [&](const PatchDoor& d) { return d.from.Contains(side.Place(cell)); });
    if (door == doors.end()) return side.Line(patch.rect);
    id = door->beyond;
  }
}

}  // namespace

Heading HeadingInto(Side side) {
  constexpr std::array kBySide = {Heading::kPlusY, Heading::kMinusY, Heading::kPlusX,
                                  Heading::kMinusX};
  return kBySide[side.number()];
}

Approach::Approach(std::optional<Heading> arrive) {
  for (const Side side : kSides) {
    const Turns rest = {.leave = HeadingInto(side), .arrive = arrive};
    for (int32_t place = 0; place < 9; ++place) {
      const Point goal = {place % 3 - 1, place / 3 - 1};
      int64_t count = CountTurns(WayWithFewestTurns({{}, goal}, rest), rest);
      for (int corners = 0; corners < 3; ++corners) {
        // Between two given headings, further turns come in pairs.
        if (count < corners) count += arrive ? 2 : 1;
        turns_[corners][side.number()][place] = static_cast<uint8_t>(count);
      }
    }
  }
}

void Approach::AimAt(const PatchGraph& graph, PatchId patch, Point goal) {
  const auto [top, bottom, left, right] = kSides;
  const auto last = [&](Side side) { return LastInSight(graph, patch, goal, side); };
  goal_ = goal;
  sight_ = {last(left), last(top), last(right), last(bottom)};
}

}  // namespace gridreach

// The BFS core.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compress/compress.h"

namespace gridreach {

// A region's number, from 1. Two more values stand for points that are in none.
using Label = uint32_t;
inline constexpr Label kBlocked = 0;
inline constexpr Label kOutside = UINT32_MAX;

struct Labels {
  std::vector<Label> of_room;
  uint32_t count = 0;
};

// Labels each room with its region, by breadth-first search through the doors.
// Regions are numbered in the order of their first room. O(rooms + doors).
Labels LabelRegions(size_t room_count, std::span<const Door> doors);

// The outcome of a query whose ends have these labels.
constexpr Outcome OutcomeOf(Label from, Label to) {
  // From the last rule to the first, which compiles to conditional moves.
  Outcome outcome = from == to ? Outcome::kReachable : Outcome::kUnreachable;
  outcome = to == kBlocked ? Outcome::kGoalBlocked : outcome;
  outcome = from == kBlocked ? Outcome::kStartBlocked : outcome;
  outcome = to == kOutside ? Outcome::kGoalOutside : outcome;
  return from == kOutside ? Outcome::kStartOutside : outcome;
}

// A label, or what stands for one between edits. It is equal for the points of one region. It is
// kBlocked or kOutside for a point that is in none.
using RegionKey = uint64_t;

constexpr bool IsRegion(RegionKey key) { return key != kBlocked && key != kOutside; }

constexpr Outcome OutcomeBetween(RegionKey from, RegionKey to) {
  const Label other = from == to ? 1 : 2;
  return OutcomeOf(IsRegion(from) ? 1 : static_cast<Label>(from),
                   IsRegion(to) ? other : static_cast<Label>(to));
}

}  // namespace gridreach

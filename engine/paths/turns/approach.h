// The turns that a path is still certain to make.
//
//          #        Over open ground, a mover gets to the goal with at most one corner. But its
//          |        last leg must be on one of the goal's lines of sight. So from a beam that
//    #-----G--#     cannot cross those, it needs two. That saves the search its last round of
//          |        turns.
//          #

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "paths/terrain/patch_graph.h"

namespace gridreach {

// That of a mover that enters a patch by this side.
Heading HeadingInto(Side side);

class Approach {
 public:
  explicit Approach(std::optional<Heading> arrive);

  // Looks out from the goal, which is in `patch`.
  void AimAt(const PatchGraph& graph, PatchId patch, Point goal);
  Point goal() const { return goal_; }

  // 0, 1 or 2: the corners that any path needs from the cells `span` of a line.
  int CornersFrom(Span span, int32_t line, Side heading) const {
    if (heading.Places(sight_).Within(span).empty()) return 2;
    return sight_.Contains(heading.Cell(heading.Place(goal_), line)) ? 0 : 1;
  }

  // The fewest turns from one of those cells, those on the spot too. In the goal's patch, some path
  // makes just so many.
  int32_t TurnsFrom(Point cell, Side heading, int corners) const {
    const auto order = [](int32_t a, int32_t b) { return int{a <= b} + int{a < b}; };
    return turns_[corners][heading.number()][3 * order(cell.y, goal_.y) + order(cell.x, goal_.x)];
  }

 private:
  // By the corners, the heading, and the goal's place in a square of 3 by 3 round the cell.
  std::array<std::array<std::array<uint8_t, 9>, 4>, 3> turns_;
  Point goal_;
  Rect sight_;  // The hull of the goal's lines of sight.
};

}  // namespace gridreach

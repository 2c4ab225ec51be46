// The slow, obvious answers with a cost for turns. It shares no code with the engine.

#pragma once

#include <span>

#include "support/oracle.h"
#include "support/scenes.h"

namespace gridreach {

// Often with headings. The cost is never 0 without them. It is a fraction with a power of two below
// it, so that sums on plain ground are exact.
Turns PickTurns(Dice& dice);

class TurnOracle {
 public:
  // `cells` must outlive it, and have Diagonal::kNever.
  TurnOracle(const Oracle& cells, const Turns& turns) : cells_(cells), turns_(turns) {}

  // By Dijkstra's algorithm over cells and headings. A link leaves the mover facing any way.
  // Infinite if there is no path.
  double Distance(Point from, Point to) const;

  struct Walked {
    double length = 0;  // With its turns. Infinite if a step cannot be taken.
    int64_t turns = 0;
  };
  // The waypoints have no link between them.
  Walked Walk(std::span<const Point> waypoints) const;

  // Whether these are the start, the corners and the end of a cheapest path, which has this length.
  testing::AssertionResult IsCheapest(std::span<const Point> waypoints, double length,
                                      Query ends) const;

 private:
  const Oracle& cells_;
  Turns turns_;
};

}  // namespace gridreach

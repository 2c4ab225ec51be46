// How a mover moves, and the ways that a query can end.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace gridreach {

// What a diagonal step needs.
enum class Diagonal : uint8_t {
  kNever,    // It is not allowed.
  kClear,    // Both side cells are free.
  kGraze,    // One side cell is free.
  kSqueeze,  // Only its target is free.
  // There are no steps. The mover slides in straight legs between the centres of cells, in any
  // direction, and stays at least 1 from the centre of every unusable cell, in x or in y.
  kAny,
};

enum class DiagonalCost : uint8_t { kSqrt2, kOne };

// On terrain, what a step's length is multiplied by.
enum class StepCost : uint8_t {
  kEntered,  // The cost of the cell that it enters.
  kMean,     // The mean of the costs of its two cells.
};

struct Model {
  Diagonal diagonal = Diagonal::kNever;
  DiagonalCost diagonal_cost = DiagonalCost::kSqrt2;
  // The mover is a square with this many cells a side, named by its lowest x and y.
  int32_t agent = 1;
  // Or it is a disc: a cell is usable if no blocked cell's centre is within this many cells of its
  // centre. For both shapes, everything outside the bounds counts as blocked.
  double radius = 0;
  StepCost step_cost = StepCost::kEntered;

  friend bool operator==(const Model&, const Model&) = default;
};

// The parts of a Model that a user chose. The rest comes from a saved index, or from Model's
// defaults.
struct ModelChoice {
  std::optional<Diagonal> diagonal;
  std::optional<DiagonalCost> diagonal_cost;
  std::optional<int32_t> agent;
  std::optional<double> radius;  // In the map's units: metres, if it has a frame.
  std::optional<StepCost> step_cost;

  // Choosing either shape replaces the mover of `base`. `cell_size` is in the map's units.
  Model Over(Model base, double cell_size) const;
};

// Which way a mover faces, along the grid's own axes.
enum class Heading : uint8_t { kPlusX, kMinusX, kPlusY, kMinusY };

// What turning costs, under Diagonal::kNever. A mover may turn on the spot, and a link leaves it
// free to face any way.
struct Turns {
  double cost = 0;                // In cells, for each quarter turn.
  std::optional<Heading> leave;   // How it faces at the start. By default, as suits the path.
  std::optional<Heading> arrive;  // How it must face at the end.

  // Whether they are asked about at all.
  bool are_counted() const { return cost != 0 || leave || arrive; }

  friend bool operator==(const Turns&, const Turns&) = default;
};

// A query's outcome is the first of these that applies.
enum class Outcome : uint8_t {
  kStartOutside,
  kGoalOutside,
  kStartBlocked,
  kGoalBlocked,
  kUnreachable,
  kReachable,
  kTooFar,  // Only from a field: reachable, but not within its limit.
};

// How to search for a path or a route.
enum class Method : uint8_t {
  kAuto,      // The fastest of the others that is exact for the request.
  kSparse,    // Over rooms. Its cost follows the obstacles. No terrain, and not for routes.
  kBfs,       // Over cells or nodes, when every step costs 1.
  kDijkstra,  // Over cells or nodes, at any costs.
};

// The names that users see, such as "squeeze", "sqrt2" and "start-outside".
const char* Name(Diagonal diagonal);
const char* Name(DiagonalCost cost);
const char* Name(StepCost cost);
const char* Name(Outcome outcome);
const char* Name(Method method);
const char* Name(Heading heading);

// The inverses of Name, in any letter case. An error lists the names.
absl::StatusOr<Diagonal> ParseDiagonal(const std::string& name);
absl::StatusOr<DiagonalCost> ParseDiagonalCost(const std::string& name);
absl::StatusOr<StepCost> ParseStepCost(const std::string& name);
absl::StatusOr<Method> ParseMethod(const std::string& name);
absl::StatusOr<Heading> ParseHeading(const std::string& name);

}  // namespace gridreach

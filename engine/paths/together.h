// The one table of what goes together. Any features may be combined, but for the pairs in it.

#pragma once

#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "gridreach/legend.h"
#include "gridreach/model.h"

namespace gridreach {

enum class Feature : uint8_t {
  kSparseMethod,
  kBfsMethod,
  kDenseMethod,    // Either bfs or dijkstra, by the user's choice.
  kRootDiagonals,  // Diagonal steps that cost √2.
  kUnitDiagonals,  // Those that the user has made cost 1.
  kAnyAngle,
  kSourceRects,  // Sources of a field that are more than a cell.
  kTerrain,
  kCostForEachCell,
  kManyCells,          // More than kMaxDenseCells, with no cost for each.
  kStepsOnGlobe,       // Any rule but kAny there.
  kManyCellsForGlobe,  // More than kMaxGlobeCells.
  kGlobe,
  kDiagonals,  // Any rule but kNever.
  kTurns,
};

struct Clash {
  Feature one;
  Feature other;
  absl::StatusCode code;
  const char* message;  // It names both, and a cure.
};

std::span<const Clash> Clashes();

// Fails with the first clash among the features of this request, or for a bad cost of turns.
absl::Status CheckTogether(const Rect& bounds, const Model& model, const Legend& legend,
                           Method asked, std::span<const Rect> sources = {},
                           const Turns& turns = {});

}  // namespace gridreach

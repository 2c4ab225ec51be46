// A* over patches, whose nodes are whole doors.
//
// Each side of a patch keeps a profile of the best lengths so far. Where one improves at a door,
// the door waits in a heap. When it comes first, its profile steps through, and lowers the near
// side of the patch beyond. If that gains something, the gain is carried to the other three sides.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/min_heap.h"
#include "paths/terrain/arrivals.h"
#include "paths/terrain/crossing.h"
#include "paths/terrain/door_potentials.h"

namespace gridreach {

// Scratch space for one thread. A search costs what it explores.
class PatchSearch {
 public:
  PatchSearch(const PatchGraph& graph, const StepCosts& steps, int64_t max_bytes);

  // The length of a shortest path, which must exist. `potentials` may be null.
  absl::StatusOr<double> Find(Point from, Point to, const DoorPotentials* potentials);
  // Finds every length.
  absl::Status Flood(Point source);

  // Of the last search.
  Arrivals& arrivals() { return arrivals_; }
  // Empty if the patch was not reached, or the side has no doors.
  Profile ProfileOf(PatchId patch, Side side) const;
  // The doors that all searches have stepped through.
  int64_t work() const { return work_; }

 private:
  // A side's place in `pieces_`.
  struct Stored {
    uint32_t first = 0;
    uint32_t size = 0;
    uint32_t capacity = 0;
  };
  // A patch that the search has reached.
  struct Reached {
    PatchId patch;
    uint32_t first_gain;  // The place in `gains_` of its first door.
    std::array<Stored, 4> sides;
  };
  // The cells of a door that have improved since it was last stepped through.
  struct Gain {
    Span span;
    double key = std::numeric_limits<double>::infinity();
  };
  struct WaitingDoor {
    double key;  // No path through the gain is shorter.
    PatchId patch;
    uint32_t door;
  };
  struct Goal {
    Point cell;
    PatchId patch;
    std::optional<DoorPotentials::Estimate> by_landmarks;
  };

  absl::Status Run(Point source);
  void Clear();
  size_t bytes() const;
  Reached& Reach(PatchId patch);
  Profile ProfileOf(const Stored& stored) const {
    return {pieces_.data() + stored.first, stored.size};
  }

  void Seed(PatchId id, Point cell);
  void StepThrough(const WaitingDoor& next);
  void NoteArrival(PatchId patch);
  // Lowers a side, and returns what it gained.
  Span Lower(Reached& reached, Side side, Profile offer, PatchId not_into = UINT32_MAX);
  void Store(Stored& stored, Profile profile);
  double KeyOf(Profile profile, Span span, Side side, int32_t line, uint32_t door) const;

  const PatchGraph& graph_;
  const StepCosts steps_;
  const int64_t max_bytes_;
  int64_t work_ = 0;

  std::optional<Goal> goal_;
  double bound_ = 0;  // The shortest length to the goal so far.
  Arrivals arrivals_;
  ZeroedArray<uint32_t> numbers_;  // By patch: one more than its place in `reached_`, or 0.
  std::vector<Reached> reached_;
  std::vector<Piece> pieces_;
  std::vector<Gain> gains_;
  MinHeap<WaitingDoor> heap_;
  // For the step in, the near side, and a side once it is lowered.
  ProfileBuilder stepped_{Rounding(graph_.least_cost())};
  ProfileBuilder near_ = stepped_, lowered_ = stepped_;
  Crossing<double> crossing_{Rounding(graph_.least_cost())};
};

}  // namespace gridreach

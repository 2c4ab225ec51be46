// A* over patches, with a cost for each quarter turn.
//
// A **beam** is a range of parallel lines that enter a patch by one side, after the same number of
// turns. It goes straight on through each door that it meets, cut to that door. Its cheapest cell
// is a **pivot**, where it turns into beams as wide as the patch: one to each side for one more
// turn, and one onward and one back for two.
//
//           | | |                a beam comes in, with its pivot at P
//     +-----P-|-|-------+
//     |<----+-|-|------>|        one more turn
//     |<----+-|-|------>|
//     +--|--|-|-|--#--|-+
//        v  v v v     v          none for the three in the middle, and two for the others
//
// A beam is dropped if another in its patch, or a pivot there, serves all its cells as well.

#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "base/min_heap.h"
#include "base/zeroed_array.h"
#include "paths/search.h"
#include "paths/terrain/patch_graph.h"
#include "paths/turns/approach.h"
#include "paths/turns/pivot_lists.h"

namespace gridreach {

// Scratch space for one thread. A search costs what it explores. Within it, a heading is the Side
// by which a patch is entered.
class BeamSearch {
 public:
  BeamSearch(const Model& model, const Turns& turns, int64_t max_bytes);

  // Both ends must be in patches. The Way has waypoints unless there is no path. Without terrain,
  // its steps are in `ones`, and only the cost of its turns is `weighted`.
  absl::StatusOr<Way> Find(const PatchGraph& graph, bool has_terrain, Query ends);

  // In all calls so far.
  int64_t work() const { return work_; }

 private:
  // Beams and pivots are numbered from 1.
  static constexpr uint32_t kNone = 0;

  // An Effort with its turns priced, so that a heap can compare two.
  struct Price {
    double length;
    double toll;

    bool operator<(const Price& other) const { return length - other.length < other.toll - toll; }
  };
  struct Beam {
    double base;   // The length at the apex.
    double slope;  // The cost of the patch where it last turned.
    Span span;
    int32_t apex;  // Within the span.
    int32_t line;  // The row or column that it has come to.
    int32_t turns;
    Side heading;
    PatchId patch;
    uint32_t pivot;         // Where it came from.
    uint32_t next = kNone;  // In the list for its patch and heading.
    bool is_outdone = false;

    double At(int32_t place) const { return base + slope * std::abs(place - apex); }
  };
  struct Pivot {
    double length;
    Point cell;
    int32_t turns;
    Side heading;
    uint32_t before;  // The pivot that its beam came from.
  };
  // What has entered a patch by one side.
  struct Entered {
    uint32_t beams;  // The newest.
    PivotLists::List pivots;
  };
  using Reached = std::array<Entered, 4>;
  struct WaitingBeam {
    Price key;  // No path along the beam is cheaper.
    uint32_t beam;
  };

  void Clear(const PatchGraph& graph);
  void Seed(PatchId patch, Point start);
  absl::Status Run();
  int64_t bytes() const;
  Waypoints Trace() const;

  void Expand(const Beam& beam);
  void TryGoal(const Beam& beam);
  void TurnAt(const Beam& beam, int32_t place);
  void SendAside(const Beam& beam, uint32_t pivot);
  Beam WideBeam(PatchId patch, uint32_t pivot, Side heading, int32_t quarters) const;
  template <typename Wanted>
  void Send(const Beam& beam, const Wanted& is_wanted);
  void Offer(const Beam& beam);

  bool Outdoes(const Beam& one, const Beam& other) const;
  bool IsOutdoneByPivot(const Beam& beam) const;

  Price PriceOf(const Pivot& pivot) const { return {pivot.length, toll_ * pivot.turns}; }
  Pivot OverOpenGround(const Beam& beam, double cost) const;
  Price KeyOf(const Beam& beam) const;

  const Turns turns_;
  const StepCosts steps_;
  const int64_t max_bytes_;
  int64_t work_ = 0;

  const PatchGraph* graph_ = nullptr;
  double toll_ = 0;  // What the search charges for a turn.
  Approach approach_;
  PatchId goal_patch_ = 0;
  // The last pivot of the best path so far, with the length and turns of all that path.
  std::optional<Pivot> best_;
  Price bound_ = {};  // Its price.
  Price now_ = {};    // The key that the search has come to.

  std::vector<Beam> beams_;
  std::vector<Pivot> pivots_;
  PivotLists pivot_lists_;
  ZeroedArray<Reached> reached_;  // By patch.
  size_t reached_size_ = 0;
  MinHeap<WaitingBeam> heap_;
  std::vector<uint32_t> ties_;  // Beams whose key is `now_`, which need no heap.
};

}  // namespace gridreach

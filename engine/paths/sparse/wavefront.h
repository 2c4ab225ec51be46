// The sparse search: A* over rows, where what spreads is cones. docs/how-it-works.md explains it.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "paths/graph/row_graph.h"
#include "paths/search.h"
#include "paths/sparse/agenda.h"
#include "paths/sparse/envelope.h"
#include "paths/sparse/landmark.h"

namespace gridreach {

template <typename Cost>
class Wavefront {
 public:
  // A landmark to steer by, and its distance to the goal.
  struct Guide {
    const Landmark<Cost>* landmark;
    Cost to_goal;
  };
  // Where the shortest path enters the goal's room.
  struct Arrival {
    Cost length;  // Of the whole path.
    RowId row;
    int32_t x;
  };

  Wavefront(const Model& model, int64_t max_bytes)
      : metric_(model), merger_(metric_), max_bytes_(max_bytes) {}

  // The places must be in different rooms. Nothing if no path is shorter than kInfinity.
  absl::StatusOr<std::optional<Arrival>> Search(const RowGraph& graph, const Place& start,
                                                const Place& goal,
                                                const std::optional<Guide>& guide);

  // The distances from the middle of a row to everywhere. Nothing if they may reach kInfinity.
  absl::StatusOr<std::optional<Landmark<Cost>>> Flood(const RowGraph& graph, RowId source);

  // Whether the row is in the room of the last search's start or goal.
  bool IsEnd(RowId row) const { return start_.Has(row) || (goal_ && goal_->Has(row)); }
  // What that search learned about a junction or an end: upper bounds, exact along its path.
  std::span<const Cone<Cost>> EnvelopeOf(RowId row) const {
    if (slots_[row] == 0) return {};
    return states_[slots_[row]].envelope;
  }
  const Metric<Cost>& metric() const { return metric_; }
  // In all searches so far.
  int64_t expansions() const { return expansions_; }

 private:
  static constexpr Cost kInfinity = Metric<Cost>::kInfinity;

  struct State {
    std::vector<Cone<Cost>> envelope;
    Cost key = kInfinity;  // The least estimate of the cones not yet sent on.
    RowId row = 0;
    uint32_t phase = 0;  // When it was last expanded.
  };

  void Reset(const RowGraph& graph, const Place& start, std::optional<Place> goal);
  absl::Status Spread();
  void Expand(RowId id);
  void Send(RowId to, Cone<Cost> cone);
  Cost Estimate(RowId id, const Cone<Cost>& cone) const;

  const Metric<Cost> metric_;
  EnvelopeMerger<Cost> merger_;
  const int64_t max_bytes_;

  const RowGraph* graph_ = nullptr;
  Place start_;
  std::optional<Place> goal_;
  std::optional<Guide> guide_;
  uint32_t start_order_ = 0;
  uint32_t goal_order_ = 0;
  Arrival best_ = {};
  bool overflowed_ = false;

  // Only the rows that a search touches get a state, so its memory follows its work.
  std::vector<uint32_t> slots_;  // By row: its place in states_, or 0.
  std::vector<State> states_;
  size_t states_used_ = 1;
  int64_t cones_held_ = 0;
  int64_t cones_recycled_ = 0;
  Agenda<Cost> agenda_;
  int64_t expansions_ = 0;
};

extern template class Wavefront<Narrow>;
extern template class Wavefront<Wide>;

}  // namespace gridreach

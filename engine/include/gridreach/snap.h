// Ends that cannot reach each other, moved a little way to cells that can.
//
//   gridreach::Snapper snapper(*index, 20);
//   absl::StatusOr<gridreach::Query> ends = snapper.Snap({in_a_wall, on_the_shore});
//   finder.Find(ends->from, ends->to);
//
// The cost follows the obstacles that are about as near to the ends as the answer is.

#pragma once

#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/index.h"

namespace gridreach {

// It remembers what is round each end, so a table that repeats them looks once. That never affects
// an answer. Not thread-safe.
class Snapper {
 public:
  // Each end may move up to `distance` cells in a straight line, over anything, with a relative
  // tolerance of 1e-9. The distance may be infinite.
  Snapper(const Index& index, double distance, int threads = 0);
  Snapper(Snapper&&) noexcept;
  Snapper& operator=(Snapper&&) noexcept;
  ~Snapper();

  // The cells that can reach each other with the least sum of the two moves. Ties go to the shorter
  // move of the start, then to the lowest y and the lowest x. Ends that can reach each other
  // already, and those that no such moves would join, are given back as they are.
  absl::StatusOr<Query> Snap(Query ends);
  // The same in place, for the ends of one path. Fails if it has several starts or goals.
  absl::Status SnapEnds(std::span<Point> starts, std::span<Point> goals);
  // The same for each, in place.
  absl::Status SnapAll(std::span<Query> queries);

 private:
  friend class LiveIndex;

  Snapper(std::shared_ptr<const class MapView> map, double distance, int threads);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridreach

// The walks of a path that takes links: from its start, between two links, and to its goal.

#pragma once

#include <array>
#include <memory>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "paths/links/hops.h"
#include "paths/strategy.h"

namespace gridreach {

// Both ends are in one region. Only the first walk has a heading to leave by, and only the last has
// one to arrive by.
struct WalkEnds {
  Point from;
  Point to;
  bool is_first = false;
  bool is_last = false;

  friend bool operator==(const WalkEnds&, const WalkEnds&) = default;
  template <typename H>
  friend H AbslHashValue(H hash, const WalkEnds& walk) {
    return H::combine(std::move(hash), walk.from, walk.to, walk.is_first, walk.is_last);
  }
};

// The turns that count on that walk.
Turns TurnsOn(bool is_first, bool is_last, Turns turns);

// Adds a walk to the end of a way. They need not meet: then a link is what joins them.
void AddWalk(Way& way, const Way& walk);
// Says that the way goes on by `hop`, from its last waypoint.
void AddHop(Way& way, const Hop& hop);

// The whole way by a route, whose walks `find` gives.
absl::StatusOr<Way> WayBy(Query ends, const Hops& route,
                          absl::FunctionRef<absl::StatusOr<const Way*>(const WalkEnds&)> find);

// One thread's walks, which it remembers. That changes neither an answer nor the work counted.
class Walks {
 public:
  // `strategy` must outlive it.
  Walks(Strategy& strategy, const Turns& turns) : strategy_(strategy), turns_(turns) {}

  // It is valid until the next call.
  absl::StatusOr<const Way*> Find(const WalkEnds& ends, bool with_waypoints);
  // Drops the walks that are remembered.
  void Forget();

  bool weighs_turns() const { return turns_.are_counted(); }
  // The most that it can cost to face another way.
  double turning_round() const { return 2 * turns_.cost; }
  int64_t work() const { return work_; }

 private:
  struct Known {
    Way way;
    int64_t work = 0;
  };

  absl::StatusOr<Known> SearchFor(const WalkEnds& ends, bool with_waypoints);

  Strategy& strategy_;
  const Turns turns_;
  std::array<std::unique_ptr<Search>, 4> searches_;            // By the headings that they heed.
  std::array<absl::flat_hash_map<WalkEnds, Known>, 2> known_;  // Without waypoints, and with.
  size_t weight_ = 0;                                          // Of those, in waypoints.
  int64_t work_ = 0;
};

}  // namespace gridreach

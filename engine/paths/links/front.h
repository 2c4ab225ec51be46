// A* over links from one end of a path. It searches for a walk only when nothing that is known
// could be shorter.
//
// From that end, and from the exit of each link that it takes, it looks at the entrances of the
// region, nearest first. Each waits in the queue at the least that its walk could cost, and then
// again at its true length. So a short path meets few links, however many the map has.

#pragma once

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "base/min_heap.h"
#include "paths/links/hops.h"
#include "paths/links/walks.h"

namespace gridreach {

struct LinkQuery {
  const MapView& map;
  const LeastLengths& least;
  Walks& walks;
  Query ends;  // The start can reach the goal.
  bool with_waypoints = false;
  // False to look through all the map's links, which needs no preparation.
  bool by_region = false;
};

class Front {
 public:
  // Where a walk starts: the front's own end, which is the first stop, or the exit of a link.
  struct Stop {
    Point cell;
    RegionKey region;
    double length = 0;
    const Hop* hop = nullptr;  // That led here,
    uint32_t before = 0;       // from this stop.
  };

  // Only a front that goes outward looks for the path's other end.
  Front(const LinkQuery& query, Direction direction);

  // It must not be over.
  absl::Status Step();
  bool is_over() const { return radius() >= best_length_; }
  // Every exit whose length and estimate add up to less than this is a stop, or is no further on
  // foot from one.
  double radius() const { return queue_.empty() ? INFINITY : queue_.top().key; }
  size_t bytes() const { return queue_.size() * sizeof(Item); }

  const std::vector<Stop>& stops() const { return stops_; }
  // The links between the front's own end and a stop, as the path takes them.
  Hops RouteOf(uint32_t stop) const;
  // Of the best whole path so far, whose last walk starts at that stop.
  double best_length() const { return best_length_; }
  uint32_t best_stop() const { return best_stop_; }

 private:
  // A node of a range's tree. Level 0 is one hop.
  struct Node {
    uint32_t range;
    uint32_t level;
    uint32_t place;
  };

  struct Item {
    enum class Kind : uint8_t { kWalkToGoal, kWalkToNode, kTakeHop };

    double key;  // The least that a whole path this way could cost.
    Kind kind;
    uint32_t stop;
    Node node = {};
    double length = 0;  // At the entrance of a hop to take.
  };

  const Hop& HopAt(Node node) const { return ranges_[node.range].tree->hops[node.place]; }
  double RestFrom(Point cell) const;

  void Offer(const Item& item);
  void Arrive(const Stop& stop);
  void OfferNodes(uint32_t stop, uint32_t range, uint32_t level, size_t first, size_t end);
  absl::Status WalkToGoal(uint32_t stop);
  absl::Status WalkToHop(uint32_t stop, Node node);
  void TakeHop(const Item& item);

  uint64_t IdOf(Node node) const;
  bool IsDone(Node node) const;
  void MarkDone(Node node);

  const LinkQuery& query_;
  const bool is_outward_;
  const Point target_;  // The path's other end.
  const RegionHops* const by_region_;
  RegionKey goal_region_ = kOutside;

  HopRanges ranges_;  // All the map's, or one for each stop.
  std::vector<Stop> stops_;
  MinHeap<Item> queue_;
  absl::flat_hash_set<Point> reached_;  // The cells of the stops.
  absl::flat_hash_map<Point, double>
      walked_;  // The lengths at which links were entered, facing any way.
  absl::flat_hash_map<uint64_t, size_t> done_;  // By node: its hops that need no other walk.
  double best_length_ = INFINITY;
  uint32_t best_stop_ = 0;
};

}  // namespace gridreach

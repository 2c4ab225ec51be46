// A k-d tree over a map. A leaf holds a few obstacles, cut to its box, and their rooms. Every node
// holds its rim. An edit rebuilds the leaves that it touches and joins their ancestors' rims again,
// stopping where a rim comes out the same. A query climbs from both points until their parts meet.

#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "gridreach/geometry.h"
#include "gridreach/model.h"
#include "live/rim.h"

namespace gridreach {

// Copying one is O(1): copies share their nodes until an edit changes them.
class LiveTree {
 public:
  // Throughout, obstacles must be disjoint and inside the bounds.
  LiveTree(const Rect& bounds, Diagonal diagonal, std::vector<Rect> obstacles);

  // Makes `obstacles`, which are inside `window`, all that is blocked in it.
  void Replace(const Rect& window, std::span<const Rect> obstacles);

  // What is blocked in `window`.
  std::vector<Rect> ObstaclesIn(const Rect& window) const;

  // Calls visit(obstacle) for each that `wanted` accepts, until it returns false. `wanted` must
  // accept every box that contains an accepted one.
  template <typename Wanted, typename Visit>
  void Search(const Wanted& wanted, const Visit& visit) const {
    Search(*root_, wanted, visit);
  }

  Outcome Reach(Point from, Point to) const;

  // Equal for the points of one region, until the next edit. Null for a blocked point.
  using RegionKey = std::pair<const void*, Part>;
  RegionKey RegionOf(Point point) const {
    const Position position = Locate(*root_, point);
    return {position.node, position.part};
  }

  // Rooms that span several leaves count once in each.
  int64_t room_count() const { return room_count_; }
  size_t Bytes() const { return Bytes(*root_); }

 private:
  struct Node {
    Rect box;
    std::shared_ptr<Node> low;  // A leaf has neither half.
    std::shared_ptr<Node> high;
    // In a leaf, the part of each room. Above, that of each open part of `low`, then of `high`.
    std::vector<Part> parts;
    Rim rim;
    std::vector<Rect> obstacles;
    std::vector<Rect> rooms;

    bool is_leaf() const { return low == nullptr; }
  };

  // Where a point is, as seen from some node: a part of `node`, which is lower down if it is
  // sealed.
  struct Position {
    const Node* node;
    Part part;

    friend bool operator==(const Position&, const Position&) = default;
  };

  // These three return whether the node's rim changed.
  bool Fill(Node& node, std::vector<Rect> obstacles);
  bool JoinHalves(Node& node) const;
  bool Replace(Node& node, const Rect& window, std::span<const Rect> obstacles);

  template <typename Wanted, typename Visit>
  static bool Search(const Node& node, const Wanted& wanted, const Visit& visit) {
    if (!wanted(node.box)) return true;
    if (!node.is_leaf())
      return Search(*node.low, wanted, visit) && Search(*node.high, wanted, visit);
    return std::ranges::all_of(node.obstacles,
                               [&](const Rect& r) { return !wanted(r) || visit(r); });
  }

  static Node& Unshare(std::shared_ptr<Node>& node);
  static int64_t RoomsUnder(const Node& node);
  void Empty(Node& node);
  static void Collect(const Node& node, const Rect& window, std::vector<Rect>& found);
  static Position Locate(const Node& node, Point point);
  static size_t Bytes(const Node& node);

  Diagonal diagonal_;
  std::shared_ptr<Node> root_;
  int64_t room_count_ = 0;
};

}  // namespace gridreach

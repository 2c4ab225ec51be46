// A k-d tree over a map, which never changes. An edit makes new nodes from the leaves that it
// touches up to a new root, and shares all the others. So a failed edit has changed nothing, and to
// keep the map as it is means only to keep a root.
//
// A leaf holds a few *pieces*: obstacles or zones, cut to its box. A tree of obstacles can also
// know its regions. Then every node has a rim, and a query climbs from both points until their
// parts meet.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/cpu.h"
#include "live/rim.h"
#include "paths/terrain/overlay.h"
#include "paths/view/map_view.h"
#include "reach/bfs.h"

namespace gridreach {

// Cheap to copy.
class LiveTree {
 public:
  // An empty one. It knows regions if it has the rule that makes them.
  static absl::StatusOr<LiveTree> Over(const Rect& bounds, std::optional<Diagonal> rule,
                                       int64_t max_rooms);

  // With `layers`, which are inside the bounds, laid on top in order. A cost of kHole erases.
  // Obstacles all have one cost.
  absl::StatusOr<LiveTree> With(std::span<const Zone> layers) const;

  // Calls visit(piece) for each that overlaps `swath`, until it returns false. They are disjoint.
  template <typename Visit>
  void Search(const Swath& swath, const Visit& visit) const {
    Search(*root_, swath, visit);
  }
  // The pieces in `window`, cut to it, after those of `found`.
  std::vector<Rect> RectsIn(const Rect& window, std::vector<Rect> found = {}) const;

  // It must know regions.
  RegionKey RegionOf(Point point) const;
  // Faster than one and then the other.
  std::array<RegionKey, 2> RegionsOf(Point a, Point b) const;

  struct Totals {
    int64_t pieces = 0;
    // Those that span several leaves count once in each, and an island as the three it can add.
    int64_t rooms = 0;
    double sides = 0;  // The widths and heights of the pieces.
  };
  const Totals& totals() const { return root_->totals; }
  // These two take O(nodes).
  size_t Bytes() const { return Bytes(*root_); }
  int Depth() const { return Depth(*root_); }

 private:
  struct Node;
  class Maker;
  class Descent;
  using NodePointer = std::shared_ptr<const Node>;

  // What is connected inside a node.
  struct Links {
    Rim rim;
    // In a leaf, the part of each room. Above, that of each open part of `low`, then of `high`.
    std::vector<Part> parts;
    std::vector<Rect> rooms;
  };

  // What a query reads comes first. Some of it is copied from `links` and `low`, which saves
  // waiting for their memory.
  struct Node {
    NodePointer low;  // A leaf has neither half.
    NodePointer high;
    Point low_end;  // The last cell of `low`.
    const Part* parts = nullptr;
    uint32_t open_parts = 0;
    uint32_t low_open_parts = 0;
    // The last `islands` of them touch no other, nor the rim. So they separate nothing, and the
    // rooms leave them out.
    std::vector<Zone> pieces;
    size_t islands = 0;
    std::shared_ptr<const Links> links;
    Rect box;
    Totals totals;
    int64_t pieces_when_split = 0;

    bool is_leaf() const { return low == nullptr; }
    std::span<const Zone> barriers() const { return {pieces.data(), pieces.size() - islands}; }
  };

  template <typename Visit>
  static bool Search(const Node& node, const Swath& swath, const Visit& visit) {
    if (!swath.Overlaps(node.box)) return true;
    if (!node.is_leaf()) {
      Prefetch(&node.high->pieces);
      Prefetch(&node.high->box);
      return Search(*node.low, swath, visit) && Search(*node.high, swath, visit);
    }
    for (size_t i = 0; i < node.pieces.size(); i += 2) Prefetch(&node.pieces[i]);
    return std::ranges::all_of(node.pieces, [&](const Zone& piece) {
      return !swath.Overlaps(piece.rect) || visit(piece);
    });
  }

  static size_t Bytes(const Node& node);
  static int Depth(const Node& node);

  Rect bounds_;
  std::optional<Diagonal> rule_;
  int64_t max_rooms_ = 0;
  NodePointer root_;
};

}  // namespace gridreach

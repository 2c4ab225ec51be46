// The graph that the sparse search runs on. docs/how-it-works.md has a picture.
//
// Take the top and bottom rows of each room, joined across the room and through doors. Peel off
// rows with one neighbour until none is left: those are the *bays*. What remains is the *core*. A
// row of it is a *node* unless it has exactly one neighbour above and one below, and each chain of
// rows between two nodes is an *edge*, which is one tube. So nodes come with islands, and a region
// that has none peels down to one node.
//
// Bays are split into chains too, each following the heaviest way down, so that any row is O(log n)
// chains from the core. An edge with its bays, or a bay that hangs from a node, is a *branch*: a
// tree, whose only ways out are one or two nodes.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "base/array.h"
#include "compress/compress.h"
#include "paths/graph/tube.h"
#include "spatial/locator.h"

namespace gridreach {

using NodeId = uint32_t;   // In order of y, then x.
using ChainId = uint32_t;  // Edges come first, and a bay comes after the chain that it hangs from.
using RowId = uint32_t;    // The rows of a chain are consecutive.
inline constexpr uint32_t kNoId = UINT32_MAX;

struct Node {
  Row row;
  // Its edges on each side, from left to right. Each list ends where the next node's starts.
  ChainId first_down = 0;
  uint32_t first_up = 0;  // In Core::edges_up.
  // A *pocket* is a part of the core that hangs from the rest by one node. A shortest path enters
  // one only if an end of the path is inside. This is the innermost pocket that holds the node: the
  // nodes whose `order` is from pocket_begin to before pocket_begin + pocket_size.
  uint32_t pocket_begin = 0;
  uint32_t pocket_size = 0;
  uint32_t order = 0;

  bool PocketHolds(uint32_t other) const { return other - pocket_begin < pocket_size; }
};

struct Edge {
  Tube down;
  NodeId upper = 0;
  NodeId lower = 0;
};

// Its first row is a copy of the one that it hangs from. An edge ends in a copy of its lower node.
struct Chain {
  RowId first = 0;  // It ends where the next chain starts.
  uint32_t first_tube = 0;
  RowId hook = kNoId;  // The row that it hangs from, unless that is a node.
  NodeId node = kNoId;
};

struct ChainRow {
  Row row;
  ChainId chain = 0;
};

// A point, and where it is in the graph: on one row, or in the room between two.
struct Place {
  Point point;
  RowId first = 0;
  RowId last = 0;
  NodeId node = kNoId;  // If it is on the row of a node.
};

// Rows of one chain, in either direction.
struct RowSpan {
  RowId from;
  RowId to;
};

// The one way between two places in a branch. Each span starts on the row where the last ended.
struct Course {
  Row start;
  absl::InlinedVector<RowSpan, 8> spans;
  Row end;
};

struct Core {
  // Every chain has a binary tree of tubes, whose leaves cross this many rows.
  static constexpr uint32_t kStride = 8;

  // The first part of a span: a tube, or if that is null, one passage.
  struct Hop {
    RowSpan span;
    const Tube* down;  // From the earlier row to the later.

    Tube tube() const { return span.from < span.to ? *down : down->Reversed(); }
  };

  struct Summary {
    // No way between two points of a branch takes more than twice this many steps.
    int64_t deepest = 0;
    NodeId first_of_largest = 0;  // In the region with the most nodes.
    uint32_t nodes_in_largest = 0;
  };

  Rect bounds;
  Diagonal rule = Diagonal::kNever;
  Summary summary;
  Array<Node> nodes;  // And one more, to end the lists of the last.
  Array<Edge> edges;
  Array<ChainId> edges_up;
  Array<Chain> chains;  // And one more, likewise.
  Array<ChainRow> rows;
  Array<Tube> tubes;
  // By room: its row, or the later of its two.
  Array<RowId> room_rows;
  Locator locator;  // Its values are rooms + 1.

  // `pinned` lists rooms of one row that must be nodes. O(rooms), and a sort of the nodes.
  static absl::StatusOr<Core> Build(const Rect& bounds, const RoomGraph& graph, Diagonal rule,
                                    std::span<const uint32_t> pinned = {});

  void Save(BlockWriter& blocks) const;
  // Nothing unless the blocks are safe to search.
  static std::optional<Core> Load(BlockReader& blocks, const Rect& bounds, Diagonal rule);

  size_t node_count() const { return nodes.size() - 1; }

  // The room that holds each point, or kNoId if it is blocked.
  void FindRooms(std::span<const Point> points, std::span<uint32_t> rooms) const;
  Place PlaceIn(uint32_t room, Point point) const;
  std::optional<Place> PlaceOf(Point point) const;

  // A free rectangle that holds the room.
  Rect RoomAt(uint32_t room) const;

  Row RowThrough(const Place& place) const {
    return {place.point.y, rows[place.first].row.x1, rows[place.first].row.x2};
  }
  Place PlaceOn(RowId id, NodeId node = kNoId) const {
    return {{rows[id].row.x1, rows[id].row.y}, id, id, node};
  }

  // Where the place joins the chain that the rest of its branch hangs from.
  Place BaseOf(Place place) const {
    while (true) {
      const RowId hook = chains[rows[place.first].chain].hook;
      if (hook == kNoId) return place;
      place = PlaceOn(hook);
    }
  }
  // That chain; or kNoId if the place is on a node.
  ChainId BranchOf(const Place& place) const {
    return place.node != kNoId ? kNoId : rows[BaseOf(place).first].chain;
  }

  // The nodes that every path out of the place's branch goes through.
  absl::InlinedVector<Place, 2> ExitsOf(const Place& place) const;

  // The places must be in one branch.
  Course Between(const Place& from, const Place& to) const;

  [[gnu::always_inline]] Passage PassageOf(const Row& from, const Row& to) const {
    return {from, to, rule >= Diagonal::kGraze};
  }
  [[gnu::always_inline]] Passage PassageOf(RowSpan step) const {
    return PassageOf(rows[step.from].row, rows[step.to].row);
  }

  // The longest hop that starts `span`, which must not be empty. A span takes O(log n) of them.
  [[gnu::always_inline]] Hop FirstHop(RowSpan span) const {
    const bool forward = span.from < span.to;
    const uint32_t length = forward ? span.to - span.from : span.from - span.to;
    const Chain& chain = chains[rows[span.from].chain];
    const uint32_t offset = span.from - chain.first;
    if (length < kStride || offset % kStride != 0) {
      return {{span.from, forward ? span.from + 1 : span.from - 1}, nullptr};
    }
    // The tree is laid out in order: the tube over n leaves from leaf i is at 2i + n - 1.
    const uint32_t leaf = offset / kStride;
    // A subtree starts or ends at a multiple of its size. This is the largest that fits the span.
    const uint32_t leaves = 1U << std::countr_zero(leaf | std::bit_floor(length / kStride));
    const Tube* const tree = &tubes[chain.first_tube];
    if (forward) return {{span.from, span.from + leaves * kStride}, tree + 2 * leaf + leaves - 1};
    return {{span.from, span.from - leaves * kStride}, tree + 2 * leaf - leaves - 1};
  }

  template <typename Cost>
  [[gnu::always_inline]] Cone<Cost> Carry(const Cone<Cost>& cone, const Hop& hop,
                                          const Metric<Cost>& metric) const {
    return hop.down == nullptr ? cone.Cross(PassageOf(hop.span), metric)
                               : hop.tube().Carry(cone, metric);
  }

  template <typename Cost>
  Cone<Cost> Carry(Cone<Cost> cone, RowSpan span, const Metric<Cost>& metric) const {
    while (span.from != span.to) {
      const Hop hop = FirstHop(span);
      cone = Carry(cone, hop, metric);
      span.from = hop.span.to;
    }
    return cone;
  }

  // From the row of the course's start to that of its end.
  template <typename Cost>
  Cone<Cost> Carry(Cone<Cost> cone, const Course& course, const Metric<Cost>& metric) const {
    const Row* row = &course.start;
    if (!course.spans.empty()) {
      cone = cone.Cross(PassageOf(*row, rows[course.spans.front().from].row), metric);
      for (const RowSpan span : course.spans) cone = Carry(cone, span, metric);
      row = &rows[course.spans.back().to].row;
    }
    return cone.Cross(PassageOf(*row, course.end), metric);
  }

  // `tube`, and then the span.
  Tube Extend(Tube tube, RowSpan span) const;
  Tube TubeAlong(const Course& course) const;

  // Whether the straight or exactly diagonal leg between two places is clear.
  bool IsClear(Place a, Place b) const;

  // A node's edges on one side, from left to right.
  template <bool kDown>
  struct Fan {
    const Core& core;
    uint32_t begin;
    uint32_t end;

    ChainId id(uint32_t i) const { return kDown ? i : core.edges_up[i]; }
    const Edge& edge(uint32_t i) const { return core.edges[id(i)]; }
    NodeId other(uint32_t i) const { return kDown ? edge(i).lower : edge(i).upper; }
    Tube tube(uint32_t i) const { return kDown ? edge(i).down : edge(i).down.Reversed(); }
    // Where it is best entered.
    Run entry(uint32_t i) const { return kDown ? edge(i).down.in : edge(i).down.out; }

    // The first whose entry reaches column `x`, or `end`.
    uint32_t FirstReaching(int32_t x) const {
      uint32_t first = begin;
      for (uint32_t last = end; last - first > 4;) {
        const uint32_t middle = first + (last - first) / 2;
        (entry(middle).x2 < x ? first : last) = middle;
      }
      while (first < end && entry(first).x2 < x) ++first;
      return first;
    }
  };

  template <bool kDown>
  Fan<kDown> FanOf(NodeId id) const {
    const auto first = kDown ? &Node::first_down : &Node::first_up;
    return {*this, nodes[id].*first, nodes[id + 1].*first};
  }
};

}  // namespace gridreach

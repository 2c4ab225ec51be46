// Links as a search meets them: one direction at a time, in trees of their entrances.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "gridreach/field.h"
#include "map/links.h"
#include "paths/view/map_view.h"
#include "spatial/box_tree.h"

namespace gridreach {

// A link, taken one way. A search that goes inward meets it backwards.
struct Hop {
  Point entrance;
  Point exit;
  double cost = 0;
  int64_t link = 0;    // Its number.
  uint32_t place = 0;  // In its batch.
};

// A *route*: the links of a path, in order.
using Hops = std::vector<Hop>;

// Those of its entrance and its exit.
std::array<RegionKey, 2> RegionsOf(const MapView& map, const Hop& hop);

struct HopTree {
  std::vector<Hop> hops;
  BoxTree entrances;                             // In the same order.
  std::vector<std::vector<double>> least_costs;  // Under each node of that, by level.
};

// Some places in a tree, which hold all the hops that start in some region, and perhaps others.
struct HopRange {
  const HopTree* tree = nullptr;
  size_t begin = 0;
  size_t end = 0;
  const Links::Part* part = nullptr;  // Null if it holds no others, and the mover fits them all.

  const BoxTree& boxes() const { return tree->entrances; }
  // False for a link that was removed.
  bool Has(size_t place) const { return part == nullptr || part->Has(tree->hops[place].place); }
};
using HopRanges = absl::InlinedVector<HopRange, 4>;

// Those of every region. Edits leave most of these trees as they are, so it takes O(log links).
HopRanges AllHops(const MapView& map, Direction direction);

// The hops that the mover fits, by the region of their entrance.
class RegionHops {
 public:
  // The first call for a view costs O(links log links).
  static const RegionHops& Of(const MapView& map, Direction direction);

  const HopTree& tree() const { return tree_; }
  HopRange In(RegionKey region) const;

 private:
  RegionHops(const MapView& map, Direction direction);

  HopTree tree_;
  absl::flat_hash_map<RegionKey, std::pair<size_t, size_t>> ranges_;
};

// What no way on a map can beat.
class LeastLengths {
 public:
  // `map` must have links, and outlive it.
  explicit LeastLengths(const MapView& map);

  // Of a step's length.
  double per_cell() const { return per_cell_; }
  // On foot, to any cell of the box.
  double Walking(Point from, const Rect& box) const;
  // By any means, from the box, whose cells that matter are on the floor of `near`. It is
  // consistent: no walk or link lowers it by more than its own length.
  double ByAnyWay(const Rect& box, Point near, Point to) const;
  // The most that a link's cost and ByAnyWay from each of its ends add up to.
  double MostMissed() const;

 private:
  const MapView& map_;
  std::optional<Globe> globe_;
  double per_cell_ = 1;
  double per_cell_by_any_way_ = 0;
  double dearest_link_ = 0;
};

}  // namespace gridreach

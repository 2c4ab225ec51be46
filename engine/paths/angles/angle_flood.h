// Fields at any angle.
//
// Dijkstra's algorithm runs over the corners. Each looks where the path to it could turn, and
// leaves a *sighting* at every node that it sees. A point is then answered by the sightings at its
// exits, and by the sources in its own branch.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "paths/angles/lookouts.h"
#include "paths/search.h"
#include "spatial/box_tree.h"

namespace gridreach {

// As Searcher::Flood, from single cells. `map` must outlive the result.
absl::StatusOr<std::unique_ptr<const Distances>> FloodCorners(const Corners& map,
                                                              const Sources& sources, double limit,
                                                              int64_t max_bytes);

struct Sighting {
  Wedge wedge;
  uint32_t bend;  // The eye.
  NodeId node : 31;
  uint32_t down : 1;
};

// What a flood leaves behind.
struct CornerFlood {
  const Corners& map;
  double limit;
  // First the corners, whose length is infinite if they were not reached; and then those of the
  // sources' funnels.
  std::vector<Bend> bends;
  std::vector<int32_t> source_of_bend;
  std::vector<Sighting> sightings;       // By node.
  std::vector<uint32_t> first_sighting;  // Of each node, and their end.

  struct Source {
    Place place;
    ChainId branch;
    int32_t number;
    double start;
  };
  std::vector<Source> sources;  // Those that are in a branch: by branch, then in SpatialOrder.
  BoxTree source_tree{{}};

  std::span<const Sighting> SightingsAt(NodeId node) const {
    return std::span(sightings).subspan(first_sighting[node],
                                        first_sighting[node + 1] - first_sighting[node]);
  }
  // The places in `sources` of those in a branch: from the first to before the second.
  std::pair<size_t, size_t> SourcesIn(ChainId branch) const;
  // Calls visit(source) for those of a branch that are nearer to `point` than `radius`, in a
  // straight line. The radius may shrink meanwhile.
  void ForEachSourceNear(ChainId branch, Point point, const double& radius,
                         absl::FunctionRef<void(const Source&)> visit) const;
};

}  // namespace gridreach

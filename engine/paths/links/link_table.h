// Paths among a few links a region, with no search.
//
// It keeps a flood from each end of a link, and the ends are the nodes of a graph with hub labels.
// A query reads the floods of its two regions at its own ends, and asks the hubs for the rest.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "network/hubs.h"
#include "paths/links/hops.h"
#include "paths/links/walks.h"

namespace gridreach {

// It never changes once it is built, and threads may share it.
class LinkTable {
 public:
  // Only finds the ends, so that its cost can be asked. `map` must outlive it.
  explicit LinkTable(const MapView& map);

  // About what Build takes, given the work of one flood of the whole map. Infinite if a region has
  // too many ends, or the floods would not fit.
  double WorkToBuild(double flood_work, int64_t max_bytes) const;
  // False if it did not fit after all.
  absl::StatusOr<bool> Build(const Searcher& walking, Method method, int64_t max_bytes,
                             int threads);

  // One thread's scratch space.
  class Reader {
   public:
    explicit Reader(const LinkTable& table) : table_(table) {}

    // The shortest way that passes the end of a link, and its length, which is infinite if there is
    // none. The route is empty if it only walks past.
    absl::StatusOr<double> FindRoute(Query ends, std::array<RegionKey, 2> regions, Hops& route);
    // One of its ends is the end of a link. It is valid until the next call.
    absl::StatusOr<const Way*> FindWalk(const WalkEnds& ends, bool with_waypoints);
    int64_t work() const { return work_; }

   private:
    void Join(Point cell, RegionKey region, Direction direction,
              std::vector<network::Terminal>& terminals);

    const LinkTable& table_;
    network::HubQuery query_;
    std::vector<network::Terminal> seeds_;
    std::vector<network::Terminal> targets_;
    std::vector<network::NodeId> nodes_;
    absl::flat_hash_map<WalkEnds, Way> between_links_;  // Those that were traced.
    Way last_;
    int64_t work_ = 0;
  };

 private:
  using NodeId = network::NodeId;

  struct End {
    Point cell;
    std::array<std::shared_ptr<const Distances>, 2> floods;  // By Direction.
  };
  // A floor is cut out as a map of its own, so that its floods cost nothing for the others.
  struct Storey {
    Index index;
    std::unique_ptr<Searcher> searcher;
  };

  bool IsSymmetric() const;
  const Distances& FloodOf(NodeId end, Direction direction) const;
  absl::Status FloodEnds(const Searcher& walking, Method method, int64_t max_bytes, int threads);
  std::vector<network::Arc> FindArcs();

  const MapView& map_;
  const std::vector<Hop>& hops_;
  std::vector<std::optional<Storey>> storeys_;  // Empty without floors.
  std::vector<End> ends_;
  absl::flat_hash_map<Point, NodeId> numbers_;
  absl::flat_hash_map<RegionKey, std::vector<NodeId>> by_region_;
  // For each two ends, the best link from one to the other, unless walking is as short.
  absl::flat_hash_map<std::pair<NodeId, NodeId>, const Hop*> shortcuts_;
  std::optional<network::Hubs> hubs_;
};

}  // namespace gridreach

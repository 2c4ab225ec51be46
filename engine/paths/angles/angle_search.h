#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "network/search.h"
#include "paths/angles/guides.h"
#include "paths/angles/looker.h"
#include "paths/angles/lookouts.h"
#include "paths/search.h"

namespace gridreach {

// One thread's means to find paths at any angle, among any corners.
//
// The lookouts of each end find the tangents that it can start or finish by, and the way between
// those is one through a graph. The ends may also meet with no corner between them.
class AngleSearch {
 public:
  // `from` must be able to reach `to`. The guides are those of `map`, and may be none.
  absl::StatusOr<Way> Find(const Corners& map, const Guides& guides, Point from, Point to,
                           bool with_waypoints);
  // The same to each of `goals`, for a row of a table. The start looks out once, and the goals are
  // remembered for the next row, so `map` must be the same in every call.
  absl::StatusOr<std::vector<Way>> FindEach(const Corners& map, const Guides& guides, Point from,
                                            std::span<const Point> goals, bool with_waypoints);

  int64_t work() const { return work_ + looker_.work(); }

 private:
  // An end, and the corners that it sees.
  struct Side {
    Lookouts lookouts;
    std::vector<network::Terminal> tangents;
    std::vector<uint32_t> bends;  // From which each is seen.
  };
  // The shortest way found with no corner between a bend of each end.
  struct Meeting {
    double length;
    uint32_t start_bend = Bend::kFirst;
    uint32_t goal_bend = Bend::kFirst;
  };
  // A beam from a lookout of the start, as it came to a node.
  struct Arrival {
    Beam beam;
    const Lookout* eye;
    bool down;
  };
  // What the paths of one row share.
  struct Row {
    std::vector<Arrival> arrivals;  // By node.
    bool is_flooded = false;        // Whether search_ holds the way to every corner.
  };
  class EndSeer;
  class UnlinkedCorners;

  // With a row, start_ has looked out already.
  absl::StatusOr<Way> FindOne(const Corners& map, const Guides& guides, Point from, Point to,
                              bool with_waypoints, const Row* row);
  void LookOut(const Corners& map, Side& side, std::span<const Lookout> others, Meeting& meeting,
               std::vector<Arrival>* arrivals = nullptr);
  // The goal's side, once it has looked out, with any meeting that the row's beams give.
  const Side& JoinToRow(const Corners& map, const Place& goal, const Row& row, Meeting& meeting);
  // Each leaves the corners of the way in way_, if it finds one below `limit`.
  absl::StatusOr<network::Best> AmongCorners(const Corners& map, const Guides& guides,
                                             const Side& side, Point goal, double limit,
                                             bool with_way);
  network::Best FromFlood(const Side& goal, double limit);

  Side start_;
  Side goal_;
  absl::flat_hash_map<Point, Side> known_goals_;
  size_t known_bytes_ = 0;
  Looker looker_;
  network::Search search_{"search"};
  network::HubQuery hub_query_;
  std::vector<CornerId> way_;
  Waypoints waypoints_;
  int64_t work_ = 0;
};

}  // namespace gridreach

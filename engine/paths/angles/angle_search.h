#pragma once

#include <vector>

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
  class EndSeer;
  class UnlinkedCorners;

  void LookOut(const Corners& map, Side& side, std::span<const Lookout> others, Meeting& meeting);
  // Leaves the corners of the way in way_, if it finds one below `limit`.
  absl::StatusOr<network::Best> AmongCorners(const Corners& map, const Guides& guides, Point goal,
                                             double limit, bool with_way);

  Side start_;
  Side goal_;
  Looker looker_;
  network::Search search_{"search"};
  network::HubQuery hub_query_;
  std::vector<CornerId> way_;
  Waypoints waypoints_;
  int64_t work_ = 0;
};

}  // namespace gridreach

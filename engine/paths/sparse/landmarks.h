#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "paths/sparse/wavefront.h"

namespace gridreach {

// Floods from cells spread round the edge of the core's largest region. They use narrow costs only.
class Landmarks {
 public:
  struct Steering {
    bool backward = false;  // Search from the goal to the start.
    Guide<Narrow> guide;
  };

  // Adds landmarks until there are `count`, or they fill half of `max_bytes`.
  absl::Status Grow(const Core& core, const Metric<Narrow>& metric, size_t count, int64_t max_bytes,
                    int threads);

  size_t size() const { return floods_.size(); }

  // The landmark that bounds this query best. A second one saves no work.
  Steering Choose(const End<Narrow>& start, const End<Narrow>& goal, bool either_way,
                  const Metric<Narrow>& metric) const;

 private:
  std::vector<NodeCone<Narrow>> NextPair(const Core& core, const Metric<Narrow>& metric) const;
  void Add(const Core& core, const Metric<Narrow>& metric, Envelopes<Narrow> flood);

  std::vector<Envelopes<Narrow>> floods_;
  // For the left and the right end of each node, its distance from the nearest landmark.
  std::vector<Narrow> remoteness_;
  size_t bytes_ = 0;
  bool can_grow_ = true;
};

}  // namespace gridreach

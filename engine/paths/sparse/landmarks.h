#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "paths/sparse/wavefront.h"

namespace gridreach {

// Landmarks spread round the edges of one region. They use narrow costs only.
class Landmarks {
 public:
  struct Steering {
    bool backward = false;  // Search from the goal to the start.
    std::optional<Wavefront<Narrow>::Guide> guide;
  };

  // Places up to `count` in the region of row `seed`, in about `max_bytes` of memory.
  static absl::StatusOr<Landmarks> Spread(const RowGraph& graph, const Model& model, RowId seed,
                                          size_t count, int64_t max_bytes, int threads);

  size_t size() const { return landmarks_.size(); }

  // The direction and the landmark that bound this query best. A second one saves no work.
  Steering Choose(const RowGraph& graph, const Place& start, const Place& goal,
                  const Metric<Narrow>& metric) const;

 private:
  std::vector<Landmark<Narrow>> landmarks_;
};

}  // namespace gridreach

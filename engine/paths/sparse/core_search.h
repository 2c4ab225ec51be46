#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "paths/search.h"
#include "paths/sparse/landmarks.h"
#include "paths/sparse/trace.h"
#include "paths/sparse/wavefront.h"

namespace gridreach {

// One thread's means to find paths on any core.
class CoreSearch {
 public:
  CoreSearch(const Model& model, Manner manner, int64_t max_bytes)
      : model_(model),
        manner_(manner),
        max_bytes_(max_bytes),
        narrow_(Metric<Narrow>(model), max_bytes),
        memo_(std::min(max_bytes / 8, kMostMemoBytes)) {}

  // `from` must be able to reach `to`. `landmarks` are of this core, and may be null. Calls that
  // have them are taken to be all on one core, so those remember their walks.
  absl::StatusOr<Way> Find(const Core& core, Point from, Point to, bool with_waypoints,
                           const Landmarks* landmarks);

  int64_t work() const { return narrow_.work() + (wide_ ? wide_->work() : 0); }

 private:
  static constexpr int64_t kMostMemoBytes = 8 << 20;

  // Nothing if the path is too long for these costs.
  template <typename Cost>
  absl::StatusOr<std::optional<Way>> FindWith(Wavefront<Cost>& search, const Core& core,
                                              const Place& from, const Place& to,
                                              bool with_waypoints, const Landmarks* landmarks);

  const Model model_;
  const Manner manner_;
  const int64_t max_bytes_;
  Wavefront<Narrow> narrow_;
  std::optional<Wavefront<Wide>> wide_;
  WalkMemo memo_;
};

}  // namespace gridreach

#pragma once

#include <optional>

#include "live/tree.h"
#include "paths/nearby.h"
#include "paths/sparse/lazy.h"

namespace gridreach {

// Answers from the obstacles near the answer, straight from a live tree. Between two edits it
// spends at most what a snapshot would cost; after that, or for a question that needs the whole
// map, it gives nothing. So any run of edits and questions costs at most twice the better way.
class NearbySearch {
 public:
  NearbySearch(const Rect& bounds, const Model& model) : bounds_(bounds), model_(model) {}

  // Call it after each change.
  void Renew(const LiveTree& solid, const Legend& legend);

  absl::StatusOr<std::optional<Path>> FindPath(const LiveTree& solid, const Legend& legend,
                                               Point from, Point to, const PathOptions& options);
  absl::StatusOr<std::optional<Field>> BuildField(const LiveTree& solid, const Legend& legend,
                                                  std::span<const Point> sources,
                                                  const FieldOptions& options);

 private:
  MapView ViewOf(const LiveTree& solid, const Legend& legend) const;

  const Rect bounds_;
  const Model model_;
  int64_t budget_ = 0;  // In obstacles.
  std::optional<double> least_cost_;
  size_t zones_seen_ = 0;  // For least_cost_. Zones are only ever added.
  std::optional<LazySearch> lazy_;
  int64_t lazy_max_bytes_ = 0;
};

}  // namespace gridreach

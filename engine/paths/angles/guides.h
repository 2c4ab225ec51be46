// What can be worked out ahead, so that paths at any angle come faster. Each costs more than the
// last, so a map gets them only once its searches would repay them.

#pragma once

#include <mutex>
#include <optional>

#include "network/hubs.h"
#include "network/landmarks.h"
#include "paths/angles/corners.h"

namespace gridreach {

// Cheap to copy.
struct Guides {
  std::optional<network::Graph> graph;  // Joins corners that are tangents of each other.
  std::optional<network::Landmarks> landmarks;
  std::optional<network::Hubs> hubs;  // With these, the others are dropped.
};

// A map's guides so far. Thread-safe.
class GuideMaker {
 public:
  // `map` must outlive it.
  explicit GuideMaker(const Corners& map) : map_(map) {}

  Guides Get() const;
  // Adds the next guide, if searches of `work` more would repay it, and returns whether it did. It
  // adds only one, as searches then get faster: a `work` below 0 takes back what they will save.
  absl::StatusOr<bool> Expect(double work, int64_t max_bytes, int threads);
  // About what it takes to look from every corner.
  double LookingWork();

  // The hubs if there are any, and otherwise the others. The maker must outlive the writer.
  void Save(BlockWriter& blocks);
  // Returns false unless the blocks are safe to search.
  bool Load(BlockReader& blocks);

 private:
  // Each returns whether it made its guide, or for landmarks, whether it tried.
  absl::StatusOr<bool> TryGraph(int64_t max_bytes, int threads);
  absl::StatusOr<bool> TryLandmarks(int threads);
  absl::StatusOr<bool> TryHubs(int64_t max_bytes);
  double Sample();

  const Corners& map_;
  mutable std::mutex mutex_;
  Guides guides_;
  std::optional<double> looking_work_;
  double links_per_corner_ = 0;  // As that sample found.
  double credit_ = 0;            // The work that is expected, past and to come.
  double next_hubs_ = 0;         // The credit at which hubs are worth another try.
  bool has_tried_landmarks_ = false;
  // A writer points into these, so they stay even when hubs come.
  std::vector<uint32_t> saved_links_;
  std::optional<network::Landmarks> saved_landmarks_;
};

}  // namespace gridreach

// Searches and floods that follow links. They ask a Strategy for every walk, so they serve each
// rule, surface and method, on a static or a live map. Without links, they are the Strategy's own.

#pragma once

#include <memory>
#include <optional>

#include "paths/strategy.h"

namespace gridreach {

class LinkTable;

class LinkedSearcher : public Searcher {
 public:
  // Fails if the options and the map do not go together.
  static absl::StatusOr<std::unique_ptr<LinkedSearcher>> For(SharedView map,
                                                             const PathOptions& options);
  ~LinkedSearcher() override;

  const MapView& map() const { return *map_; }
  Strategy& walking() { return *walking_; }

  std::unique_ptr<Search> NewSearch() const override;
  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                         Direction direction,
                                                         double limit) const override;
  double FloodWork() const override;
  // As Strategy::Expect.
  absl::Status Expect(double work, Point hard, int threads) override;
  // The same for a caller with one query at a time, which some methods would make wait too long.
  absl::Status ExpectOneAtATime(double work, Point hard);

 private:
  class RouteSearch;

  LinkedSearcher(SharedView map, const PathOptions& options, std::unique_ptr<Strategy> walking);

  bool has_links() const { return map_->legend().links != nullptr; }
  absl::Status BuildTableIfItRepays(double work, int threads);

  const SharedView map_;
  const PathOptions options_;
  const std::unique_ptr<Strategy> walking_;
  double expected_ = 0;
  int64_t reviews_ = 0;               // Times that it was told what to expect.
  std::optional<double> table_work_;  // What building the table takes, once that was asked.
  std::unique_ptr<LinkTable> table_;
};

}  // namespace gridreach

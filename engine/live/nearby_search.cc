#include "live/nearby_search.h"

#include <algorithm>

#include "base/status.h"
#include "paths/planner.h"

namespace gridreach {

void NearbySearch::Renew(const LiveTree& solid, const Legend& legend) {
  if (!least_cost_) least_cost_ = legend.costs == nullptr ? 1 : std::ranges::min(*legend.costs);
  for (; legend.zones != nullptr && zones_seen_ < legend.zones->size(); ++zones_seen_) {
    least_cost_ = std::min(*least_cost_, (*legend.zones)[zones_seen_].cost);
  }
  // A snapshot handles each obstacle once, and an obstacle makes about three rooms. It takes about
  // half as long over each, as a local search also has to find them.
  constexpr int64_t kRoomsAUnit = 6;
  constexpr int64_t kCellsAUnit = 32;
  constexpr int64_t kLeast = 64;
  budget_ = kLeast + solid.room_count() / kRoomsAUnit + static_cast<int64_t>(zones_seen_ / 2) +
            (legend.costs == nullptr ? 0 : bounds_.area() / kCellsAUnit);
}

MapView NearbySearch::ViewOf(const LiveTree& solid, const Legend& legend) const {
  return {bounds_, model_, legend, least_cost_.value_or(1),
          [&solid](const Rect& window, std::vector<Rect>& found) {
            const std::vector<Rect> inside = solid.ObstaclesIn(window);
            found.insert(found.end(), inside.begin(), inside.end());
            return absl::OkStatus();
          }};
}

absl::StatusOr<std::optional<Path>> NearbySearch::FindPath(const LiveTree& solid,
                                                           const Legend& legend, Point from,
                                                           Point to, const PathOptions& options) {
  // Whether another method can hold the map is for the snapshot to say.
  if (options.method != Method::kAuto &&
      (options.method != Method::kSparse || legend.costs != nullptr))
    return std::nullopt;
  if (const Outcome outcome = solid.Reach(from, to); outcome != Outcome::kReachable) {
    if (options.nearest) return std::nullopt;
    return Planner::NotFound(outcome);
  }
  if (budget_ <= 0) return std::nullopt;
  if (legend.has_terrain())
    return FindPathNearby(ViewOf(solid, legend), from, to, options, budget_);

  if (!lazy_ || lazy_max_bytes_ != options.max_search_memory) {
    lazy_max_bytes_ = options.max_search_memory;
    lazy_.emplace(bounds_, model_, Manner::kKeepHeading, lazy_max_bytes_);
  }
  const auto along = [&](const Swath& swath, size_t most, std::vector<Rect>& found) {
    solid.Search([&](const Rect& box) { return swath.Overlaps(box); },
                 [&](const Rect& obstacle) {
                   found.push_back(obstacle);
                   return found.size() <= most;
                 });
  };
  const int64_t before = lazy_->obstacles_handled();
  GR_ASSIGN(std::optional<Way> way, lazy_->Find(from, to, along, budget_));
  budget_ = way ? budget_ - (lazy_->obstacles_handled() - before) : 0;
  if (!way) return std::nullopt;
  return Planner::PathOf(*std::move(way), model_, options.waypoints);
}

absl::StatusOr<std::optional<Field>> NearbySearch::BuildField(const LiveTree& solid,
                                                              const Legend& legend,
                                                              std::span<const Point> sources,
                                                              const FieldOptions& options) {
  if (options.method != Method::kAuto || budget_ <= 0) return std::nullopt;
  GR_ASSIGN(const std::optional<Index> part,
            IndexWithin(ViewOf(solid, legend), sources, options.limit, budget_));
  if (!part) return std::nullopt;
  std::vector<LiveTree::RegionKey> regions;
  for (const Point source : sources) {
    if (bounds_.Contains(source)) regions.push_back(solid.RegionOf(source));
  }
  std::ranges::sort(regions, std::less());
  // The copy of the tree keeps the map as it is now.
  const auto locate = [tree = solid, bounds = bounds_, regions](std::span<const Point> points,
                                                                std::span<Label> labels) {
    std::ranges::transform(points, labels.begin(), [&](Point point) {
      if (!bounds.Contains(point)) return kOutside;
      const LiveTree::RegionKey key = tree.RegionOf(point);
      if (key.first == nullptr) return kBlocked;
      const auto found = std::ranges::lower_bound(regions, key, std::less());
      return static_cast<Label>(
          found != regions.end() && *found == key ? 2 + (found - regions.begin()) : 1);
    });
  };
  return BuildFieldOnPart({bounds_, legend, locate}, *part, sources, options);
}

}  // namespace gridreach

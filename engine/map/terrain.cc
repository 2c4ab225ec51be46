#include "map/terrain.h"

#include <memory>
#include <vector>

#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"

namespace gridreach {
namespace {

absl::Status CheckZoneCount(size_t count) {
  if (count <= size_t{kMaxObstacles}) return absl::OkStatus();
  return OverLimit("the map is past the limit of ", kMaxObstacles, " zones");
}

// The deleter of a list of zones that was made here. Unlike one from elsewhere, it is not const.
struct ZoneOwner {
  void operator()(const std::vector<Zone>* /*same*/) { list.reset(); }
  std::unique_ptr<std::vector<Zone>> list;
};

// Copy on write: afterwards `zones` is the only pointer to its list.
std::vector<Zone>& Unshare(std::shared_ptr<const std::vector<Zone>>& zones) {
  // Dropping the temporary copy orders our writes after the reads of owners that have gone.
  const bool alone = std::shared_ptr(zones).use_count() == 2;
  if (!alone || std::get_deleter<ZoneOwner>(zones) == nullptr) {
    auto list = std::make_unique<std::vector<Zone>>(zones ? *zones : std::vector<Zone>());
    const std::vector<Zone>* const address = list.get();
    zones.reset(address, ZoneOwner{std::move(list)});
  }
  return *std::get_deleter<ZoneOwner>(zones)->list;
}

}  // namespace

absl::Status CheckCost(double cost) {
  if (IsCost(cost)) return absl::OkStatus();
  return Invalid("a cost must be above 0 and at most 1e100, not ", cost);
}

absl::Status CheckZones(const Rect& bounds, std::span<const Zone> zones) {
  GR_TRY(CheckZoneCount(zones.size()));
  for (const Zone& zone : zones) {
    GR_TRY(CheckCost(zone.cost));
    if (zone.rect.empty() || !bounds.Contains(zone.rect)) {
      return Invalid("the zone ", ToString(zone.rect), " is not inside the bounds");
    }
  }
  return absl::OkStatus();
}

absl::Status Legend::AddZones(const Rect& bounds, std::span<const Zone> added) {
  GR_TRY(CheckZoneCount((zones ? zones->size() : 0) + added.size()));
  std::vector<Zone> kept;
  for (const auto& [rect, cost] : added) {
    GR_TRY(CheckCost(cost));
    const Rect inside = Rect::OfCorners(rect.low(), rect.high()).Intersection(bounds);
    // A cost of 1 on plain ground changes nothing, and plain ground has the faster search.
    const bool plain = cost == 1 && !has_terrain() && kept.empty();
    if (!inside.empty() && !plain) kept.push_back({inside, cost});
  }
  if (kept.empty()) return absl::OkStatus();
  std::vector<Zone>& list = Unshare(zones);
  list.insert(list.end(), kept.begin(), kept.end());
  return absl::OkStatus();
}

}  // namespace gridreach

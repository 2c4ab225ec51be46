#include "map/terrain.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "base/size.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"

namespace gridreach {
namespace {

// The deleter of a list of zones that was made here. Unlike one from elsewhere, it is not const.
struct ZoneOwner {
  void operator()(const std::vector<Zone>* /*same*/) { list.reset(); }
  std::unique_ptr<std::vector<Zone>> list;
};

std::shared_ptr<const std::vector<Zone>> ShareZones(std::vector<Zone> zones) {
  auto list = std::make_unique<std::vector<Zone>>(std::move(zones));
  const std::vector<Zone>* const address = list.get();
  return {address, ZoneOwner{std::move(list)}};
}

// The list, if it may be changed in place: it was made here, and nothing else points to it.
std::vector<Zone>* OwnList(const std::shared_ptr<const std::vector<Zone>>& zones) {
  // Dropping the temporary copy orders our writes after the reads of owners that have gone.
  const bool alone = std::shared_ptr(zones).use_count() == 2;
  const ZoneOwner* const owner = std::get_deleter<ZoneOwner>(zones);
  return alone && owner != nullptr ? owner->list.get() : nullptr;
}

}  // namespace

double CostRaster::least() const {
  if (*least_ == 0) *least_ = Visit([](auto all) -> double { return std::ranges::min(all); });
  return *least_;
}

absl::Status CheckCost(double cost) {
  if (IsCost(cost)) return absl::OkStatus();
  return Invalid("a cost must be above 0 and at most 1e100, not ", cost);
}

void AppendCosts(CostList& list, std::span<const double> costs, int64_t expected) {
  if (const auto* floats = std::get_if<std::vector<float>>(&list);
      floats != nullptr &&
      !std::ranges::all_of(costs, [](double cost) { return IsExactAsFloat(cost); })) {
    list = std::vector<double>(floats->begin(), floats->end());
  }
  const auto append = [&](auto& all) {
    // The last move is of at most an eighth, so it adds little to the peak.
    const int64_t size = std::ssize(all) + std::ssize(costs);
    if (size <= expected && expected <= 8 * size) all.reserve(ToSize(expected));
    all.insert(all.end(), costs.begin(), costs.end());
  };
  std::visit(append, list);
}

absl::Status CheckZoneCount(size_t count) {
  if (count <= size_t{kMaxObstacles}) return absl::OkStatus();
  return OverLimit("the map is past the limit of ", kMaxObstacles, " zones");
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

absl::StatusOr<std::vector<Zone>> ZonesToLay(const Legend& legend, const Rect& bounds,
                                             std::span<const Zone> added) {
  GR_TRY(CheckZoneCount((legend.zones ? legend.zones->size() : 0) + added.size()));
  std::vector<Zone> to_lay;
  for (const auto& [rect, cost] : added) {
    GR_TRY(CheckCost(cost));
    const Rect inside = Rect::OfCorners(rect.low(), rect.high()).Intersection(bounds);
    // A cost of 1 on plain ground changes nothing, and plain ground has the faster search.
    const bool plain = cost == 1 && !legend.has_terrain() && to_lay.empty();
    if (!inside.empty() && !plain) to_lay.push_back({inside, cost});
  }
  return to_lay;
}

void AppendZones(Legend& legend, std::span<const Zone> zones) {
  if (zones.empty()) return;
  if (std::vector<Zone>* const own = OwnList(legend.zones)) {
    own->insert(own->end(), zones.begin(), zones.end());
    return;
  }
  std::vector<Zone> list = legend.zones ? *legend.zones : std::vector<Zone>();
  list.insert(list.end(), zones.begin(), zones.end());
  legend.zones = ShareZones(std::move(list));
}

void KeepFirstZones(Legend& legend, size_t count) {
  if (count == 0) {
    legend.zones = nullptr;
  } else if (std::vector<Zone>* const own = OwnList(legend.zones)) {
    own->resize(count);
  } else if (count < legend.zones->size()) {
    legend.zones = ShareZones({legend.zones->data(), legend.zones->data() + count});
  }
}

absl::Status Legend::AddZones(const Rect& bounds, std::span<const Zone> added) {
  GR_ASSIGN(const std::vector<Zone> to_lay, ZonesToLay(*this, bounds, added));
  AppendZones(*this, to_lay);
  return absl::OkStatus();
}

}  // namespace gridreach

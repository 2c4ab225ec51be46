#include "live/groups.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "live/layers.h"
#include "map/checks.h"
#include "map/groups.h"
#include "map/terrain.h"

namespace gridreach {
namespace {

using Rects = std::vector<Rect>;

// Some claims, with their rectangles.
struct Held {
  std::vector<const Claim*> claims;
  Rects rects;

  void Add(const Claim& claim) {
    claims.push_back(&claim);
    rects.push_back(claim.rect);
  }
};

// An edit of one group's claims on cells, with the claims that it can affect.
class Reclaiming {
 public:
  Reclaiming(const Claims& claims, absl::string_view group, const CellEdit& edit)
      : claims_(claims), group_(group) {
    Rects windows = edit.cleared;
    windows.insert(windows.end(), edit.blocked.begin(), edit.blocked.end());
    claims.Search(windows, [&](const Claim& claim, std::span<const Rect> /*overlapped*/) {
      if (claim.group.text() == group) {
        mine_.Add(claim);
      } else if (claim.group.empty()) {
        own_.Add(claim);
      } else {
        others_.push_back(claim.rect);
      }
      return true;
    });
  }

  absl::Status EditOwnGroup(CellEdit& edit) {
    GR_ASSIGN(const Rects shared, Common(edit.blocked, others_));
    GR_ASSIGN(const Rects kept, Repainted(mine_.rects, edit.cleared, shared));
    Replace(mine_.claims, kept, group_);
    GR_ASSIGN(edit.cleared, Less(std::move(edit.cleared), others_));
    return absl::OkStatus();
  }

  absl::Status EditNamedGroup(std::span<const Rect> under, CellEdit& edit) {
    Rects unclaimed(under.begin(), under.end());
    for (const Rects* claimed : {&mine_.rects, &own_.rects, &others_}) {
      GR_ASSIGN(unclaimed, Less(std::move(unclaimed), *claimed));
    }
    Replace({}, unclaimed, GroupName());
    GR_ASSIGN(const Rects kept, Repainted(mine_.rects, edit.cleared, edit.blocked));
    GR_ASSIGN(edit.cleared, Keep(kept));
    return absl::OkStatus();
  }

  // Leaves a named group only `kept` of its claims here. Returns the cells that become free.
  absl::StatusOr<Rects> Keep(std::span<const Rect> kept) {
    Replace(mine_.claims, kept, group_);
    GR_ASSIGN(Rects uncovered, Less(mine_.rects, kept));
    GR_ASSIGN(uncovered, Less(std::move(uncovered), others_));
    if (uncovered.empty()) return uncovered;
    GR_ASSIGN(const Rects still_covered, Less(own_.rects, uncovered));
    Replace(own_.claims, still_covered, GroupName());
    return Less(std::move(uncovered), own_.rects);
  }

  absl::StatusOr<Claims> Finish() const {
    Claims next = claims_.With(removed_, added_);
    GR_TRY(CheckObstacleCount(next.size()));
    return next;
  }

 private:
  void Replace(std::span<const Claim* const> old, std::span<const Rect> rects,
               const GroupName& group) {
    removed_.insert(removed_.end(), old.begin(), old.end());
    for (const Rect& rect : rects) added_.push_back({rect, group});
  }

  const Claims& claims_;
  const GroupName group_;
  Held mine_;
  Held own_;  // The map's, if the group is another.
  Rects others_;
  std::vector<const Claim*> removed_;
  std::vector<Claim> added_;
};

void SortByLayer(std::vector<const Claim*>& zones) { std::ranges::sort(zones, {}, &Claim::layer); }

}  // namespace

size_t LiveGroups::LowerZoneCount(const Legend& legend) {
  const size_t count = legend.zones ? legend.zones->size() : 0;
  if (legend.groups == nullptr || legend.groups->zone_groups.empty()) return count;
  return static_cast<size_t>(std::min<uint64_t>(count, legend.groups->first_zone));
}

LiveGroups LiveGroups::Of(const Rect& bounds, const Legend& legend) {
  LiveGroups groups;
  if (legend.groups == nullptr) return groups;
  const SavedGroups& saved = *legend.groups;
  std::vector<GroupName> names;
  for (uint32_t i = 0; i <= saved.name_ends.size(); ++i) names.emplace_back(saved.Name(i));

  std::vector<Claim> claims;
  for (const auto& [rect, group] : saved.obstacles) {
    if (rect.Overlaps(bounds)) claims.push_back({rect.Intersection(bounds), names[group]});
  }
  groups.cells_ = Claims().With({}, claims);

  claims.clear();
  if (legend.zones == nullptr) return groups;
  for (const auto& [rect, cost] : std::span(*legend.zones).subspan(LowerZoneCount(legend))) {
    const size_t i = claims.size();
    const uint32_t group = i < saved.zone_groups.size() ? saved.zone_groups[i] : 0;
    claims.push_back({rect, names[group], groups.next_layer_++, cost});
  }
  groups.zones_ = Claims().With({}, claims);
  groups.least_zone_cost_ = LeastCost(*legend.zones, kMaxCost);
  return groups;
}

Legend LiveGroups::AddedTo(Legend legend) const {
  SavedGroups saved;
  absl::flat_hash_map<absl::string_view, uint32_t> numbers = {{"", 0}};
  const auto number_of = [&](const Claim& claim) {
    const auto [entry, is_new] = numbers.try_emplace(claim.group.text(), numbers.size());
    if (is_new) {
      absl::StrAppend(&saved.names, claim.group.text());
      saved.name_ends.push_back(saved.names.size());
    }
    return entry->second;
  };
  for (const Claim* claim : cells_.All())
    saved.obstacles.push_back({claim->rect, number_of(*claim)});

  saved.first_zone = legend.zones ? legend.zones->size() : 0;
  std::vector<const Claim*> claims = zones_.All();
  SortByLayer(claims);
  std::vector<Zone> zones;
  for (const Claim* claim : claims) {
    zones.push_back({claim->rect, claim->cost});
    saved.zone_groups.push_back(number_of(*claim));
  }
  if (saved.first_zone == 0) legend.zones = nullptr;
  AppendZones(legend, zones);
  if (!saved.names.empty()) legend.groups = std::make_shared<const SavedGroups>(std::move(saved));
  return legend;
}

absl::StatusOr<LiveGroups> LiveGroups::Edited(absl::string_view group, std::span<const Rect> under,
                                              CellEdit& edit) const {
  if (group.empty() && cells_.empty()) return *this;
  Reclaiming cells(cells_, group, edit);
  GR_TRY(group.empty() ? cells.EditOwnGroup(edit) : cells.EditNamedGroup(under, edit));
  LiveGroups next = *this;
  GR_ASSIGN(next.cells_, cells.Finish());
  return next;
}

absl::StatusOr<LiveGroups> LiveGroups::Without(absl::string_view group, CellEdit& edit) const {
  for (const Claim* claim : cells_.Of(group)) edit.cleared.push_back(claim->rect);
  Reclaiming cells(cells_, group, edit);
  GR_ASSIGN(edit.cleared, cells.Keep({}));
  LiveGroups next = *this;
  GR_ASSIGN(next.cells_, cells.Finish());
  next.zones_ = zones_.With(zones_.Of(group), {});
  if (next.zones_.empty()) next.least_zone_cost_ = kMaxCost;
  return next;
}

// A zone that a new one of its own group covers can never show again, so it is dropped.
LiveGroups LiveGroups::Zoned(absl::string_view group, std::span<const Zone> zones) const {
  Rects windows = RectsOfLayers(zones);
  std::vector<const Claim*> hidden;
  zones_.Search(windows, [&](const Claim& old, std::span<const Rect> overlapped) {
    const auto covers = [&](const Rect& rect) { return rect.Contains(old.rect); };
    if (old.group.text() == group && std::ranges::any_of(overlapped, covers))
      hidden.push_back(&old);
    return true;
  });
  LiveGroups next = *this;
  const GroupName name(group);
  std::vector<Claim> added;
  added.reserve(zones.size());
  for (const auto& [rect, cost] : zones) added.push_back({rect, name, next.next_layer_++, cost});
  next.zones_ = zones_.With(hidden, added);
  next.least_zone_cost_ = LeastCost(zones, least_zone_cost_);
  return next;
}

void LiveGroups::ZonesIn(const Rect& window, size_t most, std::vector<Zone>& found) const {
  std::vector<const Claim*> inside;
  Rect sought = window;
  zones_.Search({&sought, 1}, [&](const Claim& zone, std::span<const Rect> /*overlapped*/) {
    inside.push_back(&zone);
    return found.size() + inside.size() <= most;
  });
  SortByLayer(inside);
  for (const Claim* zone : inside) found.push_back({zone->rect.Intersection(window), zone->cost});
}

bool LiveGroups::Holds(absl::string_view group) const {
  return !cells_.Of(group).empty() || !zones_.Of(group).empty();
}

std::vector<std::string> LiveGroups::Names() const {
  std::vector<std::string> names;
  cells_.AddNames(names);
  zones_.AddNames(names);
  return names;
}

}  // namespace gridreach

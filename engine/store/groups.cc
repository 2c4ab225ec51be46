#include "store/groups.h"

#include <algorithm>

#include "map/groups.h"

namespace gridreach {
namespace {

static_assert(sizeof(SavedGroups::Obstacle) == 20);

template <typename List>
List NextCopy(BlockReader& blocks) {
  const auto items = blocks.Next<typename List::value_type>();
  return {items.begin(), items.end()};
}

bool HasValidNames(const SavedGroups& groups) {
  uint64_t start = 0;
  for (const uint64_t end : groups.name_ends) {
    if (end <= start) return false;
    start = end;
  }
  return start == groups.names.size();
}

bool HasValidObstacles(const SavedGroups& groups, const Rect& bounds) {
  return std::ranges::all_of(groups.obstacles, [&](const SavedGroups::Obstacle& obstacle) {
    return obstacle.group <= groups.name_ends.size() && !obstacle.rect.empty() &&
           bounds.Contains(obstacle.rect);
  });
}

bool HasValidZones(const SavedGroups& groups, size_t count) {
  return groups.first_zone <= count && groups.zone_groups.size() <= count - groups.first_zone &&
         std::ranges::all_of(groups.zone_groups,
                             [&](uint32_t group) { return group <= groups.name_ends.size(); });
}

}  // namespace

void WriteGroups(const Legend& legend, SectionWriter& file) {
  if (legend.groups == nullptr) return;
  const SavedGroups& groups = *legend.groups;
  BlockWriter& blocks = file.Add(kGroups);
  blocks.Add<char>(groups.names);
  blocks.Add<uint64_t>(groups.name_ends);
  blocks.Add<SavedGroups::Obstacle>(groups.obstacles);
  blocks.AddValue(groups.first_zone);
  blocks.Add<uint32_t>(groups.zone_groups);
}

absl::Status ReadGroups(BlockReader& blocks, const Rect& bounds, Legend& legend) {
  SavedGroups groups;
  groups.names = NextCopy<std::string>(blocks);
  groups.name_ends = NextCopy<std::vector<uint64_t>>(blocks);
  groups.obstacles = NextCopy<std::vector<SavedGroups::Obstacle>>(blocks);
  groups.first_zone = blocks.NextValue<uint64_t>();
  groups.zone_groups = NextCopy<std::vector<uint32_t>>(blocks);
  if (!blocks.ok() || !HasValidNames(groups) || !HasValidObstacles(groups, bounds) ||
      !HasValidZones(groups, legend.zones ? legend.zones->size() : 0)) {
    return Damaged("has malformed groups");
  }
  legend.groups = std::make_shared<const SavedGroups>(std::move(groups));
  return absl::OkStatus();
}

}  // namespace gridreach

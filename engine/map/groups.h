// The groups of a LiveIndex as plain lists, which is how an Index and a file carry them.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gridreach/map.h"

namespace gridreach {

// Groups are numbered from 1. Number 0 is the map's own, which has no name. It blocks every
// obstacle that no other group lists, so it need only list those that it shares with them.
struct SavedGroups {
  struct Obstacle {
    Rect rect;
    uint32_t group = 0;
  };

  std::string names;                // One after another.
  std::vector<uint64_t> name_ends;  // For each group from 1, where its name ends.
  std::vector<Obstacle> obstacles;
  // The groups of the legend's zones from `first_zone` on. Any other zone is the map's own.
  uint64_t first_zone = 0;
  std::vector<uint32_t> zone_groups;

  absl::string_view Name(uint32_t group) const {
    if (group == 0) return {};
    const auto start = static_cast<size_t>(group == 1 ? 0 : name_ends[group - 2]);
    return {&names[start], static_cast<size_t>(name_ends[group - 1]) - start};
  }
};

// The map's legend, for an index of it. What has been blocked since the map came from an index is
// listed as its own, so that it stays when a group over it is removed.
Legend LegendToBuild(const Map& map);

}  // namespace gridreach

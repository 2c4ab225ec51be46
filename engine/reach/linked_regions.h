// Which regions lead to which, by links.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "gridreach/field.h"
#include "map/links.h"
#include "reach/bfs.h"
#include "reach/groups.h"

namespace gridreach {

// Regions that all lead to each other make a *circuit*. Circuits are numbered as a depth-first
// search finishes them, so those that one leads to are a few ranges of numbers, which it keeps.
// Where they would be many it keeps only their hull, and a query goes on to the next circuits.
class LinkedRegions {
 public:
  using Locator = absl::FunctionRef<void(std::span<const Point>, std::span<RegionKey>)>;

  // O(links) in time and memory.
  LinkedRegions(const Links& links, Locator locate);

  // Whether a link joins this region to another.
  bool Has(RegionKey region) const { return circuits_.contains(region); }
  // For two different regions.
  bool Leads(RegionKey from, RegionKey to) const {
    const auto start = circuits_.find(from);
    if (start == circuits_.end()) return false;
    const auto goal = circuits_.find(to);
    if (goal == circuits_.end()) return false;
    return start->second == goal->second || CircuitLeads(start->second, goal->second);
  }
  // These regions, and all that they lead to or, going inward, that lead to them. In order, and
  // without repeats.
  std::vector<RegionKey> Spread(std::vector<RegionKey> regions, Direction direction) const;

 private:
  using Circuit = uint32_t;
  struct Range {
    Circuit first;
    Circuit last;
  };
  enum class Verdict : uint8_t { kNo, kYes, kPerhaps };

  void FindRanges();
  Verdict Judge(Circuit from, Circuit to) const;
  bool CircuitLeads(Circuit from, Circuit to) const;

  absl::flat_hash_map<RegionKey, Circuit> circuits_;
  // By circuit.
  Groups<RegionKey> members_;
  Groups<Circuit> next_;
  Groups<Circuit> before_;
  std::vector<uint32_t> first_range_ = {0};  // And their end.
  std::vector<bool> has_only_hull_;
  std::vector<Range> ranges_;
};

}  // namespace gridreach

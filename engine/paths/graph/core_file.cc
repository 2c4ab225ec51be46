// A core to and from a file.

#include <algorithm>

#include "base/blocks.h"
#include "paths/graph/core.h"

namespace gridreach {
namespace {

bool IsInside(Run run, const Rect& bounds) {
  return bounds.x1 <= run.x1 && run.x1 <= run.x2 && run.x2 <= bounds.x2;
}

bool IsInside(const Row& row, const Rect& bounds) {
  return IsInside(Run{row.x1, row.x2}, bounds) && bounds.y1 <= row.y && row.y <= bounds.y2;
}

bool IsWithin(Run inner, Run outer) {
  return outer.x1 <= inner.x1 && inner.x1 <= inner.x2 && inner.x2 <= outer.x2;
}

// These hold for the entrance of a tube, and so for that of its reverse.
bool IsEntranceSound(const Tube& tube, const Rect& bounds) {
  if (!IsInside(tube.in, bounds) || !IsWithin(tube.apex_in, tube.in)) return false;
  // So a cone's apex stays in its bowl, even if it enters beside the tube.
  const bool right_end_reaches_apex = int64_t{tube.in.x2} + tube.least_shift <= tube.apex_out.x2;
  const bool left_end_reaches_apex = int64_t{tube.in.x1} + tube.most_shift >= tube.apex_out.x1;
  return right_end_reaches_apex && left_end_reaches_apex;
}

bool AreShiftsSound(const Tube& tube, Diagonal rule) {
  const int64_t apex_shift = int64_t{tube.apex_out.x1} - tube.apex_in.x1;
  const bool apexes_match = int64_t{tube.apex_out.x2} - tube.apex_in.x2 == apex_shift;
  const bool apex_shift_is_allowed =
      tube.least_shift <= apex_shift && apex_shift <= tube.most_shift;
  const bool ends_allow_shifts = int64_t{tube.out.x1} - tube.in.x2 <= tube.least_shift &&
                                 tube.most_shift <= int64_t{tube.out.x2} - tube.in.x1;
  const bool rule_allows_shifts = rule != Diagonal::kNever || tube.least_shift == tube.most_shift;
  return apexes_match && apex_shift_is_allowed && ends_allow_shifts && rule_allows_shifts;
}

bool AreCountsSound(const Tube& tube) {
  constexpr int64_t kMostSteps = INT64_MAX >> 10;  // So that a course's tubes can be added up.
  return 0 < tube.steps && tube.steps <= kMostSteps && 0 <= tube.slants &&
         tube.slants <= tube.steps;
}

// Whether it carries every cone to a cone, inside the bounds. The order keeps Reversed from
// overflowing.
bool IsSound(const Tube& tube, const Core& core) {
  return IsInside(tube.out, core.bounds) && IsEntranceSound(tube, core.bounds) &&
         AreShiftsSound(tube, core.rule) && IsEntranceSound(tube.Reversed(), core.bounds) &&
         AreCountsSound(tube);
}

// Whether the nodes' lists, which start at `first`, divide up an array of `size` items.
bool DoListsFill(std::span<const Node> nodes, uint32_t Node::*first, size_t size) {
  return !nodes.empty() && std::ranges::is_sorted(nodes, {}, first) && nodes.back().*first == size;
}

bool AreNodesValid(const Core& core) {
  const auto is_inside = [&](const Node& node) { return IsInside(node.row, core.bounds); };
  return DoListsFill(core.nodes, &Node::first_down, core.edges.size()) &&
         DoListsFill(core.nodes, &Node::first_up, core.edges_up.size()) &&
         std::ranges::all_of(core.nodes.first(core.node_count()), is_inside);
}

bool AreEdgesValid(const Core& core) {
  const auto is_edge = [&](ChainId id) { return id < core.edges.size(); };
  const auto leads_down = [&](const Edge& edge) {
    return edge.upper < edge.lower && edge.lower < core.node_count() && IsSound(edge.down, core);
  };
  return std::ranges::all_of(core.edges_up, is_edge) && std::ranges::all_of(core.edges, leads_down);
}

bool IsSummaryValid(const Core& core) {
  const auto [deepest, first_of_largest, nodes_in_largest] = core.summary;
  return 0 <= deepest && deepest <= INT64_MAX / 4 &&
         (core.node_count() == 0 || first_of_largest < core.node_count());
}

bool HasOwnRows(const Core& core, ChainId id) {
  const size_t first = core.chains[id].first;
  const size_t end = core.chains[id + 1].first;
  const size_t fewest = id < core.edges.size() ? 2 : 1;
  const auto belongs = [&](const ChainRow& row) {
    return row.chain == id && IsInside(row.row, core.bounds);
  };
  return first < end && end - first >= fewest && end <= core.rows.size() &&
         std::ranges::all_of(core.rows.subspan(first, end - first), belongs);
}

// A chain hangs from a node or, unless it is an edge, from an earlier chain. So every climb ends.
bool HangsFromEarlier(const Core& core, ChainId id) {
  const Chain& chain = core.chains[id];
  if (chain.hook == kNoId) return chain.node < core.node_count();
  return id >= core.edges.size() && chain.hook < chain.first;
}

bool HasSoundTree(const Core& core, ChainId id) {
  const Chain& chain = core.chains[id];
  const Chain& next = core.chains[id + 1];
  const size_t leaves = (next.first - chain.first - 1) / Core::kStride;
  if (next.first_tube != uint64_t{chain.first_tube} + 2 * leaves) return false;
  if (next.first_tube > core.tubes.size()) return false;
  for (size_t i = 0; i + 1 < 2 * leaves; ++i) {
    // The tube at i is over 2^n leaves, where i ends in n ones. It is unused if they are not all
    // there.
    const bool used = i + (size_t{1} << std::countr_one(i)) < 2 * leaves;
    if (used && !IsSound(core.tubes[chain.first_tube + i], core)) return false;
  }
  return true;
}

bool AreChainsValid(const Core& core) {
  if (core.chains.size() <= core.edges.size()) return false;
  if (core.chains.front().first != 0 || core.chains.back().first != core.rows.size()) return false;
  for (ChainId id = 0; id + 1 < core.chains.size(); ++id) {
    if (!HasOwnRows(core, id) || !HangsFromEarlier(core, id) || !HasSoundTree(core, id))
      return false;
  }
  return true;
}

bool IsValid(const Core& core) {
  const auto is_row = [&](RowId row) { return row < core.rows.size(); };
  return AreNodesValid(core) && AreEdgesValid(core) && IsSummaryValid(core) &&
         AreChainsValid(core) && std::ranges::all_of(core.room_rows, is_row);
}

}  // namespace

void Core::Save(BlockWriter& blocks) const {
  blocks.AddValue(summary);
  blocks.Add(nodes);
  blocks.Add(edges);
  blocks.Add(edges_up);
  blocks.Add(chains);
  blocks.Add(rows);
  blocks.Add(tubes);
  blocks.Add(room_rows);
  locator.Save(blocks);
}

std::optional<Core> Core::Load(BlockReader& blocks, const Rect& bounds, Diagonal rule) {
  Core core = {.bounds = bounds,
               .rule = rule,
               .summary = blocks.NextValue<Summary>(),
               .nodes = blocks.Next<Node>(),
               .edges = blocks.Next<Edge>(),
               .edges_up = blocks.Next<ChainId>(),
               .chains = blocks.Next<Chain>(),
               .rows = blocks.Next<ChainRow>(),
               .tubes = blocks.Next<Tube>(),
               .room_rows = blocks.Next<RowId>()};
  const std::optional<Locator> locator =
      Locator::Load(blocks, bounds, static_cast<uint32_t>(core.room_rows.size()));
  if (!locator || !IsValid(core)) return std::nullopt;
  core.locator = *locator;
  return core;
}

}  // namespace gridreach

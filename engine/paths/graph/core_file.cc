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

// Whether it carries every cone to a cone, inside the bounds.
bool IsSound(const Tube& tube, const Core& core) {
  constexpr int64_t kMostSteps = INT64_MAX >> 10;  // So that a course's tubes can be added up.
  const Rect& bounds = core.bounds;
  const auto [in, out, least, most, apex_in, apex_out, steps, slants] = tube;
  return IsInside(in, bounds) && IsInside(out, bounds) && IsInside(apex_in, bounds) &&
         IsInside(apex_out, bounds) && apex_in.x2 - apex_in.x1 == apex_out.x2 - apex_out.x1 &&
         out.x1 - in.x2 <= least && least <= most && most <= out.x2 - in.x1 && 0 <= slants &&
         slants <= steps && 0 < steps && steps <= kMostSteps &&
         int64_t{in.x2} + least <= apex_out.x2 && int64_t{in.x1} + most >= apex_out.x1 &&
         out.x1 <= apex_out.x1 && apex_out.x2 <= out.x2 && in.x1 <= apex_in.x1 &&
         apex_in.x2 <= in.x2 && int64_t{out.x2} - most <= apex_in.x2 &&
         int64_t{out.x1} - least >= apex_in.x1 && least <= apex_out.x1 - apex_in.x1 &&
         apex_out.x1 - apex_in.x1 <= most && (core.rule != Diagonal::kNever || least == most);
}

bool AreNodesValid(const Core& core) {
  const auto is_edge = [&](ChainId id) { return id < core.edges.size(); };
  const auto fits = [&](const Edge& edge) {
    return edge.upper < edge.lower && edge.lower < core.node_count() && IsSound(edge.down, core);
  };
  return !core.nodes.empty() && std::ranges::is_sorted(core.nodes, {}, &Node::first_down) &&
         std::ranges::is_sorted(core.nodes, {}, &Node::first_up) &&
         core.nodes.back().first_down == core.edges.size() &&
         core.nodes.back().first_up == core.edges_up.size() &&
         std::ranges::all_of(core.nodes.first(core.node_count()),
                             [&](const Node& node) { return IsInside(node.row, core.bounds); }) &&
         std::ranges::all_of(core.edges_up, is_edge) && std::ranges::all_of(core.edges, fits) &&
         (core.node_count() == 0 || core.summary.first_of_largest < core.node_count());
}

bool IsChainValid(const Core& core, ChainId id) {
  const Chain& chain = core.chains[id];
  const Chain& next = core.chains[id + 1];
  if (chain.first >= next.first || next.first > core.rows.size()) return false;
  if (id < core.edges.size() && (next.first - chain.first < 2 || chain.hook != kNoId)) return false;
  const size_t leaves = (next.first - chain.first - 1) / Core::kStride;
  if (next.first_tube != chain.first_tube + 2 * leaves || next.first_tube > core.tubes.size())
    return false;
  for (size_t i = 0; i + 1 < 2 * leaves; ++i) {
    // The tube at i is over 2^n leaves, where i ends in n ones. It is unused if they are not all
    // there.
    const bool used = i + (size_t{1} << std::countr_one(i)) < 2 * leaves;
    if (used && !IsSound(core.tubes[chain.first_tube + i], core)) return false;
  }
  const auto belongs = [&](const ChainRow& row) {
    return row.chain == id && IsInside(row.row, core.bounds);
  };
  return std::ranges::all_of(core.rows.subspan(chain.first, next.first - chain.first), belongs) &&
         (chain.hook == kNoId ? chain.node < core.node_count() : chain.hook < chain.first);
}

bool IsValid(const Core& core) {
  if (!AreNodesValid(core) || core.chains.size() <= core.edges.size() ||
      core.chains.front().first != 0 || core.chains.back().first != core.rows.size() ||
      core.summary.deepest < 0 || core.summary.deepest > INT64_MAX / 4) {
    return false;
  }
  for (ChainId id = 0; id + 1 < core.chains.size(); ++id) {
    if (!IsChainValid(core, id)) return false;
  }
  return std::ranges::all_of(core.room_rows, [&](RowId row) { return row < core.rows.size(); });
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

#include "paths/graph/exit_table.h"

namespace gridreach {

ExitTable::ExitTable(const Core& core)
    : core_(core),
      branches_(core.chains.size() - 1),
      tubes_(PlaceOf(static_cast<ChainId>(branches_.size()), 0)) {
  for (ChainId id = 0; id < branches_.size(); ++id) AddChain(id);
}

Tube ExitTable::Across(RowSpan span) const {
  return core_.Extend(Tube::Of(core_.PassageOf({span.from, span.from}), /*diagonals=*/false), span);
}

// The chain that it hangs from has been added.
void ExitTable::AddChain(ChainId id) {
  const Chain& chain = core_.chains[id];
  branches_[id] = chain.hook == kNoId ? id : branches_[core_.rows[chain.hook].chain];
  const bool is_edge = id < core_.edges.size();
  const bool hangs_from_edge = !is_edge && branches_[id] < core_.edges.size();
  const uint32_t leaves = (core_.chains[id + 1].first - chain.first - 1) / Core::kStride;
  Tubes* const anchors = &tubes_[PlaceOf(id, 0)];

  const auto whole = [&](const Exit& exit) { return Across(exit.rows).Then(*exit.tube); };
  anchors[0].to_head =
      chain.hook == kNoId ? Across({chain.first, chain.first}) : whole(ToHead(chain.hook));
  if (hangs_from_edge) anchors[0].to_tail = whole(ToTail(chain.hook, chain.hook));
  for (uint32_t i = 1; i <= leaves; ++i) {
    const Tube back = core_.tubes[chain.first_tube + 2 * (i - 1)].Reversed();
    anchors[i].to_head = back.Then(anchors[i - 1].to_head);
    if (hangs_from_edge) anchors[i].to_tail = back.Then(anchors[i - 1].to_tail);
  }
  if (!is_edge) return;
  const RowId last = RowOf(id, leaves + 1);
  anchors[leaves + 1].to_tail = Across({last, last});
  anchors[leaves].to_tail = Across({RowOf(id, leaves), last});
  for (uint32_t i = leaves; i-- > 0;)
    anchors[i].to_tail = core_.tubes[chain.first_tube + 2 * i].Then(anchors[i + 1].to_tail);
}

}  // namespace gridreach

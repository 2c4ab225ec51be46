#pragma once

#include <vector>

#include "base/buffer.h"
#include "base/cpu.h"
#include "paths/graph/core.h"

namespace gridreach {

// The tubes from every Core::kStride-th row of each chain, its *anchors*, to the exits of its
// branch. With it, a place is O(1) from the core, not O(log n).
class ExitTable {
 public:
  // O(chains + rows / kStride). The core must outlive it.
  explicit ExitTable(const Core& core);

  // The way to one exit: some rows of the place's chain, and then a tube.
  struct Exit {
    RowSpan rows;
    const Tube* tube;
  };

  ChainId BranchOf(ChainId chain) const { return branches_[chain]; }

  Exit ToHead(RowId row) const {
    const ChainId chain = core_.rows[row].chain;
    const uint32_t anchor = (row - core_.chains[chain].first) / Core::kStride;
    return {{row, RowOf(chain, anchor)}, &tubes_[PlaceOf(chain, anchor)].to_head};
  }

  // The branch must be an edge. `first` and `last` are those of a Place.
  Exit ToTail(RowId first, RowId last) const {
    const ChainId chain = core_.rows[first].chain;
    const bool on_edge = chain < core_.edges.size();
    const uint32_t offset = on_edge ? last + Core::kStride - 1 : first;
    const uint32_t anchor = (offset - core_.chains[chain].first) / Core::kStride;
    return {{on_edge ? last : first, RowOf(chain, anchor)},
            &tubes_[PlaceOf(chain, anchor)].to_tail};
  }

  // Starts to fetch what both exits of a place will need.
  void Fetch(const Place& place) const {
    const ChainId branch = BranchOf(core_.rows[place.first].chain);
    Prefetch(&core_.chains[branch]);
    const auto fetch = [&](const Exit& exit) {
      Prefetch(&core_.rows[exit.rows.to]);
      Prefetch(exit.tube);
      Prefetch(&exit.tube->slants);
    };
    fetch(ToHead(place.first));
    if (branch >= core_.edges.size()) return;
    Prefetch(&core_.edges[branch].lower);
    fetch(ToTail(place.first, place.last));
  }

 private:
  struct Tubes {
    Tube to_head;
    Tube to_tail;
  };

  // A chain's last row is an anchor too.
  RowId RowOf(ChainId chain, uint32_t anchor) const {
    return std::min(core_.chains[chain].first + anchor * Core::kStride,
                    core_.chains[chain + 1].first - 1);
  }
  size_t PlaceOf(ChainId chain, uint32_t anchor) const {
    return core_.chains[chain].first_tube / 2 + 2 * size_t{chain} + anchor;
  }
  Tube Across(RowSpan span) const;
  void AddChain(ChainId id);

  const Core& core_;
  Buffer<ChainId> branches_;
  Buffer<Tubes> tubes_;
};

}  // namespace gridreach

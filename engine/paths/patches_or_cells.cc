#include "paths/patches_or_cells.h"

#include <algorithm>
#include <utility>

#include "paths/dense/cell_search.h"
#include "paths/dense/dense.h"
#include "paths/terrain/patch_graph.h"
#include "paths/terrain/patches.h"
#include "paths/work.h"

namespace gridreach {
namespace {

// Whether patches are few enough to beat cells. It builds no more than that many to find out.
struct PatchVerdict {
  bool are_few;

  static absl::StatusOr<PatchVerdict> Build(const IndexData& index) {
    const int64_t most = std::min(index.max_rooms, index.bounds.area() / kCellsPerPatch);
    const auto graph = index.cache.Get<PatchGraph>([&] { return PatchGraph::Build(index, most); });
    if (!absl::IsResourceExhausted(graph.status())) GR_TRY(graph.status());
    return PatchVerdict{graph.ok() && std::ssize((*graph)->patches()) <= most};
  }
};

class PatchesThenCells : public Searcher {
 public:
  PatchesThenCells(const IndexData& index, int64_t patch_bytes, int64_t max_bytes)
      : patches_(MakePatchSearcher(index, patch_bytes)),
        cells_(MakeDenseSearcher(index, max_bytes)) {}

  std::unique_ptr<Search> NewSearch() const override { return std::make_unique<InTurn>(*this); }

  absl::StatusOr<std::unique_ptr<const Distances>> Flood(const Sources& sources,
                                                         Direction direction,
                                                         double limit) const override {
    auto distances = patches_->Flood(sources, direction, limit);
    if (!absl::IsResourceExhausted(distances.status())) return distances;
    return cells_->Flood(sources, direction, limit);
  }

  double FloodWork() const override { return patches_->FloodWork(); }
  absl::Status Expect(double work, Point hard, int threads) override {
    return patches_->Expect(work, hard, threads);
  }

 private:
  class InTurn : public Search {
   public:
    explicit InTurn(const PatchesThenCells& owner)
        : patches_(owner.patches_->NewSearch()), cells_(owner.cells_->NewSearch()) {}

    absl::StatusOr<Way> Find(Point from, Point to, bool with_waypoints) override {
      absl::StatusOr<Way> way = patches_->Find(from, to, with_waypoints);
      if (!absl::IsResourceExhausted(way.status())) return way;
      return cells_->Find(from, to, with_waypoints);
    }

    int64_t work() const override { return patches_->work() + cells_->work(); }

   private:
    std::unique_ptr<Search> patches_;
    std::unique_ptr<Search> cells_;
  };

  std::unique_ptr<Searcher> patches_;
  std::unique_ptr<Searcher> cells_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Searcher>> MakePatchOrCellSearcher(const IndexData& index,
                                                                  Method chosen,
                                                                  int64_t max_bytes) {
  const int64_t cells = index.bounds.area();
  const bool cells_fit =
      cells * (CellSearch::kBytesPerCell + int64_t{sizeof(int32_t)}) <= max_bytes;
  if (!cells_fit) return std::make_unique<PatchesThenCells>(index, max_bytes, max_bytes);
  if (chosen == Method::kDijkstra) return MakeDenseSearcher(index, max_bytes);
  GR_ASSIGN(const PatchVerdict* const patches, index.Derived<PatchVerdict>());
  if (!patches->are_few) return MakeDenseSearcher(index, max_bytes);
  return std::make_unique<PatchesThenCells>(index, std::min(max_bytes, cells * kPatchBytesPerCell),
                                            max_bytes);
}

}  // namespace gridreach
